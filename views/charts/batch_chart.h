// Latency and throughput against the size that was swept.
#pragma once

#include "views/charts/chart.h"
#include "views/charts/plot.h"

namespace layerheat {

class BatchChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::BatchChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  struct Point {
    double size;
    double batch;
    Spread latency;
  };

  std::vector<Point> points_;
  std::array<Plot, 2> plots_;
};

}  // namespace layerheat
