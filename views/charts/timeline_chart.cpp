#include "views/charts/timeline_chart.h"

#include <cmath>

#include "core/model/graph/names.h"
#include "views/charts/time_chart.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double narrowest_us = 1;
constexpr double timeline_margin = 8;

}  // namespace

void TimelineChart::refresh(bool new_model) {
  if (lacks_profile()) return;
  if (timeline().bars.empty()) {
    lack(Needs::other, say("These times have no timeline. Profile the model, or open a trace from "
                           "torch.profiler or ONNX Runtime."));
    return;
  }
  on_gpu_ = std::ranges::any_of(timeline().lanes, &StepTimeline::Lane::on_gpu);
  listed_ = notable_gaps(view());
  idle_ = idle_periods(view());
  spans_.clear();
  row_names_.clear();
  for (const bool python : {true, false}) {
    std::vector<NamedSpan> spans = spans_of(view(), python);
    if (spans.empty()) continue;
    spans_.push_back(std::move(spans));
    row_names_ << (python ? "Python" : tr("Modules"));
  }
  for (const StepTimeline::Lane& lane : timeline().lanes)
    row_names_ << (lane.on_gpu ? tr("GPU stream %1") : tr("Host thread %1")).arg(qt(lane.name));
  if (!idle_.empty()) row_names_ << (on_gpu_ ? tr("GPU idle") : tr("Pauses"));
  headline_ = for_window(timeline_headline(view()));
  shares_ = heatmap().node_shares();
  if (new_model || scale_.from_us + scale_.span_us > timeline().length_us || marked_gap_ >= listed_)
    activate({});
}

void TimelineChart::activate(const Spot& /*spot*/) {
  marked_gap_.reset();
  // The wait for earlier work is no part of the step, and may be far longer.
  scale_.from_us =
      timeline().busy_before_us > timeline().length_us / 4 ? timeline().busy_before_us : 0;
  scale_.span_us = std::max(timeline().length_us - scale_.from_us, narrowest_us);
}

void TimelineChart::zoom(double x, double factor, double shift) {
  const double whole_us = std::max(timeline().length_us, narrowest_us);
  const double share = std::clamp((x - scale_.area.left()) / scale_.area.width(), 0.0, 1.0);
  const double fixed_us = scale_.from_us + (share * scale_.span_us);
  scale_.span_us = std::clamp(scale_.span_us / factor, narrowest_us, whole_us);
  scale_.from_us = std::clamp(fixed_us - ((share + (shift / scale_.area.width())) * scale_.span_us),
                              0.0, whole_us - scale_.span_us);
}

void TimelineChart::show_gap(std::size_t gap) {
  if (needs() != Needs::nothing || gap >= listed_) return;
  const StepTimeline::Gap& own = timeline().longest_gaps[gap];
  const double whole_us = std::max(timeline().length_us, narrowest_us);
  marked_gap_ = gap;
  scale_.span_us = std::clamp(1.5 * own.length_us, narrowest_us, whole_us);
  scale_.from_us = std::clamp(own.start_us - (own.length_us / 4), 0.0, whole_us - scale_.span_us);
}

void TimelineChart::press(QPointF point) {
  for (std::size_t gap = 0; gap < listed_; ++gap) {
    if (line_of(gap).contains(point)) show_gap(gap);
  }
}

bool TimelineChart::is_in_view(const Bar& bar) const {
  return bar.start_us + bar.length_us >= scale_.from_us &&
         bar.start_us <= scale_.from_us + scale_.span_us;
}

QRectF TimelineChart::row_rect(int row) const {
  const double height = scale_.area.height() / static_cast<double>(row_names_.size());
  return {scale_.area.left(), scale_.area.top() + ((row + 0.06) * height), scale_.area.width(),
          0.88 * height};
}

QRectF TimelineChart::rect_of(const Bar& bar) const {
  const QRectF row = lane_rect(bar.lane);
  const double left = std::max(scale_.x_of(bar.start_us), row.left() - 2);
  const double right = std::min(scale_.x_of(bar.start_us + bar.length_us), row.right() + 2);
  return {left, row.top(), std::max(right - left, 1.0), row.height()};
}

QRectF TimelineChart::rect_of(NodeId node) const {
  const Bar* found = nullptr;
  for (const Bar& bar : timeline().bars) {
    if (bar.node == node && (found == nullptr || bar.lane > found->lane)) found = &bar;
  }
  return found != nullptr ? rect_of(*found) : QRectF();
}

