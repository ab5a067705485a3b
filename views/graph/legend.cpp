#include "views/graph/legend.h"

#include <QLinearGradient>
#include <QPainterPath>

#include "views/graph/scene_painter.h"

namespace layerheat {
namespace {

constexpr double bar_width = 110;
constexpr double swatch_width = 18;
constexpr double gap = 6;
constexpr double wide_gap = 16;

/// A legend entry for a symbol that the picture uses beside its colours.
struct Key {
  QString text;
  std::function<void(QPainter&, const QRectF&, const Theme&)> paint;
};

std::vector<Key> keys_of(const Heatmap& heatmap) {
  std::vector<Key> keys;
  for (const Mark mark : heatmap.marks()) {
    const std::array texts{Heatmap::tr("changed"), Heatmap::tr("added"), Heatmap::tr("removed")};
    keys.push_back({texts.at(static_cast<std::size_t>(mark) - 1),
                    [mark](QPainter& painter, const QRectF& rect, const Theme&) {
                      paint_mark(painter, rect, mark, 1);
                    }});
  }
  if (heatmap.analysis().graph.unlinked) {
    keys.push_back({Heatmap::tr("order of execution"),
                    [](QPainter& painter, const QRectF& rect, const Theme& theme) {
                      painter.setPen(QPen(theme.edge, 1.2, Qt::DotLine));
                      painter.drawLine(
                          QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()));
                    }});
  }
  if (heatmap.has_noise()) {
    keys.push_back(
        {Heatmap::tr("noise"), [](QPainter& painter, const QRectF& rect, const Theme& theme) {
           painter.setPen(theme.frame);
           painter.setBrush(theme.plain_fill);
           painter.drawRect(rect);
         }});
  }
  if (heatmap.discounts_noise()) {
    keys.push_back({Heatmap::tr("noisy times are painted paler"),
                    [](QPainter& painter, const QRectF& rect, const Theme& theme) {
                      painter.fillRect(rect, heat_colour(0.2, theme.is_dark));
                    }});
  }
  if (heatmap.shows_sums()) {
    keys.push_back({Heatmap::tr("sum over N repeated blocks"),
                    [](QPainter& painter, const QRectF& rect, const Theme& theme) {
                      painter.setPen(theme.ink);
                      painter.setFont(sized(painter.font(), 10, true));
                      painter.drawText(rect, Qt::AlignCenter | Qt::TextDontClip, "ΣN");
                    }});
  }
  if (!heatmap.fused().empty()) {
    keys.push_back(
        {Heatmap::tr("fused"), [](QPainter& painter, const QRectF& rect, const Theme& theme) {
           QPainterPath shape;
           shape.addRoundedRect(rect, 3, 3);
           paint_fused_shape(painter, shape, theme);
         }});
  }
  if (heatmap.has_unknown()) {
    keys.push_back(
        {Heatmap::tr("unknown"), [](QPainter& painter, const QRectF& rect, const Theme& theme) {
           painter.setPen(theme.frame);
           painter.setBrush(theme.plain_fill);
           painter.drawRect(rect);
           hatch(painter, rect, theme.edge);
         }});
  }
  return keys;
}

double scale_width(const Heatmap& heatmap, const QFont& font) {
  const QFontMetricsF metrics(sized(font, 10));
  double width = wide_gap + metrics.horizontalAdvance(heatmap.text_at(0) + heatmap.text_at(1)) +
                 (2 * gap) + bar_width;
  for (const Key& key : keys_of(heatmap))
    width += wide_gap + swatch_width + gap + metrics.horizontalAdvance(key.text);
  return width;
}

}  // namespace

double legend_width(const Heatmap& heatmap, const QFont& font) {
  return QFontMetricsF(sized(font, 11, true)).horizontalAdvance(heatmap.title()) +
         scale_width(heatmap, font) + 2;
}

void paint_legend(QPainter& painter, const Heatmap& heatmap, const Theme& theme,
                  const QRectF& strip) {
  const QFont font = painter.font();
  double x = strip.left();
  const auto write = [&](const QString& text, const QFont& with, const QColor& colour,
                         double space_after) {
    painter.setFont(with);
    painter.setPen(colour);
    painter.drawText(QPointF(x, strip.center().y() + 4), text);
    x += QFontMetricsF(with).horizontalAdvance(text) + space_after;
  };
  const auto place = [&](double width) {
    return QRectF(std::exchange(x, x + width + gap), strip.center().y() - 5, width, 10);
  };
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  const QFont bold = sized(font, 11, true);
  const QString title = heatmap.title(legend_width(heatmap, font) <= strip.width() + 2);
  write(QFontMetricsF(bold).elidedText(title, Qt::ElideMiddle,
                                       std::max(strip.width() - scale_width(heatmap, font), 120.0)),
        bold, theme.ink, wide_gap);
  write(heatmap.text_at(0), sized(font, 10), theme.faint_ink, gap);
  QLinearGradient gradient(x, 0, x + bar_width, 0);
  for (int stop = 0; stop <= 16; ++stop)
    gradient.setColorAt(stop / 16.0, heatmap.colour_at(stop / 16.0, theme.is_dark));
  painter.setPen(theme.frame);
  painter.setBrush(gradient);
  painter.drawRect(place(bar_width));
  write(heatmap.text_at(1), sized(font, 10), theme.faint_ink, wide_gap);
  for (const Key& key : keys_of(heatmap)) {
    if (x + swatch_width + gap + QFontMetricsF(sized(font, 10)).horizontalAdvance(key.text) >
        strip.right() + 2)
      break;
    key.paint(painter, place(swatch_width), theme);
    write(key.text, sized(font, 10), theme.faint_ink, wide_gap);
  }
  painter.restore();
}

}  // namespace layerheat
