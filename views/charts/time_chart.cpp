#include "views/charts/time_chart.h"

#include "core/insight/findings/run_parts.h"
#include "views/style/wording.h"

namespace layerheat {

/// Okabe and Ito's colours, which stay apart for the colour-blind.
QColor colour_of_part(TimeKind kind) {
  if (kind == TimeKind::compute) return {0xd55e00};
  if (kind == TimeKind::memory) return {0x2b8fd0};
  if (kind == TimeKind::launch) return {0x8a93a3};
  if (kind == TimeKind::idle) return {0xb9c4d6};
  if (kind == TimeKind::between_nodes) return {0xe69f00};
  if (kind == TimeKind::layout || kind == TimeKind::cast || kind == TimeKind::copy)
    return {0x009e73};
  if (kind == TimeKind::cpu_fallback || kind == TimeKind::communication) return {0xcc79a7};
  return {kind == TimeKind::profiler ? 0xd5d9e0U : 0x5b6472U};
}

void TimeChart::refresh(bool /*new_model*/) {
  bars_.clear();
  if (lacks_profile()) return;
  parts_ = parts_by_bound(*view().timings);
  std::erase_if(parts_, [](const TimePart& part) { return part.latency_us <= 0; });
}

QString TimeChart::name_of(const TimePart& part) {
  if (part.kind == TimeKind::unknown) return tr("nodes of unknown cost");
  const bool is_bound = part.kind == TimeKind::compute || part.kind == TimeKind::memory ||
                        part.kind == TimeKind::launch;
  return is_bound ? tr("%1-bound nodes").arg(term(layerheat::name_of(part.kind)))
                  : term(layerheat::name_of(part.kind));
}

void TimeChart::draw(QPainter& painter, const Theme& theme) {
  constexpr double margin = 10;
  const QFontMetricsF metrics(painter.font());
  const Timings& profile = *view().timings;
  double whole_us = 0;
  for (const TimePart& part : parts_) whole_us += part.latency_us;
  const Gap gap(profile);
  // Each share is relative to the whole time minus the profiler's overhead, as on the
  // bottleneck's card.
  const auto share_of = [&](const TimePart& part) {
    return part.kind == TimeKind::profiler
               ? QString()
               : QString("%1%").arg(100 * part.latency_us / (whole_us - gap.profiler_us), 0, 'f',
                                    0);
  };
  const double scale = (width() - (2 * margin)) /
                       std::max({whole_us, on_screen() ? 0 : profile.latency.median, 1e-9});
  const double thickness = on_screen() ? 18 : 64;
  const double top = on_screen() ? 0 : 2 * metrics.height();
  bars_.clear();
  for (double left = margin; const TimePart& part : parts_) {
    const QRectF& bar = bars_.emplace_back(left, top, part.latency_us * scale, thickness);
    left = bar.right();
    const QColor fill = colour_of_part(part.kind);
    painter.fillRect(bar, fill);
    painter.fillRect(QRectF(bar.right() - 1, top, 1, thickness), theme.canvas);
    const QString share = share_of(part);
    const QString brief = term(layerheat::name_of(part.kind)) + ' ' + share;
    const auto fits = [&](const QString& text) {
      return metrics.horizontalAdvance(text) + 6 <= bar.width();
    };
    painter.setPen(ink_on(fill));
    const QString word = term(layerheat::name_of(part.kind));
    if (fits(word)) painter.drawText(bar, Qt::AlignCenter, fits(brief) ? brief : word);
  }
  if (on_screen()) return;
  const QRectF plain(margin, top + thickness + 3, profile.latency.median * scale, 6);
  painter.fillRect(plain, theme.ink);
  painter.setPen(theme.faint_ink);
  const QRectF below(margin, plain.bottom() + 3, width() - (2 * margin), 3 * metrics.height());
  painter.drawText(below, Qt::TextWordWrap, for_window(gap.words()));

  QPointF at = below.bottomLeft();
  for (const TimePart& part : parts_) {
    painter.fillRect(QRectF(at, QSizeF(14, 14)), colour_of_part(part.kind));
    painter.setPen(theme.ink);
    painter.drawText(at + QPointF(24, 12), name_of(part));
    painter.drawText(QRectF(at.x(), at.y() - 2, 340, metrics.height()), Qt::AlignRight,
                     cell_text(part.latency_us, Unit::time));
    painter.drawText(QRectF(at.x(), at.y() - 2, 410, metrics.height()), Qt::AlignRight,
                     share_of(part));
    at.ry() += 1.4 * metrics.height();
  }
}

Chart::Spot TimeChart::spot_at(QPointF point) const {
  for (const auto [bar, part] : std::views::zip(bars_, parts_)) {
    if (bar.contains(point))
      return {selection(), name_of(part) + ": " + cell_text(part.latency_us, Unit::time)};
  }
  return {selection(), for_window(Gap(*view().timings).words()).replace(". ", ".\n")};
}

}  // namespace layerheat