QRectF TimelineChart::line_of(std::size_t gap) const {
  const QRectF line(list_.left(), list_.top() + (static_cast<double>(gap + 1) * line_height_),
                    list_.width(), line_height_);
  return gap < listed_ && !list_.isEmpty() && line.bottom() <= list_.bottom() ? line : QRectF();
}

QString TimelineChart::label_of(const Bar& bar) const {
  return qt(timeline().labels[static_cast<std::size_t>(bar.label)]);
}

QString TimelineChart::gap_text(std::size_t gap) const {
  return for_window(gap_words(view(), timeline().longest_gaps[gap]));
}

void TimelineChart::follow_selection() {
  marked_.clear();
  for (const NodeId id : selected_nodes()) {
    const NodeId lead = view().timings->nodes[id].fused_into;
    marked_.insert({id, lead ? lead : id});
  }
  if (std::exchange(followed_, selection()) == selection()) return;
  auto own = timeline().bars |
             std::views::filter([&](const Bar& bar) { return marked_.contains(bar.node); });
  // Scroll to the last lane's bar: GPU lanes come last, and a kernel says more than its launch.
  if (!own.empty() && std::ranges::none_of(own, [this](const Bar& bar) { return is_in_view(bar); }))
    zoom(scale_.area.left(), 1,
         scale_.area.center().x() - scale_.x_of(std::ranges::max(own, {}, &Bar::lane).start_us));
}

void TimelineChart::paint_axis(QPainter& painter, const Theme& theme) const {
  const QFontMetricsF metrics(painter.font());

  const double wanted_us = scale_.span_us * 9 * metrics.height() / scale_.area.width();
  double tick_us = std::pow(10.0, std::floor(std::log10(wanted_us)));
  for (const double factor : {2.0, 2.5, 2.0}) tick_us *= 1.5 * tick_us < wanted_us ? factor : 1;
  const bool in_ms = scale_.from_us + scale_.span_us >= 2000;
  const double unit_us = in_ms ? 1000 : 1;
  const int digits = std::max(0, static_cast<int>(std::ceil(std::log10(unit_us / tick_us) - 1e-9)));
  const double first = std::ceil(scale_.from_us / tick_us);
  for (int tick = 0; tick * tick_us <= scale_.span_us; ++tick) {
    const double time_us = (first + tick) * tick_us;
    const double x = scale_.x_of(time_us);
    const QString text =
        local_number(QString::number(time_us / unit_us, 'f', digits)) + (in_ms ? " ms" : " µs");
    if (x + metrics.horizontalAdvance(text) > scale_.area.right()) break;
    painter.setPen(theme.frame);
    painter.drawLine(QLineF(x, scale_.area.bottom(), x, scale_.area.bottom() + metrics.height()));
    painter.setPen(theme.faint_ink);
    painter.drawText(QPointF(x + 3, scale_.area.bottom() + metrics.ascent() + 1), text);
  }
}

QColor TimelineChart::fill_of(const Bar& bar, const Theme& theme) const {
  if (on_gpu_ && !is_on_gpu(bar)) return theme.edge;
  // The palest colours of the scale would not show against the canvas.
  if (bar.node) return heatmap().colour_at(std::max(shares_[bar.node], 0.12), theme.is_dark);
  return colour_of_part(on_gpu_ ? TimeKind::copy : TimeKind::nodes);
}

void TimelineChart::paint_lanes(QPainter& painter, const Theme& theme) const {
  std::vector<RowPainter> lanes;
  lanes.reserve(timeline().lanes.size());
  for (std::int32_t lane = 0; lane < std::ssize(timeline().lanes); ++lane)
    lanes.emplace_back(painter, scale_, lane_rect(lane));
  std::vector<const Bar*> chosen;
  for (const Bar& bar : timeline().bars) {
    if (!is_in_view(bar)) continue;
    const bool is_marked = marked_.contains(bar.node);
    if (is_marked) chosen.push_back(&bar);
    lanes[static_cast<std::size_t>(bar.lane)].add(
        bar.start_us, bar.length_us, is_marked ? theme.accent : fill_of(bar, theme),
        [&] { return qt(shown_operator(timeline().labels[static_cast<std::size_t>(bar.label)])); });
  }
  for (RowPainter& lane : lanes) lane.finish();
  // A selected bar may be too narrow to see, so it also gets a mark on the lane's edge.
  for (const Bar* bar : chosen) {
    const QRectF box = rect_of(*bar);
    painter.fillRect(QRectF(box.left(), box.top() - 1, std::max(box.width(), 3.0), 3),
                     theme.accent);
  }
}

