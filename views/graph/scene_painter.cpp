#include "views/graph/scene_painter.h"
#include "views/style/wording.h"

#include <QPainterPath>
#include <algorithm>
#include <set>

namespace layerheat {
namespace {

constexpr double curve_zoom = 0.2;
constexpr double shape_zoom = 0.78;
constexpr double radius = 6;
constexpr double padding = 8;

QPointF to_point(Point point) { return {point.x, point.y}; }

/// Returns the telling part of a tensor's name, without the exporter's path and slot number.
QString badge_text(const Graph& graph, TensorId id, NodeId at) {
  const Tensor& tensor = graph.tensors[id];
  if (tensor.producer == at) return "→ " + qt(tensor.name);
  const QString name = qt(tensor.producer ? graph.nodes[tensor.producer].name : tensor.name);
  return name.sliced(name.lastIndexOf('/') + 1);
}

class ScenePainter {
 public:
  ScenePainter(QPainter& painter, const Heatmap& heatmap, const PaintOptions& options)
      : painter_(painter),
        heatmap_(heatmap),
        options_(options),
        theme_(options.theme),
        graph_(heatmap.analysis().graph),
        scene_(heatmap.scene()),
        title_(sized(painter.font(), 12, true)),
        heading_(sized(painter.font(), 11, true)),
        plain_(sized(painter.font(), 11)),
        small_(sized(painter.font(), 9)) {
    const Selection& selected = options.selected;
    if (options.hovered) lit_.insert(options.hovered);
    if (selected.tensor) {
      lit_.insert(selected.tensor);
    } else if (const NodeId node =
                   selected.item ? heatmap.outline().items[selected.item].node : NodeId()) {
      lit_.insert(graph_.nodes[node].inputs.begin(), graph_.nodes[node].inputs.end());
      lit_.insert(graph_.nodes[node].outputs.begin(), graph_.nodes[node].outputs.end());
    }
  }

  void paint() {
    const Rect area =
        from_qt(options_.area.adjusted(-120, -24, 24, 24));  // Labels reach past their boxes.
    const auto boxes = scene_.boxes_in(area);
    painter_.setRenderHint(QPainter::Antialiasing, options_.zoom >= curve_zoom);
    for (const Scene::Box* box : boxes) {
      if (box->open) paint_frame(*box);
    }
    for (const auto& group : heatmap_.fused()) {
      if (options_.zoom >= curve_zoom &&
          std::ranges::any_of(group, [&](const Scene::Box* box) { return box->rect.meets(area); }))
        paint_fused(group);
    }
    paint_edges(scene_.edges_in(area));
    for (const Scene::Box* box : boxes) {
      if (box->open) continue;
      painter_.setOpacity(options_.found == nullptr || (*options_.found)[box->item] ? 1 : 0.25);
      paint_box(*box);
    }
    painter_.setOpacity(1);
    for (const Scene::Box* box : boxes) {
      paint_warning(*box);
      if (const Mark mark = heatmap_.mark(box->item); mark != Mark::none)
        paint_mark(painter_, to_qt(box->rect) & options_.area.adjusted(-40, -40, 40, 40), mark,
                   options_.zoom);
    }
    if (const Scene::Box* box = scene_.find(options_.selected.item)) {
      painter_.setPen(QPen(theme_.accent, std::max(2.0, 2 / options_.zoom)));
      painter_.setBrush(Qt::NoBrush);
      painter_.drawRoundedRect(to_qt(box->rect).adjusted(-3, -3, 3, 3), radius + 3, radius + 3);
    }
  }

 private:
  struct Face {
    explicit Face(const QFont& chosen) : font(chosen), metrics(chosen) {}
    QFont font;
    QFontMetricsF metrics;
  };

  /// Returns the width that the text took.
  double write(const QRectF& area, Qt::Alignment side, QString text, const Face& face,
               const QColor& colour, Qt::TextElideMode elide = Qt::ElideMiddle) {
    if (text.isEmpty() || area.width() < 12) return 0;
    double width = face.metrics.horizontalAdvance(text);
    if (width > area.width() && options_.whole_names)
      return write_whole(area, side, text, face, colour);
    if (width > area.width()) {
      text = elide == Qt::ElideMiddle ? elided_path(text, face.metrics, area.width())
                                      : face.metrics.elidedText(text, elide, area.width());
      width = face.metrics.horizontalAdvance(text);
    }
    double x = side == Qt::AlignLeft ? area.left() : area.right() - width;
    if (side == Qt::AlignHCenter) x = area.center().x() - (width / 2);
    painter_.setFont(face.font);
    painter_.setPen(colour);
    painter_.drawText(QPointF(x, area.center().y() + (face.metrics.capHeight() / 2)), text);
    return width;
  }

