// Each timed node by its arithmetic intensity and achieved rate, under the device's limits.
#pragma once

#include "views/charts/chart.h"
#include "views/charts/plot.h"

namespace layerheat {

class RooflineChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::RooflineChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;

  /// Returns a null point if the node has no dot.
  [[nodiscard]] QPointF point_of(NodeId node) const;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  struct Dot {
    NodeId node;
    double intensity;
    double rate;
    double time_us;
    Bound bound;
  };
  void paint_key(QPainter& painter, const Theme& theme) const;

  std::vector<Dot> dots_;  ///< Sorted with the slowest first.
  Plot plot_;
};

}  // namespace layerheat