void TimelineChart::paint_idle(QPainter& painter, const Theme& theme) const {
  if (idle_.empty()) return;
  const QRectF row = row_rect(static_cast<int>(row_names_.size()) - 1);
  const QColor fill = colour_of_part(TimeKind::idle);
  RowPainter idle(painter, scale_, row);
  for (const auto& [start_us, end_us] : idle_) idle.add(start_us, end_us - start_us, fill);
  idle.finish();
  const QFontMetricsF metrics(painter.font());
  for (std::size_t gap = 0; gap < listed_; ++gap) {
    const StepTimeline::Gap& own = timeline().longest_gaps[gap];
    const double left = std::max(scale_.x_of(own.start_us), row.left());
    const QRectF box(left, row.top(),
                     std::min(scale_.x_of(own.start_us + own.length_us), row.right()) - left,
                     row.height());
    if (box.width() <= 0) continue;
    painter.setPen(ink_on(fill));
    if (box.width() > 1.5 * metrics.height() && row.height() >= 0.8 * metrics.height())
      painter.drawText(box.adjusted(3, 0, 0, 0), Qt::AlignVCenter | Qt::TextDontClip,
                       metrics.elidedText(QString("%1. %2").arg(gap + 1).arg(gap_text(gap)),
                                          Qt::ElideRight, box.width() - 5));
    if (gap != marked_gap_) continue;
    painter.setPen(QPen(theme.accent, 2));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(
        QRectF(box.left(), scale_.area.top() + 1, box.width(), scale_.area.height() - 2));
  }
}

std::vector<QLineF> TimelineChart::arrows() const {
  constexpr std::size_t most_arrows = 24;
  const StepTimeline::Gap* gap = marked_gap_ ? &timeline().longest_gaps[*marked_gap_] : nullptr;
  std::vector<QLineF> all;
  std::vector<QLineF> chosen;
  for (const Bar& bar : timeline().bars) {
    if (bar.launch_lane < 0 || !is_in_view(bar)) continue;
    const QLineF line(scale_.x_of(bar.launch_us), lane_rect(bar.launch_lane).center().y(),
                      scale_.x_of(bar.start_us), lane_rect(bar.lane).top());
    if (all.size() <= most_arrows) all.push_back(line);
    const bool ends_gap =
        gap != nullptr && std::abs(gap->start_us + gap->length_us - bar.start_us) < 1e-3;
    if (chosen.size() < most_arrows && (ends_gap || marked_.contains(bar.node)))
      chosen.push_back(line);
  }
  return chosen.empty() && all.size() <= most_arrows ? all : chosen;
}

void TimelineChart::paint_arrows(QPainter& painter, const Theme& theme) const {
  painter.setPen(QPen(theme.ink, 1));
  for (const QLineF& line : arrows()) {
    painter.drawLine(line);
    for (const double turn : {155.0, -155.0})
      painter.drawLine(QLineF::fromPolar(6, line.angle() + turn).translated(line.p2()));
  }
}

void TimelineChart::paint_list(QPainter& painter, const Theme& theme) const {
  if (list_.isEmpty()) return;
  const QFontMetricsF metrics(painter.font());
  painter.setPen(theme.faint_ink);
  painter.drawText(QRectF(list_.topLeft(), QSizeF(list_.width(), line_height_)), Qt::AlignVCenter,
                   tr("Longest gaps"));
  const double figures = metrics.horizontalAdvance("00.  0.00 ms  ");
  for (std::size_t gap = 0; !line_of(gap).isNull(); ++gap) {
    const QRectF line = line_of(gap);
    painter.setPen(gap == marked_gap_ ? theme.accent : theme.ink);
    painter.drawText(line, Qt::AlignVCenter,
                     QString("%1.  %2").arg(gap + 1).arg(
                         cell_text(timeline().longest_gaps[gap].length_us, Unit::time)));
    painter.drawText(line.adjusted(figures, 0, 0, 0), Qt::AlignVCenter,
                     metrics.elidedText(gap_text(gap), Qt::ElideRight, line.width() - figures));
  }
}

