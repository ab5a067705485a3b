// One step: Python's calls, the modules and the host's operators above the GPU's streams, with the
// idle time under them and its longest gaps beside them.
#pragma once

#include <set>

#include "views/charts/chart.h"
#include "views/charts/timeline_row.h"

namespace layerheat {

class TimelineChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::TimelineChart)

 public:
  [[nodiscard]] Spot spot_at(QPointF point) const override;
  /// A click in the list of gaps shows that gap.
  void press(QPointF point) override;
  /// Shows the whole step again.
  void activate(const Spot& spot) override;
  void zoom(double x, double factor, double shift) override;
  /// Marks one of the timeline's longest gaps, and zooms to it.
  void show_gap(std::size_t gap) override;

  /// Returns the node's first bar on the last lane that has one, or a null rectangle.
  [[nodiscard]] QRectF rect_of(NodeId node) const;
  /// Returns a gap's line in the list, or a null rectangle if it has none.
  [[nodiscard]] QRectF line_of(std::size_t gap) const;
  [[nodiscard]] QRectF lane_rect(std::int32_t lane) const { return row_rect(span_rows() + lane); }
  [[nodiscard]] const TimeScale& scale() const { return scale_; }
  /// Returns an arrow from the launch of each kernel that is selected or ends the marked gap. With
  /// only a few kernels in view, each of them has one.
  [[nodiscard]] std::vector<QLineF> arrows() const;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  using Bar = StepTimeline::Bar;

  [[nodiscard]] const StepTimeline& timeline() const { return view().timings->recording.timeline; }
  [[nodiscard]] bool is_on_gpu(const Bar& bar) const {
    return timeline().lanes[static_cast<std::size_t>(bar.lane)].on_gpu;
  }
  [[nodiscard]] bool is_in_view(const Bar& bar) const;
  [[nodiscard]] int span_rows() const { return static_cast<int>(spans_.size()); }
  [[nodiscard]] QRectF row_rect(int row) const;
  [[nodiscard]] QRectF rect_of(const Bar& bar) const;
  [[nodiscard]] QColor fill_of(const Bar& bar, const Theme& theme) const;
  [[nodiscard]] QString label_of(const Bar& bar) const;
  [[nodiscard]] QString gap_text(std::size_t gap) const;
  [[nodiscard]] QString idle_tip(double time_us) const;
  /// Marks the selected nodes and those they are fused into. Scrolls a new selection into view.
  void follow_selection();
  void lay_out(const QFontMetricsF& metrics);
  void paint_axis(QPainter& painter, const Theme& theme) const;
  void paint_lanes(QPainter& painter, const Theme& theme) const;
  void paint_idle(QPainter& painter, const Theme& theme) const;
  void paint_arrows(QPainter& painter, const Theme& theme) const;
  void paint_list(QPainter& painter, const Theme& theme) const;

  std::vector<std::vector<NamedSpan>> spans_;  ///< The rows above the lanes.
  QStringList row_names_;
  /// The start and end of each period in which the GPU idles. On a CPU, only the longest pauses.
  std::vector<std::pair<double, double>> idle_;
  std::size_t listed_ = 0;  ///< How many of the longest gaps are worth a line.
  std::optional<std::size_t> marked_gap_;
  std::set<NodeId> marked_;
  bool on_gpu_ = false;
  QString headline_;
  Selection followed_;
  IdVector<NodeId, double> shares_;  ///< The position of each node's colour on the scale.
  TimeScale scale_;
  QRectF list_;
  double line_height_ = 0;
};

}  // namespace layerheat