  double write_whole(const QRectF& area, Qt::Alignment side, QString text, const Face& face,
                     const QColor& colour) {
    constexpr double least_size = 0.85;
    while (face.metrics.horizontalAdvance(text) * least_size > area.width() &&
           drop_outer_module(text)) {
    }
    const double width = face.metrics.horizontalAdvance(text);
    const double size = std::min(area.width() / width, 1.0);
    painter_.save();
    painter_.translate(area.left(), area.center().y());
    painter_.scale(size, size);
    write({0, -1, std::max(width + 0.01, area.width()), 2}, side, text, face, colour);
    painter_.restore();
    return width * size;
  }

  /// Draws small text in an outline, at the right end of `area`. Returns the width that it took.
  double pill(QRectF area, const QString& text, const QColor& ink, const QBrush& fill) {
    area.setLeft(
        std::max(area.left(), area.right() - small_.metrics.horizontalAdvance(text) - 8.5));
    painter_.setPen(QPen(ink, 0.7));
    painter_.setBrush(fill);
    painter_.drawRoundedRect(area, area.height() / 2, area.height() / 2);
    write(area.adjusted(2, 0, -2, 0), Qt::AlignHCenter, text, small_, ink, Qt::ElideLeft);
    return area.width();
  }

  /// These functions write at the right end of `line`, and return the rest of the line.
  QRectF paint_share(ItemId item, const QRectF& line, const QColor& ink) {
    const double width = write(line, Qt::AlignRight, heatmap_.share_text(item), heading_, ink);
    return line.adjusted(0, 0, width > 0 ? -width - 6 : 0, 0);
  }

  QRectF paint_figure(ItemId item, QRectF line, const QColor& ink) {
    const QString label = heatmap_.label(item);
    const QString copies = heatmap_.copies(item) > 1 && !heatmap_.is_closed_stack(item)
                               ? QString("Σ%1").arg(heatmap_.copies(item))
                               : QString();
    const double needed = plain_.metrics.horizontalAdvance(label) +
                          (copies.isEmpty() ? 0 : small_.metrics.horizontalAdvance(copies) + 12);
    if (needed <= line.width())
      line.adjust(0, 0, -write(line, Qt::AlignRight, label, plain_, ink) - 3, 0);
    if (!copies.isEmpty())
      line.adjust(
          0, 0,
          -pill({line.left(), line.center().y() - 6, line.width(), 12}, copies, ink, Qt::NoBrush),
          0);
    return line.adjusted(0, 0, -3, 0);
  }

  void paint_warning(const Scene::Box& box) {
    const QString text = heatmap_.warning_of(box.item);
    if (!text.isEmpty() && options_.zoom >= text_zoom)
      pill({box.rect.x, box.rect.y - 8, box.rect.width + 6, 13}, text, Qt::white, QColor(0xd02b30));
  }

  void paint_toggle(const Scene::Box& box, const QColor& colour) {
    const QPointF centre = toggle_area(box).center();
    const auto chevron = box.open ? std::array{QPointF(-4, -2), QPointF(0, 2), QPointF(4, -2)}
                                  : std::array{QPointF(-2, -4), QPointF(2, 0), QPointF(-2, 4)};
    painter_.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter_.drawPolyline(
        QPolygonF({centre + chevron[0], centre + chevron[1], centre + chevron[2]}));
  }

