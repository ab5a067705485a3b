// A decoder's memory against the length of its context, with a line for a GPU.
#pragma once

#include "views/charts/chart.h"
#include "views/charts/plot.h"

namespace layerheat {

class ContextChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::ContextChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  [[nodiscard]] MemoryUse use_at(double length) const;
  void draw_areas(QPainter& painter, const Theme& theme) const;
  void draw_marks(QPainter& painter, const Theme& theme) const;

  std::int64_t longest_ = 0;  ///< The longest context that fits the GPU.
  double last_ = 1;           ///< The greatest length that is drawn.
  Plot plot_;
};

}  // namespace layerheat
