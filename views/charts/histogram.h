// How a weight's values are distributed.
#pragma once

#include <QWidget>

#include "core/sources/weights/weight_reader.h"

namespace layerheat {

class Histogram : public QWidget {
  Q_OBJECT

 public:
  Histogram();

  void set_summary(WeightSummary summary);
  [[nodiscard]] const WeightSummary& summary() const { return summary_; }

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  WeightSummary summary_;
};

}  // namespace layerheat
