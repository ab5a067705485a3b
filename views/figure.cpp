#include "views/figure.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <cmath>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "views/dot_figure.h"
#include "views/legend.h"
#include "views/scene_painter.h"
#include "views/wording.h"

namespace layerheat {
namespace {

constexpr double page_margin = 20;
constexpr double caption_height = 36;
constexpr double top = (2 * page_margin) + caption_height + legend_height;
constexpr double longest_side = 32000;      // Qt paints no farther than 32,767 pixels.
constexpr double longest_pdf_side = 14400;  // Readers show no larger page.
constexpr double most_pixels = 120e6;
constexpr double least_png_scale = 0.2;

class Page {
 public:
  Page(std::span<const Heatmap* const> heatmaps, const Theme& theme)
      : heatmaps_(heatmaps), theme_(theme), font_(QGuiApplication::font()) {}

  [[nodiscard]] QSize size() const {
    QSizeF size(page_margin, 0);
    for (const Heatmap* each : heatmaps_)
      size = {size.width() + width_of(*each) + page_margin,
              std::max(size.height(), top + each->scene().height + page_margin)};
    return {static_cast<int>(std::ceil(size.width())), static_cast<int>(std::ceil(size.height()))};
  }

  void paint(QPaintDevice& device, double scale) const {
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.fillRect(QRect({}, size()), theme_.canvas);
    painter.translate(page_margin, 0);
    for (const Heatmap* each : heatmaps_) {
      const Scene& scene = each->scene();
      painter.setPen(theme_.ink);
      painter.setFont(sized(font_, 14, true));
      painter.drawText(QPointF(0, page_margin + 12), each->name_of(root_item));
      painter.setPen(theme_.faint_ink);
      painter.setFont(sized(font_, 11));
      painter.drawText(QPointF(0, page_margin + 30), caption_of(*each));
      paint_legend(painter, *each, theme_,
                   {0, page_margin + caption_height, legend_width(*each, font_), legend_height});
      painter.save();
      painter.translate((width_of(*each) - scene.width) / 2, top);
      paint_scene(painter, *each, {.theme = theme_, .area = {0, 0, scene.width, scene.height}});
      painter.restore();
      painter.translate(width_of(*each) + page_margin, 0);
    }
  }

 private:
  [[nodiscard]] double width_of(const Heatmap& heatmap) const {
    return std::max(
        {heatmap.scene().width, legend_width(heatmap, font_),
         QFontMetricsF(sized(font_, 14, true)).horizontalAdvance(heatmap.name_of(root_item)),
         QFontMetricsF(sized(font_, 11)).horizontalAdvance(caption_of(heatmap))});
  }

  std::span<const Heatmap* const> heatmaps_;
  Theme theme_;
  QFont font_;
};

Result<> write_png(const Page& page, QBuffer& buffer) {
  const QSizeF size = page.size();
  const double scale = std::min({2.0, longest_side / std::max(size.width(), size.height()),
                                 std::sqrt(most_pixels / size.width() / size.height())});
  if (scale < least_png_scale)
    return error(Fault::usage, say("The picture is too large for PNG."),
                 advice::write_svg_or_close_modules());
  QImage image((size * scale).toSize(), QImage::Format_RGB32);
  image.fill(Qt::white);
  if (!image.isNull()) page.paint(image, scale);
  if (image.save(&buffer, "PNG")) return {};
  return error(Fault::cannot_run, say("There is not enough memory for the picture."),
               advice::write_svg_or_close_modules());
}

}  // namespace

QString caption_of(const Heatmap& heatmap) {
  const Analysis& analysis = heatmap.analysis();
  const QString inputs = for_window(analysis.inputs_words());
  if (heatmap.metric() == Metric::latency && analysis.profile() && !analysis.stale)
    return Heatmap::tr("%1; %2 a run, with %3")
        .arg(inputs, qt(time_text(analysis.profile()->latency.median)),
             qt(analysis.profile()->environment().runtime));
  return Heatmap::tr("%1; %2 in all: %3")
      .arg(inputs, Heatmap::title_of(heatmap.metric()),
           cell_text(heatmap.value(root_item).cell(), unit_of(heatmap.metric())));
}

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

Result<QByteArray> make_figure(std::span<const Heatmap* const> heatmaps, FigureFormat format,
                               const Theme& theme) {
  if (format == FigureFormat::dot) return to_dot(heatmaps, theme);
  const Page page(heatmaps, theme);
  const QSize size = page.size();
  const QString title = heatmaps[0]->name_of(root_item);
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (format == FigureFormat::svg) {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(96);
    svg.setSize(size);
    svg.setViewBox(QRect({}, size));
    svg.setTitle(title);
    svg.setDescription(heatmaps[0]->title());
    page.paint(svg, 1);
  } else if (format == FigureFormat::pdf) {
    const double scale = std::min(1.0, longest_pdf_side / std::max(size.width(), size.height()));
    QPdfWriter pdf(&buffer);
    pdf.setTitle(title);
    pdf.setCreator("LayerHeat");
    pdf.setResolution(72);
    pdf.setPageLayout({QPageSize((QSizeF(size) * scale).expandedTo({3, 3}), QPageSize::Point, {},
                                 QPageSize::ExactMatch),
                       QPageLayout::Portrait,
                       {}});
    page.paint(pdf, scale);
  } else {
    LH_CHECK(write_png(page, buffer));
  }
  return buffer.data();
}

}  // namespace layerheat
