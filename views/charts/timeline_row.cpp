#include "views/charts/timeline_row.h"

#include <cmath>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {

RowPainter::RowPainter(QPainter& painter, const TimeScale& scale, QRectF row)
    : painter_(painter),
      scale_(scale),
      row_(row),
      columns_(static_cast<std::size_t>(std::max(std::ceil(row.width()), 0.0))) {}

void RowPainter::add(double start_us, double length_us, const QColor& fill,
                     const std::function<QString()>& label) {
  constexpr double narrow = 4;
  const double left = std::max(scale_.x_of(start_us), row_.left());
  const double right = std::min(scale_.x_of(start_us + length_us), row_.right());
  if (right <= left) return;
  if (right - left < narrow) {
    const double from = left - row_.left();
    const double to = right - row_.left();
    for (auto at = static_cast<std::size_t>(from);
         at < columns_.size() && static_cast<double>(at) < to; ++at) {
      const double width =
          std::min(to, static_cast<double>(at) + 1) - std::max(from, static_cast<double>(at));
      Column& column = columns_[at];
      column = {column.covered + width, std::max(column.widest, width),
                width > column.widest ? fill : column.fill};
    }
    return;
  }
  const QRectF box(left, row_.top(), right - left, row_.height());
  painter_.fillRect(box, fill);
  painter_.fillRect(QRectF(right - 1, row_.top(), 1, row_.height()), fill.darker(125));
  const QFontMetricsF metrics(painter_.font());
  if (!label || box.width() < 3 * metrics.height() || box.height() < 0.8 * metrics.height()) return;
  painter_.setPen(ink_on(fill));
  painter_.drawText(box.adjusted(3, 0, -2, 0), Qt::AlignVCenter | Qt::TextDontClip,
                    metrics.elidedText(label(), Qt::ElideRight, box.width() - 5));
}

void RowPainter::finish() {
  for (std::size_t at = 0; at < columns_.size(); ++at) {
    const double height = std::min(columns_[at].covered, 1.0) * row_.height();
    if (height > 0)
      painter_.fillRect(
          QRectF(row_.left() + static_cast<double>(at), row_.bottom() - height, 1, height),
          columns_[at].fill);
  }
}

void paint_spans(QPainter& painter, const TimeScale& scale, QRectF row,
                 std::span<const NamedSpan> spans, const QColor& fill) {
  constexpr double room_for_name = 60;
  std::vector<const NamedSpan*> shown(static_cast<std::size_t>(std::max(row.width(), 0.0)));
  const auto column_of = [&](double time_us) {
    return static_cast<std::size_t>(std::clamp(std::round(scale.x_of(time_us) - row.left()), 0.0,
                                               static_cast<double>(shown.size())));
  };
  for (const NamedSpan& span : spans) {
    const bool is_wide = span.length_us / scale.span_us * row.width() >= room_for_name;
    for (std::size_t at = column_of(span.start_us); at < column_of(span.start_us + span.length_us);
         ++at) {
      if (is_wide || shown[at] == nullptr) shown[at] = &span;
    }
  }
  RowPainter pieces(painter, scale, row);
  const double column_us = scale.span_us / row.width();
  double start_us = scale.from_us;
  for (const auto run : shown | std::views::chunk_by(std::equal_to{})) {
    const double length_us = static_cast<double>(run.size()) * column_us;
    if (run[0] != nullptr) pieces.add(start_us, length_us, fill, [&] { return qt(run[0]->name); });
    start_us += length_us;
  }
  pieces.finish();
}

}  // namespace layerheat
