#include "views/export/painting.h"

#include <QBuffer>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <cmath>

#include "core/base/advice.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

constexpr double longest_side = 32000;      // Qt paints no farther than 32,767 pixels.
constexpr double longest_pdf_side = 14400;  // Readers show no larger page.
constexpr double most_pixels = 120e6;
constexpr double least_png_scale = 0.2;

void paint_on(QPaintDevice& device, const Painting& page, double scale) {
  QPainter painter(&device);
  painter.scale(scale, scale);
  page.draw(painter);
}

}  // namespace

Result<FigureFormat> figure_format(const std::filesystem::path& path) {
  const std::string extension = lower(path.extension().string());
  if (extension == ".svg") return FigureFormat::svg;
  if (extension == ".pdf") return FigureFormat::pdf;
  if (extension == ".png") return FigureFormat::png;
  if (extension == ".dot" || extension == ".gv") return FigureFormat::dot;
  return error(Fault::usage,
               say("'{}' names no picture format.", printable(path.filename().string())),
               say("End the file's name in .svg, .pdf, .png or .dot."));
}

QImage preview_of(const Painting& page, double scale) {
  QImage image((QSizeF(page.size) * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  image.fill(Qt::white);
  if (!image.isNull()) paint_on(image, page, scale);
  return image;
}

Result<QImage> image_of(const Painting& page) {
  const QSizeF size = page.size;
  const double scale = std::min({2.0, longest_side / std::max(size.width(), size.height()),
                                 std::sqrt(most_pixels / size.width() / size.height())});
  if (scale < least_png_scale)
    return error(Fault::usage, say("The picture is too large for PNG."),
                 advice::write_svg_or_close_modules());
  QImage image = preview_of(page, scale);
  if (!image.isNull()) return image;
  return error(Fault::cannot_run, say("There is not enough memory for the picture."),
               advice::write_svg_or_close_modules());
}

Result<QByteArray> write_painting(const Painting& page, FigureFormat format) {
  if (format == FigureFormat::dot)
    return error(Fault::usage, say("Only the graph can be written for Graphviz."),
                 say("End the file's name in .svg, .pdf or .png."));
  const QSize size = page.size;
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (format == FigureFormat::svg) {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    svg.setTitle(page.title);
    svg.setDescription(page.description);
    paint_on(svg, page, 1);
  } else if (format == FigureFormat::pdf) {
    const double scale = std::min(1.0, longest_pdf_side / std::max(size.width(), size.height()));
    QPdfWriter pdf(&buffer);
    pdf.setTitle(page.title);
    pdf.setCreator("LayerHeat");
    pdf.setResolution(72);
    pdf.setPageLayout({QPageSize((QSizeF(size) * scale).expandedTo({3, 3}), QPageSize::Point, {},
                                 QPageSize::ExactMatch),
                       QPageLayout::Portrait,
                       {}});
    paint_on(pdf, page, scale);
  } else {
    LH_TRY(image, image_of(page));
    image.save(&buffer, "PNG");
  }
  return buffer.data();
}

}  // namespace layerheat
