// A run as one bar: its nodes by what bounds them, and its overheads, over the run with no
// profiler.
#pragma once

#include "core/insight/findings/run_parts.h"
#include "views/charts/chart.h"

namespace layerheat {

/// Returns the colour of a bound, or of a kind of overhead.
QColor colour_of_part(TimeKind kind);

class TimeChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(TimeChart)

 public:
  /// The chart's height on screen, in pixels.
  static constexpr int least_height = 20;

  [[nodiscard]] Spot spot_at(QPointF point) const override;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  [[nodiscard]] static QString name_of(const TimePart& part);

  std::vector<TimePart> parts_;
  std::vector<QRectF> bars_;
};

}  // namespace layerheat
