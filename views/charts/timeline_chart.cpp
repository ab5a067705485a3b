#include "views/charts/timeline_chart.h"

#include <cmath>

#include "core/model/graph/names.h"
#include "views/charts/time_chart.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double narrowest_us = 1;

double length_of(std::pair<double, double> interval) { return interval.second - interval.first; }

}  // namespace

void TimelineChart::refresh(bool new_model) {
  if (lacks_profile()) return;
  if (timeline().bars.empty()) {
    lack(Needs::other, say("These times have no timeline. Profile the model, or open a trace from "
                           "torch.profiler or ONNX Runtime."));
    return;
  }
  gaps_ = timeline().idle_gaps();
  headline_ = headline();
  shares_ = heatmap().node_shares();
  if (new_model || from_us_ + span_us_ > timeline().length_us) activate({});
}

void TimelineChart::activate(const Spot& /*spot*/) {
  // The wait for earlier work is no part of the step, and may be far longer.
  from_us_ = timeline().busy_before_us > timeline().length_us / 4 ? timeline().busy_before_us : 0;
  span_us_ = std::max(timeline().length_us - from_us_, narrowest_us);
}

void TimelineChart::zoom(double x, double factor, double shift) {
  const double whole_us = std::max(timeline().length_us, narrowest_us);
  const double share = (x - area_.left()) / area_.width();
  const double fixed_us = from_us_ + (share * span_us_);
  span_us_ = std::clamp(span_us_ / factor, narrowest_us, whole_us);
  from_us_ = std::clamp(fixed_us - ((share + (shift / area_.width())) * span_us_), 0.0,
                        whole_us - span_us_);
}

double TimelineChart::x_of(double time_us) const {
  return area_.left() + ((time_us - from_us_) / span_us_ * area_.width());
}

QRectF TimelineChart::rect_of(const Bar& bar) const {
  const double row = area_.height() / static_cast<double>(timeline().lanes.size());
  const double left = std::max(x_of(bar.start_us), area_.left() - 2);
  const double right = std::min(x_of(bar.start_us + bar.length_us), area_.right() + 2);
  return {left, area_.top() + ((bar.lane + 0.1) * row), std::max(right - left, 1.0), 0.8 * row};
}

QRectF TimelineChart::rect_of(NodeId node) const {
  const Bar* found = nullptr;
  for (const Bar& bar : timeline().bars) {
    if (bar.node == node && (found == nullptr || bar.lane > found->lane)) found = &bar;
  }
  return found != nullptr ? rect_of(*found) : QRectF();
}

QString TimelineChart::label_of(const Bar& bar) const {
  return qt(timeline().labels[static_cast<std::size_t>(bar.label)]);
}

QString TimelineChart::during(Interval gap) const {
  const auto overlap = [&](const Bar& bar) {
    const bool on_host = !timeline().lanes[static_cast<std::size_t>(bar.lane)].on_gpu;
    return on_host ? std::min(gap.second, bar.start_us + bar.length_us) -
                         std::max(gap.first, bar.start_us)
                   : 0;
  };
  double covered_us = 0;
  for (const Bar& bar : timeline().bars) covered_us += std::max(overlap(bar), 0.0);
  const Bar& longest = *std::ranges::max_element(timeline().bars, {}, overlap);
  if (2 * overlap(longest) > length_of(gap))
    return tr("while the host is in %1").arg(label_of(longest));
  return 2 * covered_us > length_of(gap) ? tr("while the host runs CPU operators")
                                         : tr("while the CPU runs no PyTorch operator");
}

QString TimelineChart::headline() const {
  const Imported* trace = view().timings->recording.imported();
  QString text =
      trace != nullptr ? tr("Step %1.").arg(trace->step.value_or(1)) : tr("One profiled run.");
  if (gaps_.empty()) return text;
  double idle_us = 0;
  for (const Interval& gap : gaps_) idle_us += length_of(gap);
  const Interval longest = std::ranges::max(gaps_, {}, length_of);
  return text + ' ' +
         tr("The GPU idles for %1, in %2 gaps. The longest is %3, %4.")
             .arg(cell_text(idle_us, Unit::time), cell_text(std::ssize(gaps_), Unit::plain),
                  cell_text(length_of(longest), Unit::time), during(longest));
}

