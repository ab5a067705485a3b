#include "views/export/slide.h"

#include <QGuiApplication>
#include <QPainterPath>

#include "core/insight/differences/cards.h"
#include "core/insight/differences/findings.h"
#include "core/insight/facts/first_screen.h"
#include "views/export/columns.h"
#include "views/export/figure.h"
#include "views/graph/legend.h"
#include "views/graph/scene_painter.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr QRectF slide_inside(28, 16, 904, 514);
constexpr double cards_top = 68;
constexpr double cards_height = 58;
constexpr double graph_top = 142;
constexpr double graph_bottom = 494;

/// Returns the room for one of `count` graphs. Two graphs have their names above them.
QRectF graph_room(std::size_t place, std::size_t count) {
  constexpr double between = 28;
  const double width = (slide_inside.width() + between) / static_cast<double>(count);
  const double top_edge = graph_top + (count > 1 ? 16 : 0);
  return {slide_inside.left() + (static_cast<double>(place) * width), top_edge, width - between,
          graph_bottom - top_edge};
}

struct SlideCard {
  QString label;
  QString figure;
  QString detail;
  QColor colour;  ///< The colour of a part's box, or of a comparison's figure.
  ItemId item;    ///< The box that gets the card's number.
};

/// Drops the outer modules from a part's name until it is short.
QString short_label(const Breakdown& breakdown, const Part& part) {
  constexpr qsizetype longest = 32;
  QString label = for_window(breakdown.label_of(part));
  while (label.size() > longest && drop_outer_module(label)) {
  }
  return label;
}

std::vector<SlideCard> cost_cards(const Heatmap& heatmap, const Theme& theme) {
  const Breakdown& breakdown = *heatmap.breakdown();
  std::vector<SlideCard> all;
  for (const Part* each : costliest_parts(breakdown)) {
    const Part& part = *each;
    const bool is_scattered =
        part.form == Part::Form::of_operator || part.form == Part::Form::of_kind;
    const QString label = short_label(breakdown, part);
    const QString type = qt(breakdown.type_of(part));
    QString detail = cell_text(part.cost.cell(), unit_of(breakdown.metric()));
    if (!type.isEmpty() && !label.contains(type)) detail += " · " + type;
    all.push_back({label, cell_text(breakdown.share_of(part), Unit::share), detail,
                   heatmap.colour(part, theme.is_dark),
                   is_scattered ? ItemId() : breakdown.item_of(part, heatmap.outline())});
  }
  return all;
}

class Slide {
 public:
  Slide(Heatmaps heatmaps, const compare::Comparison* comparison, const Theme& theme)
      : heatmaps_(std::move(heatmaps)), theme_(theme), font_(QGuiApplication::font()) {
    if (comparison == nullptr) {
      title = heatmaps_[0]->name_of(root_item);
      cards_ = cost_cards(*heatmaps_[0], theme);
      if (!cards_.empty())
        sentence = for_window(
            headline(*heatmaps_[0]->breakdown(), verbatim(cards_[0].label.toStdString())));
      return;
    }
    for (const std::size_t side : {0U, 1U})
      names_ << QString(side == 0 ? "A: " : "B: ") + qt(comparison->title(side));
    title = names_.join(" → ");
    sentence = for_window(findings(*comparison)[0]);
    for (const Card& card : compare::cards(*comparison))
      cards_.push_back(
          {for_window(card.label), for_window(card.figure), for_window(card.detail),
           std::array{theme.ink, theme.good, theme.bad}.at(std::to_underlying(card.tone))});
  }

  void paint(QPainter& painter) const {
    painter.fillRect(QRect({}, slide_size), theme_.canvas);
    painter.setRenderHint(QPainter::Antialiasing);
    write(painter, {slide_inside.topLeft(), QSizeF(slide_inside.width(), 28)}, title, 22, true,
          theme_.ink);
    write(painter, {slide_inside.left(), 44, slide_inside.width(), 20}, sentence, 14, false,
          theme_.ink);
    const double width = (slide_inside.width() + 10) / 3;
    for (int place = 0; const SlideCard& card : cards_) {
      paint_card(painter, card,
                 {slide_inside.left() + (place * width), cards_top, width - 10, cards_height},
                 place + 1);
      ++place;
    }
    for (std::size_t place = 0; place < heatmaps_.size(); ++place) paint_graph(painter, place);
  }

