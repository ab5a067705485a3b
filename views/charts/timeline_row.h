// Paints one row of a timeline.
#pragma once

#include <QPainter>
#include <functional>
#include <span>

#include "core/insight/findings/timeline_words.h"

namespace layerheat {

/// The part of a timeline that is in view.
struct TimeScale {
  QRectF area;
  double from_us = 0;
  double span_us = 1;

  [[nodiscard]] double x_of(double time_us) const {
    return area.left() + ((time_us - from_us) / span_us * area.width());
  }
  [[nodiscard]] double time_at(double x) const {
    return from_us + ((x - area.left()) / area.width() * span_us);
  }
};

/// Gives each period as much of the row as it takes of the time, at any zoom. Where periods are
/// narrower than a few pixels, a column of pixels is filled as high as they cover it.
class RowPainter {
 public:
  RowPainter(QPainter& painter, const TimeScale& scale, QRectF row);

  /// `label` is called only if there is room for its text.
  void add(double start_us, double length_us, const QColor& fill,
           const std::function<QString()>& label = {});
  /// Paints the narrow periods.
  void finish();

 private:
  struct Column {
    double covered = 0;
    double widest = 0;
    QColor fill;
  };

  QPainter& painter_;
  const TimeScale& scale_;
  QRectF row_;
  std::vector<Column> columns_;
};

/// Paints nested calls in one row. At each moment it shows the innermost call that has room for
/// its name, so zooming in goes deeper.
void paint_spans(QPainter& painter, const TimeScale& scale, QRectF row,
                 std::span<const NamedSpan> spans, const QColor& fill);

}  // namespace layerheat
