// The findings under the headline. The largest is always shown, and the others unfold.
#pragma once

#include <QWidget>

#include "core/insight/findings/findings.h"

class QLabel;
class QToolButton;

namespace layerheat {

class FindingList : public QWidget {
  Q_OBJECT

 public:
  explicit FindingList(QWidget* parent = nullptr);

  /// The list hides itself if there are no findings.
  void show_findings(View view);

 signals:
  void chosen(const layerheat::Finding& finding);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void write_text();

  std::vector<Finding> findings_;
  QLabel* text_;
  QToolButton* unfold_;
};

}  // namespace layerheat
