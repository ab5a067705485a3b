// A chart of one model. It is no widget, so that the window and a file get the same picture.
#pragma once

#include <QPainter>

#include "core/insight/metrics/view_options.h"
#include "views/graph/heatmap.h"
#include "views/graph/selection.h"
#include "views/style/theme.h"

namespace layerheat {

class Chart {
  Q_DECLARE_TR_FUNCTIONS(Chart)

 public:
  /// What is drawn at a point of the chart, for a click and for a tooltip.
  struct Spot {
    Selection selection;
    QString tip;
  };
  enum class Needs : std::uint8_t { nothing, profile, sweep, other };

  /// Accepts any picture but the graph and the waterfall.
  static std::unique_ptr<Chart> make(Picture picture);
  static QString title_of(Picture picture);
  virtual ~Chart() = default;

  void set_heatmap(std::shared_ptr<const Heatmap> heatmap);
  /// Only a chart that needs nothing can be painted.
  [[nodiscard]] Needs needs() const { return needs_; }
  /// Says why the chart cannot be painted.
  [[nodiscard]] const Message& problem() const { return problem_; }

  /// `selection` is absent when the chart is painted to a file.
  void paint(QPainter& painter, const Theme& theme, QSizeF size,
             const std::optional<Selection>& selection = {});
  /// Returns what the last `paint` drew at the point.
  [[nodiscard]] virtual Spot spot_at(QPointF /*point*/) const { return {}; }
  virtual void press(QPointF /*point*/) {}
  virtual void show_gap(std::size_t /*gap*/) {}
  virtual void activate(const Spot& /*spot*/) {}
  /// Magnifies about the point at `x`, and then moves by `shift` pixels.
  virtual void zoom(double /*x*/, double /*factor*/, double /*shift*/) {}

 protected:
  /// `new_model` is false if only the metric or the open modules have changed.
  virtual void refresh(bool new_model) = 0;
  virtual void draw(QPainter& painter, const Theme& theme) = 0;

  void lack(Needs needs, Message problem);
  /// If there are no current timings, sets `problem` and returns true.
  bool lacks_profile();
  /// If the metric is nowhere above zero, sets `problem` and returns true.
  bool lacks_figures();

  [[nodiscard]] const Heatmap& heatmap() const { return *heatmap_; }
  [[nodiscard]] const Analysis& analysis() const { return heatmap_->analysis(); }
  [[nodiscard]] View view() const { return heatmap_->view(); }
  [[nodiscard]] bool on_screen() const { return selection_.has_value(); }
  [[nodiscard]] Selection selection() const { return selection_.value_or(Selection{}); }
  [[nodiscard]] std::vector<NodeId> selected_nodes() const {
    return selection().nodes(heatmap_->outline());
  }
  [[nodiscard]] double width() const { return size_.width(); }
  [[nodiscard]] double height() const { return size_.height(); }
  [[nodiscard]] QRectF rect() const { return {{}, size_}; }

 private:
  std::shared_ptr<const Heatmap> heatmap_;
  Needs needs_ = Needs::other;
  Message problem_;
  QSizeF size_;
  std::optional<Selection> selection_;
};

}  // namespace layerheat
