// The heatmap or a chart as a file, with a title and a caption.
#pragma once

#include "core/insight/differences/comparison.h"
#include "core/insight/metrics/view_options.h"
#include "views/export/painting.h"
#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

/// Several heatmaps stand side by side, each with its caption. `areas`, unless empty, has the part
/// of each scene to show.
Painting graph_painting(const Heatmaps& heatmaps, const Theme& theme,
                        const std::vector<QRectF>& areas = {});

/// Exports any picture of one model but its graph, in 16:9.
Result<QByteArray> make_chart_figure(Picture picture, const std::shared_ptr<const Heatmap>& heatmap,
                                     FigureFormat format, const Theme& theme);
Result<QByteArray> make_waterfall_figure(const compare::Comparison& comparison, FigureFormat format,
                                         const Theme& theme);

/// Returns the input sizes, and the model's total of the metric.
QString caption_of(const Heatmap& heatmap);

}  // namespace layerheat
