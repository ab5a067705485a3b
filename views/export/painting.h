// A picture that can be painted on any device, and its file.
#pragma once

#include <QImage>
#include <QPainter>
#include <filesystem>

#include "core/base/result.h"

namespace layerheat {

struct Painting {
  QSize size;  ///< In points.
  QString title;
  QString description;
  std::function<void(QPainter&)> draw;
};

constexpr QSize slide_size(960, 540);

enum class FigureFormat : std::uint8_t { svg, pdf, png, dot };

/// Chooses the format by the file's extension.
Result<FigureFormat> figure_format(const std::filesystem::path& path);

/// Refuses the format of Graphviz, which holds a graph and no painting.
Result<QByteArray> write_painting(const Painting& page, FigureFormat format);
/// Paints two pixels for each point, or as many as an image can hold.
Result<QImage> image_of(const Painting& page);
/// Returns a null image if there is not enough memory.
QImage preview_of(const Painting& page, double scale);

}  // namespace layerheat