  void paint_frame(const Scene::Box& box) {
    const QRectF rect = to_qt(box.rect);
    if (options_.zoom < curve_zoom) {
      painter_.fillRect(rect & options_.area, theme_.module_fill);
      return;
    }
    // A frame can be a million points long, and only what is in view needs its pixels worked out.
    const QColor heat =
        heatmap_.exceeds_scale(box.item) ? QColor() : heatmap_.colour(box.item, theme_.is_dark);
    const bool is_hot = heat.isValid() && !heatmap_.share_text(box.item).isEmpty();
    painter_.setPen(is_hot ? QPen(heat.darker(112), 2) : QPen(theme_.frame, 1));
    painter_.setBrush(theme_.module_fill);
    painter_.drawRoundedRect(rect & options_.area.adjusted(-40, -40, 40, 40), radius + 2,
                             radius + 2);
    if (options_.zoom < text_zoom || rect.top() + header_height < options_.area.top()) return;

    const bool down = scene_.direction == Direction::down;
    const double side =
        down ? (rect.width() / 2) - (box.ports * port_spacing / 2) - 2 : rect.width() * 0.6;
    paint_toggle(box, theme_.faint_ink);
    const double title = write({rect.left() + 21, rect.top(), side - 21, header_height},
                               Qt::AlignLeft, heatmap_.title_of(box.item), heading_, theme_.ink);
    // In a long frame that runs to the right, the far end is out of sight.
    const QRectF rest =
        down ? QRectF(rect.right() - side, rect.top(), side - padding, header_height)
             : QRectF(rect.left() + 21 + title, rect.top(),
                      std::min(rect.width() - 21 - title - padding, 140.0), header_height);
    if (is_hot) {
      const double width = heading_.metrics.horizontalAdvance(heatmap_.share_text(box.item));
      painter_.setPen(Qt::NoPen);
      painter_.setBrush(heat);
      painter_.drawRoundedRect(
          QRectF(rest.right() - width - 4, rest.center().y() - 7, width + 8, 14), 4, 4);
    }
    paint_figure(box.item, paint_share(box.item, rest, is_hot ? ink_on(heat) : theme_.ink),
                 theme_.faint_ink);
  }

  /// Draws one shape around the boxes, with a neck from each to the next. A rectangle could enclose
  /// boxes that are not fused.
  void paint_fused(const std::vector<const Scene::Box*>& boxes) {
    constexpr double rim = 5;
    QPainterPath shape;
    QPainterPath necks(to_qt(boxes[0]->rect).center());
    for (const Scene::Box* box : boxes) {
      const QRectF rect = to_qt(box->rect);
      QPainterPath around;
      around.addRoundedRect(rect.adjusted(-rim, -rim, rim, rim), radius + rim, radius + rim);
      shape = shape.united(around);
      necks.lineTo(rect.center());
    }
    QPainterPathStroker stroker;
    stroker.setWidth(14);
    paint_fused_shape(painter_, shape.united(stroker.createStroke(necks)), theme_);
  }

  void paint_edges(const std::vector<const Scene::Edge*>& edges) {
    if (options_.zoom >= curve_zoom) {
      for (const Scene::Edge* edge : edges) paint_edge(*edge);
      return;
    }
    QList<QLineF> lines;
    for (const Scene::Edge* edge : edges) {
      for (const auto& [from, to] :
           scene_.curve(*edge) | std::views::stride(3) | std::views::pairwise)
        lines.emplace_back(to_point(from), to_point(to));
    }
    painter_.setPen(QPen(theme_.frame, 0, graph_.unlinked ? Qt::DotLine : Qt::SolidLine));
    painter_.drawLines(lines);
  }

  void paint_edge(const Scene::Edge& edge) {
    const auto curve = scene_.curve(edge);
    const QPainterPath path = path_of(scene_, edge);
    const bool lit = lit_.contains(edge.tensor) && !graph_.unlinked;
    const QColor colour = lit ? theme_.accent : theme_.edge;
    const double width = lit ? 2.2 : 1.2;
    painter_.setPen(QPen(colour, width * options_.zoom < 1 ? 0 : width,
                         graph_.unlinked ? Qt::DotLine : Qt::SolidLine, Qt::FlatCap));
    painter_.setBrush(Qt::NoBrush);
    painter_.drawPath(path);
    if (!edge.ends || options_.zoom < text_zoom || graph_.unlinked) return;

    const QPointF tip = path.currentPosition();
    const QLineF back = QLineF(tip, to_point(curve[curve.size() - 3])).unitVector();
    const QPointF along(back.dx(), back.dy());
    const QPointF across(-back.dy(), back.dx());
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(colour);
    painter_.drawPolygon(
        QPolygonF({tip, tip + (along * 7) + (across * 3.2), tip + (along * 7) - (across * 3.2)}));
  }