std::set<NodeId> TimelineChart::follow_selection() {
  std::set<NodeId> marked;
  for (const NodeId id : selected_nodes()) {
    const NodeId lead = view().timings->nodes[id].fused_into;
    marked.insert({id, lead ? lead : id});
  }
  if (std::exchange(followed_, selection()) == selection()) return marked;
  auto own = timeline().bars |
             std::views::filter([&](const Bar& bar) { return marked.contains(bar.node); });
  const auto in_view = [&](const Bar& bar) {
    return bar.start_us + bar.length_us >= from_us_ && bar.start_us <= from_us_ + span_us_;
  };
  // Scroll to the last lane's bar: GPU lanes come last, and a kernel says more than its launch.
  if (!own.empty() && std::ranges::none_of(own, in_view))
    zoom(area_.left(), 1,
         area_.center().x() - x_of(std::ranges::max(own, {}, &Bar::lane).start_us));
  return marked;
}

void TimelineChart::paint_axis(QPainter& painter, const Theme& theme) const {
  const QFontMetricsF metrics(painter.font());

  const double wanted_us = span_us_ * 9 * metrics.height() / area_.width();
  double tick_us = std::pow(10.0, std::floor(std::log10(wanted_us)));
  for (const double factor : {2.0, 2.5, 2.0}) tick_us *= 1.5 * tick_us < wanted_us ? factor : 1;
  const bool in_ms = from_us_ + span_us_ >= 2000;
  const double unit_us = in_ms ? 1000 : 1;
  const int digits = std::max(0, static_cast<int>(std::ceil(std::log10(unit_us / tick_us) - 1e-9)));
  const double first = std::ceil(from_us_ / tick_us);
  for (int tick = 0; tick * tick_us <= span_us_; ++tick) {
    const double time_us = (first + tick) * tick_us;
    const double x = x_of(time_us);
    const QString text = QString::number(time_us / unit_us, 'f', digits) + (in_ms ? " ms" : " µs");
    if (x + metrics.horizontalAdvance(text) > area_.right()) break;
    painter.setPen(theme.frame);
    painter.drawLine(QLineF(x, area_.bottom(), x, area_.bottom() + metrics.height()));
    painter.setPen(theme.faint_ink);
    painter.drawText(QPointF(x + 3, area_.bottom() + metrics.ascent() + 1), text);
  }
}

QColor TimelineChart::fill_of(const Bar& bar, const Theme& theme) const {
  if (!timeline().lanes[static_cast<std::size_t>(bar.lane)].on_gpu && !gaps_.empty())
    return theme.edge;

  // The palest colours of the scale would not show against the canvas.
  if (bar.node) return heatmap().colour_at(std::max(shares_[bar.node], 0.12), theme.is_dark);
  return colour_of_part(gaps_.empty() ? TimeKind::nodes : TimeKind::copy);
}

void TimelineChart::paint_bars(QPainter& painter, const Theme& theme,
                               const std::set<NodeId>& marked) const {
  const QFontMetricsF metrics(painter.font());
  for (const bool chosen : {false, true}) {
    std::vector<double> painted_until(timeline().lanes.size());
    for (const Bar& bar : timeline().bars) {
      if (bar.start_us > from_us_ + span_us_) break;
      if (bar.start_us + bar.length_us < from_us_ || marked.contains(bar.node) != chosen) continue;
      QRectF box = rect_of(bar);
      double& until = painted_until[static_cast<std::size_t>(bar.lane)];
      if (box.width() <= 1 && box.left() < until) continue;
      until = box.right();
      if (box.width() > 3) box.adjust(0, 0, -1, 0);
      if (chosen) box.setWidth(std::max(box.width(), 2.0));
      const QColor fill = chosen ? theme.accent : fill_of(bar, theme);
      painter.fillRect(box, fill);
      if (box.width() < 3 * metrics.height() || box.height() < 0.9 * metrics.height()) continue;
      painter.setPen(ink_on(fill));
      painter.drawText(box.adjusted(3, 0, -2, 0), Qt::AlignVCenter,
                       metrics.elidedText(qt(shown_operator(label_of(bar).toStdString())),
                                          Qt::ElideRight, box.width() - 5));
    }
  }
}

