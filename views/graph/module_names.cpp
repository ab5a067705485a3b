#include "views/graph/module_names.h"

#include <algorithm>

#include "views/graph/scene_painter.h"
#include "views/style/wording.h"

namespace layerheat {

void paint_module_names(QPainter& painter, const Heatmap& heatmap, const QTransform& to_pixels,
                        const QRectF& canvas, const Theme& theme) {
  constexpr std::size_t most_tried = 300;
  constexpr double widest = 220;
  constexpr double line = 15;
  const Outline& outline = heatmap.outline();
  std::vector<const Scene::Box*> boxes =
      heatmap.scene().boxes_in(from_qt(to_pixels.inverted().mapRect(canvas)));
  std::erase_if(boxes, [&](const Scene::Box* box) {
    const Item& item = outline.items[box->item];
    return item.type != Item::Type::module || item.form > Item::Form::found;
  });
  const auto tried =
      boxes.begin() + static_cast<std::ptrdiff_t>(std::min(most_tried, boxes.size()));
  std::ranges::partial_sort(boxes, tried, {}, [&](const Scene::Box* box) {
    return std::pair(outline.items[box->item].depth, -std::abs(heatmap.figure(box->item)));
  });
  painter.save();
  painter.setClipRect(canvas);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(sized(painter.font(), 11, true));
  const QFontMetricsF metrics(painter.font());
  std::vector<QRectF> taken;
  for (const Scene::Box* box : std::ranges::subrange(boxes.begin(), tried)) {
    const QRectF seen = to_pixels.mapRect(to_qt(box->rect)) & canvas;
    const QString share = heatmap.share_text(box->item);
    const QString text = elided_path(heatmap.title_of(box->item), metrics, widest) +
                         (share.isEmpty() ? share : "  " + share);
    const double width = metrics.horizontalAdvance(text) + 8;
    // A name stands beside its box, so that it hides no colour: a frame's on the left, and a closed
    // box's on the right. A module that begins with its parent gets the next free line.
    const double left = box->open ? seen.left() - width - 2 : seen.right() + 3;
    QRectF label(std::clamp(left, canvas.left(), std::max(canvas.right() - width, canvas.left())),
                 box->open ? seen.top() : seen.center().y() - (line / 2), width, line);
    const auto is_taken = [&] {
      return std::ranges::any_of(taken,
                                 [&](const QRectF& other) { return other.intersects(label); });
    };
    while (box->open && is_taken() && label.top() + line < seen.center().y() &&
           label.top() < seen.top() + (3 * line))
      label.translate(0, line);
    if (is_taken()) continue;
    taken.push_back(label);
    QColor backdrop = theme.canvas;
    backdrop.setAlpha(220);
    painter.setPen(Qt::NoPen);
    painter.setBrush(backdrop);
    painter.drawRoundedRect(label, 3, 3);
    painter.setPen(theme.ink);
    painter.drawText(label, Qt::AlignCenter, text);
  }
  painter.restore();
}

}  // namespace layerheat