  void paint_box(const Scene::Box& box) {
    const Item& item = heatmap_.outline().items[box.item];
    const QRectF rect = to_qt(box.rect);
    const QColor heat = heatmap_.colour(box.item, theme_.is_dark);
    const bool hot = heat.isValid();
    if (options_.zoom < curve_zoom) {
      painter_.fillRect(rect, hot ? heat : theme_.frame);
      return;
    }
    const std::optional<double> bar = heatmap_.bar_of(box.item);
    const double corner = item.tensor ? rect.height() / 2 : radius;
    painter_.setPen(QPen(hot ? heat.darker(128) : theme_.frame, options_.zoom < 1 ? 0 : 1));
    painter_.setBrush(hot ? heat : theme_.plain_fill);
    if (item.tensor) painter_.setBrush(theme_.canvas);
    // Sheets behind a box say that there is more inside.
    int sheets = item.type == Item::Type::module || item.twins > 1 ? 1 : 0;
    if (item.form == Item::Form::stack) sheets = 3;
    for (; sheets > 0; --sheets)
      painter_.drawRoundedRect(rect.translated(2.5 * sheets, 2.5 * sheets), corner, corner);
    painter_.drawRoundedRect(rect, corner, corner);
    if (hot && bar) paint_bar(rect, *bar, ink_on(heat));
    if (heatmap_.unknown(box.item)) hatch(painter_, rect.adjusted(2, 2, -2, -2), theme_.frame);
    if (options_.zoom >= text_zoom)
      paint_words(box, hot ? ink_on(heat) : theme_.ink, hot ? ink_on(heat) : theme_.faint_ink);
    if (options_.zoom >= shape_zoom) paint_notes(box);
  }

  void paint_bar(const QRectF& box, double length, const QColor& ink) {
    QRectF track(box.left() + 22, box.bottom() - 9, box.width() - 22 - padding, 4);
    QColor faint = ink;
    faint.setAlpha(50);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(faint);
    painter_.drawRoundedRect(track, 2, 2);
    track.setWidth(std::max(track.width() * length, 2.0));
    painter_.setBrush(ink);
    painter_.drawRoundedRect(track, 2, 2);
  }

  void paint_words(const Scene::Box& box, const QColor& ink, const QColor& second_ink) {
    const Item& item = heatmap_.outline().items[box.item];
    const QRectF rect = to_qt(box.rect);
    const bool module = item.type == Item::Type::module;
    const double indent = module ? 22 : padding;
    const double room =
        rect.height() - (heatmap_.bar_of(box.item) && !heatmap_.is_closed_stack(box.item) ? 9 : 0);
    const QRectF upper(rect.left() + indent, rect.top() + 3, rect.width() - indent - padding,
                       (room / 2) - 2);
    const QRectF lower = upper.translated(0, upper.height() - 2);
    if (item.tensor) {
      write(upper, Qt::AlignHCenter, qt(item.title), heading_, ink);
      write(lower, Qt::AlignHCenter, heatmap_.subtitle_of(box.item), plain_, second_ink);
      return;
    }
    if (module) paint_toggle(box, ink);
    if (item.small) {
      const QRectF line = rect.adjusted(indent, 0, -padding, 0);
      const bool has_figure =
          heatmap_.colour(box.item, false).isValid() &&
          (is_timed(heatmap_.metric()) || !heatmap_.share_text(box.item).isEmpty());
      const QString difference = heatmap_.has_overlay() ? heatmap_.share_text(box.item) : QString();
      const QString text = difference.isEmpty() ? heatmap_.label(box.item) : difference;
      const double figure =
          has_figure ? write(line, Qt::AlignRight, text, small_, second_ink) + 4 : 0;
      write(line.adjusted(0, 0, -figure, 0), Qt::AlignLeft, heatmap_.title_of(box.item), plain_,
            second_ink, Qt::ElideRight);
      return;
    }
    write(paint_share(box.item, upper, ink), Qt::AlignLeft, heatmap_.title_of(box.item), title_,
          ink, Qt::ElideMiddle);
    write(paint_figure(box.item, lower, second_ink), Qt::AlignLeft, heatmap_.subtitle_of(box.item),
          plain_, second_ink, module ? Qt::ElideRight : Qt::ElideMiddle);
  }

  /// Writes the output's shape where the edge leaves a box, and inputs with no edge above the box.
  void paint_notes(const Scene::Box& box) {
    const Item& item = heatmap_.outline().items[box.item];
    const QRectF rect = to_qt(box.rect);
    const double half = (rect.width() / 2) - 8;
    // In a trace, a module's last node need not write its result.
    if (box.output && !item.tensor && !item.small && item.form <= Item::Form::found &&
        (!graph_.unlinked || (item.node && graph_.tensors[box.output].type.shape))) {
      const QString shape = qt(graph_.tensors[box.output].type.text("×"));
      const double width = std::min(half + 16, small_.metrics.horizontalAdvance(shape) + 1);
      const QRectF area(
          scene_.direction == Direction::down ? rect.center().x() + 8 : rect.right() - width,
          rect.bottom() + (item.node ? 2 : 4), width, 10);
      painter_.setPen(Qt::NoPen);
      painter_.setBrush(theme_.canvas);  // An edge may pass behind the text.
      painter_.drawRoundedRect(area.adjusted(-2, 0, 1, 0), 3, 3);
      write(area, Qt::AlignLeft, shape, small_, theme_.faint_ink);
    }
    if (item.badges.empty()) return;
    QString name = badge_text(graph_, item.badges[0], item.node);
    if (item.badges.size() > 1) name += QString(" +%1").arg(item.badges.size() - 1);
    const bool lit =
        std::ranges::any_of(item.badges, [&](TensorId id) { return lit_.contains(id); });
    pill({rect.left(), rect.top() - 9, std::min(half, small_.metrics.horizontalAdvance(name) + 8.5),
          12},
         name, lit ? theme_.canvas : theme_.accent, lit ? theme_.accent : theme_.canvas);
  }