void TimelineChart::draw(QPainter& painter, const Theme& theme) {
  constexpr double margin = 8;
  const QFontMetricsF metrics(painter.font());
  const auto lanes = static_cast<double>(timeline().lanes.size());
  QStringList names;
  double widest = 0;
  for (const StepTimeline::Lane& lane : timeline().lanes) {
    names << (lane.on_gpu ? tr("GPU stream %1") : tr("Host thread %1")).arg(qt(lane.name));
    widest = std::max(widest, metrics.horizontalAdvance(names.back()));
  }
  const double left = std::min(widest, width() / 4) + (2 * margin);
  const double top = metrics.height() + margin;
  area_ = {left, top, width() - left - margin,
           std::min(height() - top - metrics.height() - 4, lanes * (on_screen() ? 36 : 120))};
  const std::set<NodeId> marked = follow_selection();

  const QString key = gaps_.empty() ? QString() : term("idle");
  const double key_width = gaps_.empty() ? 0 : metrics.horizontalAdvance(key) + 30;
  painter.setPen(theme.ink);
  painter.drawText(
      QRectF(margin, 0, width(), top), Qt::AlignVCenter,
      metrics.elidedText(headline_, Qt::ElideRight, width() - key_width - (2 * margin)));
  QColor idle = colour_of_part(TimeKind::idle);
  idle.setAlpha(theme.is_dark ? 70 : 130);
  painter.setPen(theme.faint_ink);
  if (!gaps_.empty())
    painter.fillRect(QRectF(area_.right() - key_width + 8, (top / 2) - 5, 16, 10), idle);
  painter.drawText(QRectF(0, 0, area_.right(), top), Qt::AlignVCenter | Qt::AlignRight, key);
  const double row = area_.height() / lanes;
  for (int lane = 0; lane < names.size() && row >= 0.8 * metrics.height(); ++lane)
    painter.drawText(QRectF(margin, top + (lane * row), left, row),
                     Qt::AlignVCenter | Qt::TextDontClip,
                     metrics.elidedText(names[lane], Qt::ElideRight, left - margin));
  paint_axis(painter, theme);

  painter.setClipRect(area_, Qt::IntersectClip);
  painter.setRenderHint(QPainter::Antialiasing, false);

  const auto threads =
      static_cast<double>(std::ranges::count(timeline().lanes, false, &StepTimeline::Lane::on_gpu));
  for (const auto& [start_us, end_us] : gaps_) {
    const double from = std::max(x_of(start_us), area_.left());
    const double to = std::min(x_of(end_us), area_.right());
    if (to - from >= 0.5)
      painter.fillRect(QRectF(QPointF(from, top + (threads * row)), QPointF(to, area_.bottom())),
                       idle);
  }
  paint_bars(painter, theme, marked);
}

Chart::Spot TimelineChart::spot_at(QPointF point) const {
  if (!area_.contains(point))
    return {selection(),
            headline_ + '\n' +
                tr("Scroll to zoom, drag to move, and double-click for the whole step.")};
  for (const double reach : {0.0, 2.0}) {
    for (const Bar& bar : timeline().bars | std::views::reverse) {
      if (bar.start_us > from_us_ + span_us_ || bar.start_us + bar.length_us < from_us_ ||
          !rect_of(bar).adjusted(-reach, -2, reach, 2).contains(point))
        continue;
      const QString text = label_of(bar) + ": " + cell_text(bar.length_us, Unit::time);
      return {bar.node ? Selection{.node = bar.node} : selection(),
              bar.node ? qt(analysis().graph.nodes[bar.node].name) + '\n' + text : text};
    }
  }
  const auto gap = std::ranges::find_if(gaps_, [&](const Interval& each) {
    return x_of(each.first) <= point.x() && point.x() <= x_of(each.second);
  });
  if (gap == gaps_.end()) return {selection()};
  return {
      selection(),
      tr("The GPU idles for %1, %2.").arg(cell_text(length_of(*gap), Unit::time), during(*gap))};
}

}  // namespace layerheat
