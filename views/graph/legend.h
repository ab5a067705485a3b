// One line that says what the colours mean.
#pragma once

#include <QPainter>

#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

constexpr double legend_height = 30;

/// Returns the width that the legend needs to show its whole title.
double legend_width(const Heatmap& heatmap, const QFont& font);
void paint_legend(QPainter& painter, const Heatmap& heatmap, const Theme& theme,
                  const QRectF& strip);

}  // namespace layerheat
