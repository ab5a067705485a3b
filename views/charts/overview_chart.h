// The whole model on one slide: its parts in the order of execution, each with its share as a bar
// that starts where the one before it ends.
#pragma once

#include "views/charts/chart.h"

namespace layerheat {

class OverviewChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(OverviewChart)

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  struct Line {
    QString name;
    QString type;
    QString output;
    NodeId first;
    const Part* part = nullptr;  ///< In the heatmap's breakdown.
    Tally cost;
    Tally params;
    bool named = true;  ///< False for a line that only collects what is left.
  };

  std::vector<Line> lines_;
  QString costliest_;
};

}  // namespace layerheat