void TimelineChart::lay_out(const QFontMetricsF& metrics) {
  double widest = 0;
  for (const QString& name : std::as_const(row_names_))
    widest = std::max(widest, metrics.horizontalAdvance(name));
  const double left = std::round(std::min(widest, width() / 4) + (2 * timeline_margin));
  const double top = metrics.height() + timeline_margin;
  line_height_ = metrics.height() + 3;
  // On screen the list stands beside the rows, and on a slide under them.
  const double list_width = listed_ > 0 && on_screen() ? width() * 0.28 : 0;
  const double list_height =
      listed_ > 0 && !on_screen()
          ? (line_height_ * static_cast<double>(std::min<std::size_t>(listed_, 5) + 1)) + 1
          : 0;
  scale_.area = {left, top, std::round(width() - left - timeline_margin - list_width),
                 std::min(height() - top - metrics.height() - 4 - list_height,
                          static_cast<double>(row_names_.size()) * (on_screen() ? 36 : 120))};
  list_ = on_screen() ? QRectF(scale_.area.right() + timeline_margin, 2,
                               list_width - timeline_margin, height() - 2)
                      : QRectF(left, scale_.area.bottom() + metrics.height() + 4,
                               scale_.area.width(), list_height);
}

void TimelineChart::draw(QPainter& painter, const Theme& theme) {
  const QFontMetricsF metrics(painter.font());
  lay_out(metrics);
  follow_selection();
  painter.setPen(theme.ink);
  painter.drawText(
      QRectF(timeline_margin, 0, width(), scale_.area.top()), Qt::AlignVCenter,
      metrics.elidedText(headline_, Qt::ElideRight, scale_.area.right() - timeline_margin));
  painter.setPen(theme.faint_ink);
  for (int row = 0; row < row_names_.size() && row_rect(row).height() >= 0.7 * metrics.height();
       ++row)
    painter.drawText(
        QRectF(timeline_margin, row_rect(row).top(), scale_.area.left(), row_rect(row).height()),
        Qt::AlignVCenter | Qt::TextDontClip,
        metrics.elidedText(row_names_[row], Qt::ElideRight, scale_.area.left() - timeline_margin));
  paint_axis(painter, theme);
  paint_list(painter, theme);
  painter.setClipRect(scale_.area, Qt::IntersectClip);
  for (int row = 0; const std::vector<NamedSpan>& spans : spans_)
    paint_spans(painter, scale_, row_rect(row++), spans,
                theme.is_dark ? theme.frame : theme.frame.lighter(114));
  paint_lanes(painter, theme);
  paint_idle(painter, theme);
  paint_arrows(painter, theme);
}

QString TimelineChart::idle_tip(double time_us) const {
  const auto period = std::ranges::find_if(
      idle_, [&](const auto& each) { return each.first <= time_us && time_us <= each.second; });
  if (period == idle_.end()) return {};
  QString tip = (on_gpu_ ? tr("The GPU idles for %1.") : tr("No operator runs for %1."))
                    .arg(cell_text(period->second - period->first, Unit::time));
  for (std::size_t gap = 0; const StepTimeline::Gap& own : timeline().longest_gaps) {
    if (own.start_us <= time_us && time_us <= own.start_us + own.length_us)
      tip += '\n' + gap_text(gap);
    ++gap;
  }
  return tip;
}

Chart::Spot TimelineChart::spot_at(QPointF point) const {
  constexpr qsizetype most_calls = 12;
  for (std::size_t gap = 0; gap < listed_; ++gap) {
    if (line_of(gap).contains(point)) return {selection(), gap_text(gap)};
  }
  if (!scale_.area.contains(point))
    return {selection(),
            headline_ + '\n' +
                tr("Scroll to zoom, drag to move, and double-click for the whole step.")};
  const double time_us = scale_.time_at(point.x());
  for (int row = 0; row < span_rows(); ++row) {
    if (!row_rect(row).contains(point)) continue;
    QStringList calls;
    for (const NamedSpan& span : spans_[static_cast<std::size_t>(row)]) {
      if (span.start_us <= time_us && time_us <= span.start_us + span.length_us)
        calls << qt(span.name) + ": " + cell_text(span.length_us, Unit::time);
    }
    return {selection(), calls.last(std::min(calls.size(), most_calls)).join('\n')};
  }
  for (const double reach : {0.0, 2.0}) {
    for (const Bar& bar : timeline().bars | std::views::reverse) {
      if (!is_in_view(bar) || !rect_of(bar).adjusted(-reach, -1, reach, 1).contains(point))
        continue;
      const QString text = label_of(bar) + ": " + cell_text(bar.length_us, Unit::time);
      return {bar.node ? Selection{.node = bar.node} : selection(),
              bar.node ? qt(analysis().graph.nodes[bar.node].name) + '\n' + text : text};
    }
  }
  return {selection(), idle_tip(time_us)};
}

}  // namespace layerheat
