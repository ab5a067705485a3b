// The first things to read, above the graph: the cards, the headline, how far to trust them, the
// findings, and the notes, which are folded into one button.
#pragma once

#include <QWidget>

#include "core/insight/facts/first_screen.h"
#include "views/widgets/card_row.h"
#include "views/widgets/finding_list.h"

class QLabel;
class QToolButton;

namespace layerheat {

class CardStrip : public QWidget {
  Q_OBJECT

 public:
  explicit CardStrip(QWidget* parent = nullptr);

  /// The breakdown must be of the leading metric. A `provisional` model gets no mark and no notes.
  void show_model(const Breakdown& breakdown, bool provisional);
  /// The headline follows the metric that colours the graph.
  void show_headline(const Breakdown& breakdown);

 signals:
  void wants_leader();
  void wants_profile();
  void wants_sizes();
  void wants_finding(const layerheat::Finding& finding);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void paint_texts();

  CardRow* cards_;
  QLabel* headline_;
  QLabel* trust_;
  QLabel* notes_;
  QToolButton* unfold_;
  FindingList* findings_ = new FindingList;
  Trust::Level level_ = Trust::Level::high;
};

}  // namespace layerheat
