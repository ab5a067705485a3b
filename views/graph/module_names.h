// The names of modules, over a graph that is zoomed out too far for its own text.
#pragma once

#include <QPainter>

#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

/// Writes the names at a readable size inside `canvas`. Where names would overlap, the outer module
/// or else the costlier one gets its name.
void paint_module_names(QPainter& painter, const Heatmap& heatmap, const QTransform& to_pixels,
                        const QRectF& canvas, const Theme& theme);

}  // namespace layerheat
