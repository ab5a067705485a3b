// The heatmap as Graphviz source, for people who want to edit the picture.
#pragma once

#include <QByteArray>

#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

/// Open modules are clusters. Names are plain labels, so that none can pass for markup.
QByteArray to_dot(const Heatmaps& heatmaps, const Theme& theme);

}  // namespace layerheat