  QPainter& painter_;
  const Heatmap& heatmap_;
  const PaintOptions& options_;
  const Theme& theme_;
  const Graph& graph_;
  const Scene& scene_;
  Face title_;
  Face heading_;
  Face plain_;
  Face small_;
  std::set<TensorId> lit_;
};

}  // namespace

QPainterPath path_of(const Scene& scene, const Scene::Edge& edge) {
  const auto curve = scene.curve(edge);
  QPainterPath path(to_point(curve[0]));
  for (std::size_t at = 1; at + 2 < curve.size(); at += 3)
    path.cubicTo(to_point(curve[at]), to_point(curve[at + 1]), to_point(curve[at + 2]));
  return path;
}

QRectF toggle_area(const Scene::Box& box) {
  return {box.rect.x, box.rect.y, 24, box.open ? header_height : box.rect.height};
}

QColor colour_of(Mark mark) {
  return std::array{QColor(), QColor(0x8a63d2), QColor(0x18a058), QColor(0xe0383e)}.at(
      static_cast<std::size_t>(mark));
}

void paint_mark(QPainter& painter, const QRectF& rect, Mark mark, double zoom) {
  painter.setPen(QPen(colour_of(mark), std::max(mark == Mark::changed ? 1.2 : 2.4, 1 / zoom),
                      mark == Mark::removed ? Qt::DashLine : Qt::SolidLine));
  painter.setBrush(Qt::NoBrush);
  painter.drawRoundedRect(rect, std::min(radius, rect.height() / 4),
                          std::min(radius, rect.height() / 4));
}

void paint_fused_shape(QPainter& painter, const QPainterPath& shape, const Theme& theme) {
  QColor fill = theme.fused;
  fill.setAlpha(36);
  painter.setPen(QPen(theme.fused, 1.1, Qt::DashLine));
  painter.setBrush(fill);
  painter.drawPath(shape);
}

void hatch(QPainter& painter, const QRectF& rect, const QColor& colour) {
  constexpr int spacing = 7;
  QList<QLineF> lines;
  for (int step = spacing; step < rect.width() + rect.height(); step += spacing) {
    const double x = std::min<double>(step, rect.width());
    const double y = std::min<double>(step, rect.height());
    lines.emplace_back(rect.topLeft() + QPointF(x, step - x),
                       rect.topLeft() + QPointF(step - y, y));
  }
  painter.setPen(QPen(colour, 1));
  painter.drawLines(lines);
}

void paint_scene(QPainter& painter, const Heatmap& heatmap, const PaintOptions& options) {
  painter.save();
  ScenePainter(painter, heatmap, options).paint();
  painter.restore();
}

void paint_overview(QImage& image, const Heatmap& heatmap, const QTransform& to_pixels,
                    const Theme& theme) {
  std::vector<float> hottest(
      static_cast<std::size_t>(image.width()) * static_cast<std::size_t>(image.height()), -1);
  for (const Scene::Box* box :
       heatmap.scene().boxes_in(from_qt(to_pixels.inverted().mapRect(QRectF(image.rect()))))) {
    if (box->open) continue;
    const QRectF exact = to_pixels.mapRect(to_qt(box->rect));
    const QRect pixels =
        QRect(exact.topLeft().toPoint(), exact.size().toSize().expandedTo({2, 1})) & image.rect();
    const auto value = static_cast<float>(std::abs(heatmap.figure(box->item)));
    const QRgb colour =
        value > 0 ? heatmap.colour(box->item, theme.is_dark).rgb() : theme.frame.rgb();
    for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
      auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
      for (int x = pixels.left(); x <= pixels.right(); ++x) {
        float& held = hottest[static_cast<std::size_t>((y * std::int64_t{image.width()}) + x)];
        if (value <= held) continue;
        held = value;
        line[x] = colour;
      }
    }
  }
}

}  // namespace layerheat
