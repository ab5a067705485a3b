#include "views/charts/roofline_chart.h"

#include <cmath>

#include "core/base/text.h"
#include "views/charts/time_chart.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QColor colour_of(Bound bound) { return colour_of_part(time_kind_of(bound)); }

}  // namespace

void RooflineChart::refresh(bool /*new_model*/) {
  constexpr std::size_t most_dots = 2000;
  dots_.clear();
  if (lacks_profile()) return;
  const Timings& profile = *view().timings;
  for (const NodeId id :
       costliest(view(), Metric::latency, analysis().graph.all_nodes(), most_dots)) {
    const NodeTiming& timing = profile.nodes[id];
    if (timing.roofline && timing.work.flops > 0 && *timing.work.bytes > 0)
      dots_.push_back({id, *timing.work.flops / *timing.work.bytes,
                       *timing.per_second(&Work::flops), timing.latency->median,
                       timing.roofline->bound});
  }
  if (dots_.empty())
    lack(Needs::other,
         say("No node has both a time and known FLOPs, or the device's peak speed is unknown."));
}

void RooflineChart::paint_key(QPainter& painter, const Theme& theme) const {
  const QFontMetricsF metrics(painter.font());
  double widest = 0;
  for (const Bound bound : {Bound::compute, Bound::memory, Bound::launch})
    widest = std::max(widest, metrics.horizontalAdvance(term(name_of(bound))));
  QPointF at = plot_.area().bottomRight() - QPointF(widest + 18, (3 * metrics.height()) - 2);
  for (const Bound bound : {Bound::compute, Bound::memory, Bound::launch}) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour_of(bound));
    painter.drawEllipse(at, 4, 4);
    painter.setPen(theme.faint_ink);
    painter.drawText(at + QPointF(9, metrics.capHeight() / 2), term(name_of(bound)));
    at.ry() += metrics.height();
  }
}

void RooflineChart::draw(QPainter& painter, const Theme& theme) {
  const Limits& limits = *view().timings->recording.limits;
  const auto [lowest, highest] = std::ranges::minmax(limits.peaks | std::views::values);
  const double ridge = highest / limits.bytes_per_second;
  const auto [left, right] = std::ranges::minmax(dots_ | std::views::transform(&Dot::intensity));
  const auto [low, high] = std::ranges::minmax(dots_ | std::views::transform(&Dot::rate));
  const Axis x{std::min(left, lowest / limits.bytes_per_second) / 2, std::max(right, ridge) * 3,
               true, [](double value) { return local_number(QString::number(value)); },
               tr("FLOPs per byte")};
  const Axis y{
      std::min(low, x.least * limits.bytes_per_second) / 2, std::max(high, highest) * 2.5, true,
      [](double value) { return local_number(qt(si_text(value))); },
      (view().timings->recording.has_published_limits()
           ? tr("FLOP/s, under the vendor's published peaks of %1 and %2. A dot's area is "
                "its time.")
           : tr("FLOP/s, under the device's peaks of %1 and %2. A dot's area is its time."))
          .arg(cell_text(highest, Unit::flops_rate),
               cell_text(limits.bytes_per_second, Unit::bytes_rate))};
  plot_ = {rect(), x, y, QFontMetricsF(painter.font())};
  plot_.paint(painter, theme);
  // One roof for each number format. Names of roofs that lie close together go side by side.
  const QFontMetricsF metrics(painter.font());
  QRegion named;
  for (const auto& [arithmetic, peak] : limits.peaks) {
    painter.setPen(QPen(theme.ink, 1.5));
    const QPointF end = plot_.at(x.most, peak);
    painter.drawPolyline(QPolygonF({plot_.at(x.least, x.least * limits.bytes_per_second),
                                    plot_.at(peak / limits.bytes_per_second, peak), end}));
    const QString name = qt(name_of(arithmetic));
    QRectF box(0, 0, metrics.horizontalAdvance(name) + 8, metrics.height());
    for (box.moveBottomRight(end); named.intersects(box.toRect());) box.translate(-8, 0);
    named += box.toRect();
    painter.setPen(theme.faint_ink);
    painter.drawText(box, Qt::AlignCenter, name);
  }
  paint_key(painter, theme);

  std::set<NodeId> marked;
  for (const NodeId id : selected_nodes())
    marked.insert(view().timings->nodes[id].fused_into ? view().timings->nodes[id].fused_into : id);
  for (const bool chosen : {false, true}) {
    for (const Dot& dot : dots_) {
      if (marked.contains(dot.node) != chosen) continue;
      QColor fill = colour_of(dot.bound);
      fill.setAlpha(chosen ? 255 : 150);
      const double size = std::max(2.0, 8 * std::sqrt(dot.time_us / dots_[0].time_us));
      painter.setPen(chosen ? QPen(theme.ink, 2) : QPen(theme.canvas, 0.5));
      painter.setBrush(fill);
      painter.drawEllipse(plot_.at(dot.intensity, dot.rate), size, size);
    }
  }
}

QPointF RooflineChart::point_of(NodeId node) const {
  const auto found = std::ranges::find(dots_, node, &Dot::node);
  return found == dots_.end() ? QPointF() : plot_.at(found->intensity, found->rate);
}

Chart::Spot RooflineChart::spot_at(QPointF point) const {
  const auto distance = [&](const Dot& dot) {
    return QLineF(point, plot_.at(dot.intensity, dot.rate)).length();
  };
  const auto nearest = std::ranges::min_element(dots_, {}, distance);
  if (nearest == dots_.end() || distance(*nearest) > 10) return {};
  const RooflinePoint& roofline = *view().timings->nodes[nearest->node].roofline;
  return {{.node = nearest->node},
          qt(analysis().graph.nodes[nearest->node].name) + '\n' +
              tr("%1, at %2 efficiency (%3)")
                  .arg(cell_text(nearest->time_us, Unit::time),
                       cell_text(roofline.efficiency, Unit::share), term(name_of(roofline.bound)))};
}

}  // namespace layerheat
