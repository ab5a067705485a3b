// One step of a trace: the host's threads above the GPU's streams, and the GPU's idle gaps.
#pragma once

#include <set>
#include "views/charts/chart.h"

namespace layerheat {

class TimelineChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::TimelineChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;
  /// Shows the whole step again.
  void activate(const Spot& spot) override;
  void zoom(double x, double factor, double shift) override;
  /// Returns the node's first bar on the last lane that has one, or a null rectangle.
  [[nodiscard]] QRectF rect_of(NodeId node) const;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  using Bar = StepTimeline::Bar;
  using Interval = std::pair<double, double>;

  [[nodiscard]] const StepTimeline& timeline() const { return view().timings->recording.timeline; }
  [[nodiscard]] double x_of(double time_us) const;
  [[nodiscard]] QRectF rect_of(const Bar& bar) const;
  [[nodiscard]] QColor fill_of(const Bar& bar, const Theme& theme) const;
  [[nodiscard]] QString label_of(const Bar& bar) const;
  /// Names what the host was doing for most of the gap.
  [[nodiscard]] QString during(Interval gap) const;
  [[nodiscard]] QString headline() const;
  /// Returns the selected nodes and those they are fused into. Scrolls a new selection into view.
  std::set<NodeId> follow_selection();
  void paint_axis(QPainter& painter, const Theme& theme) const;
  void paint_bars(QPainter& painter, const Theme& theme, const std::set<NodeId>& marked) const;

  std::vector<Interval> gaps_;
  QString headline_;
  Selection followed_;
  QRectF area_;                      ///< The rectangle of the lanes.
  IdVector<NodeId, double> shares_;  ///< The position of each node's colour on the scale.
  double from_us_ = 0;
  double span_us_ = 1;
};

}  // namespace layerheat
