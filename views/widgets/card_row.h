// A row of cards, and the button that unfolds what follows them.
#pragma once

#include <QWidget>

#include "core/insight/metrics/card.h"

class QHBoxLayout;
class QToolButton;

namespace layerheat {

class CardRow : public QWidget {
 public:
  CardRow();

  void show_cards(const std::vector<Card>& cards);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void share_width();

  QHBoxLayout* row_;
};

/// Hides `folded`, and returns the button that shows it.
QToolButton* folding_button(QWidget* folded);

}  // namespace layerheat
