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
    QString last;  ///< The last part's name, if several small parts share the line.
    QString type;
    QString output;
    std::size_t count = 1;
    NodeId first;
    Tally cost;
    Tally params;
    int parts = 1;

    void add(const Line& next);
  };

  void merge_small_parts();
  void join_smallest_neighbours();

  std::vector<Line> lines_;
  QString costliest_;
};

}  // namespace layerheat
