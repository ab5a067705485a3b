#include "views/export/figure.h"

#include <QGuiApplication>
#include <cmath>

#include "core/base/text.h"
#include "core/insight/differences/findings.h"
#include "core/insight/facts/first_screen.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/metrics/metric.h"
#include "views/charts/chart.h"
#include "views/compare/waterfall.h"
#include "views/graph/legend.h"
#include "views/graph/scene_painter.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double page_margin = 20;
constexpr double caption_height = 36;
constexpr double top = (2 * page_margin) + caption_height + legend_height;

class Page {
 public:
  Page(Heatmaps heatmaps, const Theme& theme, const std::vector<QRectF>& areas)
      : heatmaps_(std::move(heatmaps)), theme_(theme), font_(QGuiApplication::font()) {
    for (std::size_t at = 0; const auto& each : heatmaps_) {
      const QRectF whole(0, 0, each->scene().width, each->scene().height);
      areas_[each.get()] = areas.empty() ? whole : areas[at++] & whole.adjusted(-8, -8, 8, 8);
    }
  }

  [[nodiscard]] QSize size() const {
    QSizeF size(page_margin, 0);
    for (const auto& each : heatmaps_)
      size = {size.width() + width_of(*each) + page_margin,
              std::max(size.height(), top + areas_.at(each.get()).height() + page_margin)};
    return {static_cast<int>(std::ceil(size.width())), static_cast<int>(std::ceil(size.height()))};
  }

  void paint(QPainter& painter) const {
    painter.fillRect(QRect({}, size()), theme_.canvas);
    painter.translate(page_margin, 0);
    for (const auto& each : heatmaps_) {
      const QRectF area = areas_.at(each.get());
      painter.setPen(theme_.ink);
      painter.setFont(sized(font_, 14, true));
      painter.drawText(QPointF(0, page_margin + 12), each->name_of(root_item));
      painter.setPen(theme_.faint_ink);
      painter.setFont(sized(font_, 11));
      painter.drawText(QPointF(0, page_margin + 30), caption_of(*each));
      paint_legend(painter, *each, theme_,
                   {0, page_margin + caption_height, legend_width(*each, font_), legend_height});
      painter.save();
      painter.translate(QPointF((width_of(*each) - area.width()) / 2, top) - area.topLeft());
      if (!area.contains(QRectF(0, 0, each->scene().width, each->scene().height)))
        painter.setClipRect(area);
      // A small preview of a large graph leaves out the text, as the screen does.
      const double scale = painter.transform().m11();
      const bool is_preview = painter.device()->devType() == QInternal::Image && scale < 0.2;
      paint_scene(
          painter, *each,
          {.theme = theme_, .area = area, .zoom = is_preview ? scale : 1, .whole_names = true});
      painter.restore();
      painter.translate(width_of(*each) + page_margin, 0);
    }
  }

 private:
  [[nodiscard]] double width_of(const Heatmap& heatmap) const {
    return std::max(
        {areas_.at(&heatmap).width(), legend_width(heatmap, font_),
         QFontMetricsF(sized(font_, 14, true)).horizontalAdvance(heatmap.name_of(root_item)),
         QFontMetricsF(sized(font_, 11)).horizontalAdvance(caption_of(heatmap))});
  }

  Heatmaps heatmaps_;
  std::map<const Heatmap*, QRectF> areas_;
  Theme theme_;
  QFont font_;
};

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
  constexpr QSize size = slide_size;
  return write_painting(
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
  QString total =
      heatmap.metric() == Metric::latency && timed
          ? Heatmap::tr("%1; %2 per run, with %3")
                .arg(inputs, local_number(qt(readable(latency_cell(*view.timings), Unit::time))),
                     qt(view.timings->environment().runtime))
          : Heatmap::tr("%1; total %2: %3")
                .arg(inputs, Heatmap::title_of(heatmap.metric()),
                     cell_text(heatmap.value(root_item).cell(), unit_of(heatmap.metric())));
  if (view->graph.unlinked && view->graph.inputs.empty())
    total = total.sliced(inputs.size() + 1).trimmed();
  return total + ' ' + trust_text(timed ? view : View(view, nullptr));
}

Painting graph_painting(const Heatmaps& heatmaps, const Theme& theme,
                        const std::vector<QRectF>& areas) {
  const auto page = std::make_shared<const Page>(heatmaps, theme, areas);
  return {page->size(), heatmaps[0]->name_of(root_item), heatmaps[0]->title(),
          [page](QPainter& painter) { page->paint(painter); }};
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
