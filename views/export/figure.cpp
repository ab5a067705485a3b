#include "views/export/figure.h"

#include <QBuffer>
#include <QGuiApplication>
#include <QImage>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <cmath>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/insight/differences/findings.h"
#include "core/insight/facts/first_screen.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/metrics/metric.h"
#include "views/charts/chart.h"
#include "views/compare/waterfall.h"
#include "views/export/dot_figure.h"
#include "views/graph/legend.h"
#include "views/graph/scene_painter.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double page_margin = 20;
constexpr double caption_height = 36;
constexpr double top = (2 * page_margin) + caption_height + legend_height;
constexpr double longest_side = 32000;      // Qt paints no farther than 32,767 pixels.
constexpr double longest_pdf_side = 14400;  // Readers show no larger page.
constexpr double most_pixels = 120e6;
constexpr double least_png_scale = 0.2;

/// A picture to write to a file. Its size is in points.
struct Figure {
  QSize size;
  QString title;
  QString description;
  std::function<void(QPainter&)> draw;

  void paint(QPaintDevice& device, double scale) const {
    QPainter painter(&device);
    painter.scale(scale, scale);
    draw(painter);
  }
};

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

  void paint(QPainter& painter) const {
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

Result<> write_png(const Figure& page, QBuffer& buffer) {
  const QSizeF size = page.size;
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

Result<QByteArray> write_figure(const Figure& page, FigureFormat format) {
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
    page.paint(svg, 1);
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
    page.paint(pdf, scale);
  } else {
    LH_CHECK(write_png(page, buffer));
  }
  return buffer.data();
}

QString trust_text(View view) { return '[' + for_window(Trust(view).mark) + ']'; }

QString source_sentence(const Timings& profile) {
  return Heatmap::tr("Times are %1 on %2.")
      .arg(for_window(profile.recording.source_words()),
           for_window(profile.environment().device_words()));
}

/// Writes a title and a caption of up to three lines, above the picture that `draw` paints.
Result<QByteArray> write_slide(const QString& title, const QString& caption, FigureFormat format,
                               const Theme& theme,
                               const std::function<void(QPainter&, QSizeF)>& draw) {
  constexpr QSize size(960, 540);
  if (format == FigureFormat::dot)
    return error(Fault::usage, say("Only the graph can be written for Graphviz."),
                 say("End the file's name in .svg, .pdf or .png."));
  return write_figure(
      {size, title, caption,
       [&](QPainter& painter) {
         const QRectF inside = QRectF({}, size).adjusted(28, 20, -28, -18);
         painter.fillRect(QRect({}, size), theme.canvas);
         painter.setRenderHint(QPainter::Antialiasing);
         painter.setPen(theme.ink);
         painter.setFont(sized(QGuiApplication::font(), 22, true));
         painter.drawText(
             inside,
             QFontMetricsF(painter.font()).elidedText(title, Qt::ElideMiddle, inside.width()));
         painter.setPen(theme.faint_ink);
         painter.setFont(sized(QGuiApplication::font(), 13));
         QRectF words;
         painter.drawText(inside.adjusted(0, 32, 0, 0), Qt::TextWordWrap,
                          QFontMetricsF(painter.font())
                              .elidedText(caption, Qt::ElideMiddle, 2.8 * inside.width()),
                          &words);
         painter.translate(inside.left(), words.bottom() + 8);
         draw(painter, {inside.width(), inside.bottom() - words.bottom() - 8});
       }},
      format);
}

}  // namespace

QString caption_of(const Heatmap& heatmap) {
  const View view = heatmap.view();
  const QString inputs = for_window(view->inputs_words());
  const bool timed = is_timed(heatmap.metric()) && view.timed_now();
  const QString total =
      heatmap.metric() == Metric::latency && timed
          ? Heatmap::tr("%1; %2 per run, with %3")
                .arg(inputs, qt(readable(latency_cell(*view.timings), Unit::time)),
                     qt(view.timings->environment().runtime))
          : Heatmap::tr("%1; total %2: %3")
                .arg(inputs, Heatmap::title_of(heatmap.metric()),
                     cell_text(heatmap.value(root_item).cell(), unit_of(heatmap.metric())));
  return total + ' ' + trust_text(timed ? view : View(view, nullptr));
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
  return write_figure({page.size(), heatmaps[0]->name_of(root_item), heatmaps[0]->title(),
                       [&](QPainter& painter) { page.paint(painter); }},
                      format);
}

Result<QByteArray> make_chart_figure(Picture picture, const std::shared_ptr<const Heatmap>& heatmap,
                                     FigureFormat format, const Theme& theme) {
  const std::unique_ptr<Chart> chart = Chart::make(picture);
  chart->set_heatmap(heatmap);
  if (chart->needs() != Chart::Needs::nothing) return error(Fault::usage, chart->problem());
  const View view = heatmap->view();
  const bool shows_metric = picture == Picture::overview || picture == Picture::flame;
  QString caption = shows_metric ? caption_of(*heatmap) : for_window(view->inputs_words());
  if (shows_metric ? is_timed(heatmap->metric())
                   : picture != Picture::memory && picture != Picture::context) {
    const bool has_inputs = shows_metric || !view->graph.unlinked;
    caption = (has_inputs ? caption + ". " : QString()) + source_sentence(*view.timings);
  }
  if (picture == Picture::time)
    caption = for_window(diagnose(Breakdown(view)).sentence) + ' ' + caption;
  const bool of_counts = picture == Picture::memory || picture == Picture::context;
  if (!shows_metric) caption += ' ' + trust_text(of_counts ? View(view, nullptr) : view);
  return write_slide(heatmap->name_of(root_item), caption, format, theme,
                     [&](QPainter& painter, QSizeF size) { chart->paint(painter, theme, size); });
}

Result<QByteArray> make_waterfall_figure(const compare::Comparison& comparison, FigureFormat format,
                                         const Theme& theme) {
  if (!comparison.latency)
    return error(Fault::usage, say("The waterfall needs timings of both models."),
                 say("Profile them first."));
  QString caption =
      for_window(findings(comparison)[0]) + ' ' + source_sentence(comparison.timings(1));
  for (const Message& note : comparison.caveats()) caption += ' ' + for_window(note);
  return write_slide(
      QString("A: %1 → B: %2").arg(qt(comparison.title(0)), qt(comparison.title(1))), caption,
      format, theme, [&](QPainter& painter, QSizeF size) {
        WaterfallChart(comparison, size, sized(painter.font(), 14), 28).paint(painter, theme);
      });
}
}  // namespace layerheat
