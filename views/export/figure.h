// The heatmap or a chart as a file, with a title and a caption.
#pragma once

#include <QByteArray>
#include <QPainter>
#include <filesystem>

#include "core/insight/differences/comparison.h"
#include "core/insight/metrics/view_options.h"
#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

enum class FigureFormat : std::uint8_t { svg, pdf, png, dot };

/// Chooses the format by the file's extension.
Result<FigureFormat> figure_format(const std::filesystem::path& path);

/// Several heatmaps stand side by side, each with its caption.
Result<QByteArray> make_figure(std::span<const Heatmap* const> heatmaps, FigureFormat format,
                               const Theme& theme = Theme::light());

/// Exports any picture of one model but its graph, in 16:9.
Result<QByteArray> make_chart_figure(Picture picture, const std::shared_ptr<const Heatmap>& heatmap,
                                     FigureFormat format, const Theme& theme);
Result<QByteArray> make_waterfall_figure(const compare::Comparison& comparison, FigureFormat format,
                                         const Theme& theme);

/// Returns the input sizes, and the model's total of the metric.
QString caption_of(const Heatmap& heatmap);

}  // namespace layerheat
