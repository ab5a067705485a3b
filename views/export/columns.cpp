#include "views/export/columns.h"

#include <algorithm>

#include "views/graph/scene_painter.h"

namespace layerheat {
namespace {

/// Returns the lowest height up to `limit` at which a cut runs through no box and parts no module
/// from its header. Returns `limit` if there is none in the lower half of the column.
double cut_above(const Scene& scene, double start, double limit) {
  if (limit >= scene.height) return scene.height;
  constexpr double arrow = 8;
  const std::vector<const Scene::Box*> boxes =
      scene.boxes_in({0, start, scene.width, limit - start + arrow});
  double best = 0;
  for (const Scene::Box* candidate : boxes) {
    const double y = candidate->rect.y - arrow;
    const auto is_cut = [y](const Scene::Box* box) {
      return y > box->rect.y &&
             y < box->rect.y + (box->open ? header_height + 16 : box->rect.height + 2);
    };
    if (y > best && y <= limit && std::ranges::none_of(boxes, is_cut)) best = y;
  }
  return best > (start + limit) / 2 ? best : limit;
}

QRectF piece_between(const Scene& scene, double top, double bottom) {
  const Rect band{0, top + 1, scene.width, bottom - top - 2};
  QRectF used;
  for (const Scene::Box* box : scene.boxes_in(band)) used |= to_qt(box->rect);
  for (const Scene::Edge* edge : scene.edges_in(band)) used |= to_qt(edge->rect);
  return {used.left() - 10, top, used.width() + 20, bottom - top};
}

/// Adds columns from the height `start` on, while they fit the room.
Columns from_height(const Scene& scene, QSizeF room, double scale, double start) {
  Columns columns{.scale = scale, .whole = start <= 0};
  for (double top = start; top < scene.height;) {
    const double bottom = cut_above(scene, top, top + (room.height() / scale));
    columns.pieces.push_back(piece_between(scene, top, bottom));
    top = bottom;
    if (columns.width() <= room.width()) continue;
    columns.whole = false;
    if (columns.pieces.size() > 1) columns.pieces.pop_back();
    break;
  }
  return columns;
}

}  // namespace

double Columns::width() const {
  double sum = -gap;
  for (const QRectF& piece : pieces) sum += (piece.width() * scale) + gap;
  return sum;
}

Columns in_columns(const Scene& scene, QSizeF room, double focus) {
  for (int percent = 120; percent >= 100 * least_slide_scale; percent -= 2) {
    if (Columns columns = from_height(scene, room, percent / 100.0, 0); columns.whole)
      return columns;
  }
  const double length = room.height() / least_slide_scale;
  const auto count = static_cast<double>(
      from_height(scene, room, least_slide_scale, std::max(focus - (length / 2), 0.0))
          .pieces.size());
  const double wanted =
      std::min(focus - (0.45 * count * length), scene.height - (0.9 * count * length));
  Columns columns = from_height(scene, room, least_slide_scale,
                                wanted > 0 ? cut_above(scene, wanted - 120, wanted) : 0);
  if (columns.pieces.empty() || columns.pieces.back().bottom() < focus)
    columns = from_height(scene, room, least_slide_scale, std::max(focus - (length / 2), 0.0));
  columns.whole = false;
  if (columns.width() > room.width()) columns.scale *= room.width() / columns.width();
  return columns;
}

}  // namespace layerheat
