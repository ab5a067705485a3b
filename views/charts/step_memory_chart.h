// The memory over one step, stacked by kind, with the peak and the GPU's size.
#pragma once

#include "views/charts/memory_chart.h"

namespace layerheat {

/// A model whose memory is not followed gets the chart of its live activations.
class StepMemoryChart : public MemoryChart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::StepMemoryChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  void draw_areas(QPainter& painter, const Theme& theme) const;
  void draw_marks(QPainter& painter, const Theme& theme) const;
  /// Returns the GPU, unless it is so large that its line would flatten the chart.
  [[nodiscard]] const GpuMemory* shown_gpu() const;

  std::vector<MemoryAt> columns_;
  Plot stack_;
};

}  // namespace layerheat
