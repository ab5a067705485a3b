// The one routine that paints a heatmap, for the screen and for files.
#pragma once

#include <QPainter>

#include "views/graph/heatmap.h"
#include "views/graph/selection.h"
#include "views/style/theme.h"

namespace layerheat {

/// Below this zoom, the scene's own text is too small to read, and is left out.
constexpr double text_zoom = 0.45;

struct PaintOptions {
  Theme theme = Theme::light();
  QRectF area;      ///< What can be seen, in the scene's coordinates.
  double zoom = 1;  ///< Text that would be too small to read is left out.
  Selection selected;
  const IdVector<ItemId, bool>* found = nullptr;  ///< During a search, all other items are faded.
  TensorId hovered;
  /// True to shrink a name that is too long, or to drop the start of its path, in place of cutting
  /// it.
  bool whole_names = false;
};

void paint_scene(QPainter& painter, const Heatmap& heatmap, const PaintOptions& options);

inline QRectF to_qt(const Rect& rect) { return {rect.x, rect.y, rect.width, rect.height}; }
QPainterPath path_of(const Scene& scene, const Scene::Edge& edge);
/// Returns the area in which a click opens or closes a module.
QRectF toggle_area(const Scene::Box& box);

inline Rect from_qt(const QRectF& rect) {
  return {rect.x(), rect.y(), rect.width(), rect.height()};
}

/// Paints the whole scene as small marks of colour. If boxes share a pixel, the hottest shows.
void paint_overview(QImage& image, const Heatmap& heatmap, const QTransform& to_pixels,
                    const Theme& theme);
QColor colour_of(Mark mark);
/// Draws the mark's outline. Marks differ in their line pattern as well as in colour.
void paint_mark(QPainter& painter, const QRectF& rect, Mark mark, double zoom);

/// Draws the outline of nodes that the runtime fused.
void paint_fused_shape(QPainter& painter, const QPainterPath& shape, const Theme& theme);

/// Draws diagonal lines over a box whose figure is unknown.
void hatch(QPainter& painter, const QRectF& rect, const QColor& colour);

}  // namespace layerheat