  QString title;
  QString sentence;

 private:
  /// A text that is too long gets a smaller size, so that it stays whole. Returns its width.
  double write(QPainter& painter, const QRectF& area, const QString& text, int pixels, bool bold,
               const QColor& ink) const {
    const QFont font = sized(font_, pixels, bold);
    const QFontMetricsF metrics(font);
    const double size =
        std::min(area.width() / std::max(metrics.horizontalAdvance(text), 1.0), 1.0);
    painter.save();
    painter.translate(area.left(), area.center().y());
    painter.scale(size, size);
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(QPointF(0, metrics.capHeight() / 2), text);
    painter.restore();
    return metrics.horizontalAdvance(text) * size;
  }

  void paint_number(QPainter& painter, QPointF centre, int number) const {
    painter.setPen(QPen(theme_.canvas, 1.5));
    painter.setBrush(theme_.ink);
    painter.drawEllipse(centre, 9, 9);
    painter.setFont(sized(font_, 11, true));
    painter.drawText(QRectF(centre - QPointF(9, 9), QSizeF(18, 18)), Qt::AlignCenter,
                     QString::number(number));
  }

  void paint_card(QPainter& painter, const SlideCard& card, const QRectF& rect, int number) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme_.plain_fill);
    painter.drawRoundedRect(rect, 8, 8);
    const QRectF inside = rect.adjusted(names_.isEmpty() ? 36 : 12, 0, -10, 0);
    const auto line = [&](double y, double from = 0) {
      return QRectF(inside.left() + from, rect.top() + y, inside.width() - from, 0);
    };
    if (!names_.isEmpty()) {
      write(painter, line(11), card.label, 11, false, theme_.faint_ink);
      write(painter, line(29), card.figure, 18, true, card.colour);
      write(painter, line(48), card.detail, 11, false, theme_.faint_ink);
      return;
    }
    paint_number(painter, {rect.left() + 18, rect.top() + 17}, number);
    painter.setPen(card.colour.darker(128));
    painter.setBrush(card.colour);
    painter.drawRoundedRect(QRectF(rect.left() + 11, rect.top() + 34, 14, 14), 3, 3);
    write(painter, line(17), card.label, 14, true, theme_.ink);
    const double used = write(painter, line(41), card.figure, 20, true, theme_.ink);
    write(painter, line(43, used + 10), card.detail, 12, false, theme_.faint_ink);
  }

  /// Draws a dashed line from the foot of one column to the head of the next.
  void paint_continuation(QPainter& painter, const QRectF& from, const QRectF& to) const {
    const double between = (from.right() + to.left()) / 2;
    QPainterPath path({from.center().x(), from.bottom()});
    for (const QPointF point :
         {QPointF(from.center().x(), from.bottom() + 5), QPointF(between, from.bottom() + 5),
          QPointF(between, to.top() - 5), QPointF(to.center().x(), to.top() - 5),
          QPointF(to.center().x(), to.top())})
      path.lineTo(point);
    painter.strokePath(path, QPen(theme_.edge, 1, Qt::DashLine));
  }

  /// Returns the slide's columns. If the graph is too long, they hold the stretch with the hottest
  /// box and as many numbered boxes as fit.
  [[nodiscard]] Columns columns_of(const Heatmap& heatmap, QSizeF room) const {
    const Scene& scene = heatmap.scene();
    const auto hottest = std::ranges::max_element(scene.boxes, {}, [&](const Scene::Box& box) {
      return std::pair(box.item == heatmap.leader() && !box.open,
                       box.open ? 0 : std::abs(heatmap.figure(box.item)));
    });
    if (hottest == scene.boxes.end()) return in_columns(scene, room);
    std::vector wanted{to_qt(hottest->rect)};
    Columns best = in_columns(scene, room, hottest->rect.y);
    for (const SlideCard& card : cards_) {
      const Scene::Box* box = card.item ? scene.find(heatmap.box_around(card.item)) : nullptr;
      if (box == nullptr || best.whole) continue;
      wanted.push_back(to_qt(box->rect));
      const auto [first, last] = std::ranges::minmax(wanted, {}, &QRectF::top);
      Columns wider = in_columns(scene, room, (first.top() + last.top()) / 2);
      const auto is_shown = [&](const QRectF& rect) {
        return std::ranges::any_of(
            wider.pieces, [&](const QRectF& piece) { return piece.contains(rect.topLeft()); });
      };
      if (std::ranges::all_of(wanted, is_shown)) {
        best = std::move(wider);
      } else {
        wanted.pop_back();
      }
    }
    return best;
  }

  void paint_graph(QPainter& painter, std::size_t place) const {
    const Heatmap& heatmap = *heatmaps_[place];
    const Scene& scene = heatmap.scene();
    const QRectF room = graph_room(place, heatmaps_.size());
    const Columns columns = columns_of(heatmap, room.size());
    std::vector<QRectF> placed;
    for (double x = room.center().x() - (columns.width() / 2);
         const QRectF& piece : columns.pieces) {
      placed.emplace_back(QPointF(x, room.top()), piece.size() * columns.scale);
      x = placed.back().right() + Columns::gap;
      painter.save();
      painter.translate(placed.back().topLeft());
      painter.scale(columns.scale, columns.scale);
      painter.translate(-piece.topLeft());
      painter.setClipRect(
          piece.adjusted(-8, piece.top() > 0 ? 0 : -8, 8, piece.bottom() < scene.height ? 0 : 8));
      painter.setFont(font_);
      paint_scene(painter, heatmap, {.theme = theme_, .area = piece, .whole_names = true});
      painter.restore();
    }
    for (const auto [from, to] : placed | std::views::pairwise)
      paint_continuation(painter, from, to);
    std::map<ItemId, int> numbers_on;
    for (int number = 0; const SlideCard& card : cards_) {
      ++number;
      const Scene::Box* box = card.item ? scene.find(heatmap.box_around(card.item)) : nullptr;
      for (const auto [piece, at] : std::views::zip(columns.pieces, placed)) {
        if (box == nullptr || !piece.contains(to_qt(box->rect).topLeft())) continue;
        const QPointF corner =
            at.topLeft() + ((to_qt(box->rect).topLeft() - piece.topLeft()) * columns.scale);
        paint_number(painter, corner + QPointF(-4, 18 * numbers_on[box->item]++), number);
      }
    }
    if (!names_.isEmpty())
      write(painter, {room.left(), graph_top - 6, room.width(), 12},
            names_[static_cast<qsizetype>(place)], 12, true, theme_.ink);
    painter.setFont(font_);
    paint_legend(painter, heatmap, theme_, {room.left(), graph_bottom + 6, room.width(), 18});
    QString caption = caption_of(heatmap);
    if (!columns.whole)
      caption += ' ' + Heatmap::tr("Only the costliest stretch of the graph is shown.");
    write(painter, {room.left(), graph_bottom + 24, room.width(), 14}, caption, 11, false,
          theme_.faint_ink);
  }

  Heatmaps heatmaps_;
  Theme theme_;
  QFont font_;
  QStringList names_;  ///< Empty for one model.
  std::vector<SlideCard> cards_;
};

}  // namespace

std::vector<const Part*> costliest_parts(const Breakdown& breakdown) {
  std::vector<const Part*> parts;
  for (const Part& part : breakdown.parts()) {
    for (const Part& each :
         part.form == Part::Form::remainder ? std::span(part.pieces) : std::span(&part, 1)) {
      if (!each.cost.unknown()) parts.push_back(&each);
    }
  }
  std::ranges::stable_sort(parts | std::views::drop(1), std::greater{},
                           [](const Part* part) { return part->cost.number(); });
  parts.resize(std::min<std::size_t>(parts.size(), 3));
  return parts;
}

bool fits_slide(const Scene& scene, std::size_t count) {
  return in_columns(scene, graph_room(0, count).size()).whole;
}

Painting slide_painting(const Heatmaps& heatmaps, const compare::Comparison* comparison,
                        const Theme& theme) {
  const auto slide = std::make_shared<const Slide>(heatmaps, comparison, theme);
  return {slide_size, slide->title, slide->sentence,
          [slide](QPainter& painter) { slide->paint(painter); }};
}

}  // namespace layerheat
