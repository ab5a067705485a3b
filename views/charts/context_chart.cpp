#include "views/charts/context_chart.h"

#include <cmath>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/insight/fit/fit.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QString tokens_text(double tokens) {
  return tokens >= 1024 && std::fmod(tokens, 1024) == 0
             ? QString("%1k").arg(std::llround(tokens / 1024))
             : local_number(qt(grouped(std::llround(tokens))));
}

}  // namespace

void ContextChart::refresh(bool /*new_model*/) {
  constexpr std::int64_t usual_positions = 8192;
  if (!analysis().generates()) {
    lack(Needs::other, say("This chart needs a language model with a KV cache."));
    return;
  }
  const Decoding& pass = *analysis().decoding;
  longest_ = view().gpu ? Fit(view()).longest.value_or(0) : 0;
  const std::int64_t positions = pass.most_positions > 0 ? pass.most_positions : usual_positions;
  // A limit far past the model's longest context would squeeze the useful range into a corner.
  const double limit = longest_ <= 4 * positions ? 1.15 * static_cast<double>(longest_) : 0;
  last_ =
      std::max({limit, static_cast<double>(positions), static_cast<double>(pass.phase_length())});
}

MemoryUse ContextChart::use_at(double length) const {
  Load load = load_of(*analysis().decoding);
  load.length = std::llround(length);
  return memory_at(*analysis().decoding, analysis().counts, load);
}

void ContextChart::draw_areas(QPainter& painter, const Theme& theme) const {
  constexpr int steps = 128;
  const std::array parts{&MemoryUse::weights, &MemoryUse::cache, &MemoryUse::activations};
  const std::array names{
      tr("Weights"), tr("KV cache"),
      analysis().decoding->activations.empty() ? tr("Activations: unknown") : tr("Activations")};
  const std::array shares{0.2, 0.5, 0.8};
  const QFontMetricsF metrics(painter.font());
  const QRectF area = plot_.area();
  std::vector<double> below(steps + 1);
  QPointF key(area.left(), area.bottom() + metrics.height() + 6);
  for (const auto [part, name, share] : std::views::zip(parts, names, shares)) {
    QPolygonF outline;
    for (int step = 0; double& bytes : below) {
      const double length = last_ * step++ / steps;
      outline.prepend(plot_.at(length, bytes));
      bytes += static_cast<double>((use_at(length).*part).value);
      outline.append(plot_.at(length, bytes));
    }
    QColor colour = heat_colour(share, theme.is_dark);
    colour.setAlpha(215);
    painter.setClipRect(area);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(outline);
    painter.setClipping(false);
    painter.drawRect(QRectF(key.x(), key.y() + (metrics.height() / 2) - 5, 10, 10));
    painter.setPen(theme.ink);
    painter.drawText(key + QPointF(14, metrics.ascent()), name);
    key.rx() += metrics.horizontalAdvance(name) + 26;
  }
  const QString axis =
      analysis().decoding->is_prompt() ? tr("Tokens in the prompt") : tr("Tokens in the cache");
  painter.setPen(theme.faint_ink);
  if (key.x() + metrics.horizontalAdvance(axis) < area.right())
    painter.drawText(
        QPointF(area.right() - metrics.horizontalAdvance(axis), key.y() + metrics.ascent()), axis);
}

void ContextChart::draw_marks(QPainter& painter, const Theme& theme) const {
  const QRectF area = plot_.area();
  const auto now = static_cast<double>(analysis().decoding->phase_length());
  const QPointF here = plot_.at(now, static_cast<double>(view().memory().total().value));
  painter.setPen(QPen(theme.accent, 1.5));
  painter.setBrush(theme.accent);
  painter.drawLine(QPointF(here.x(), area.bottom()), here);
  painter.drawEllipse(here, 3, 3);
  if (view().gpu == nullptr) return;
  const std::int64_t runtime = runtime_bytes(*analysis().decoding, view().gpu->bytes);
  const double y = plot_.at(0, static_cast<double>(view().gpu->bytes - runtime)).y();
  painter.setPen(QPen(theme.ink, 1.2, Qt::DashLine));
  painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
  painter.drawText(QPointF(area.left() + 6, y - 4),
                   runtime > 0 ? tr("%1, without the server's own memory").arg(qt(view().gpu->name))
                               : qt(view().gpu->name));
  if (longest_ == 0 || static_cast<double>(longest_) > last_) return;
  const double x = plot_.at(static_cast<double>(longest_), 0).x();
  painter.drawLine(QPointF(x, y), QPointF(x, area.bottom()));
  painter.drawText(QRectF(x, y - 2, 0, 0), Qt::AlignRight | Qt::AlignBottom | Qt::TextDontClip,
                   local_number(qt(grouped(longest_))));
}

void ContextChart::draw(QPainter& painter, const Theme& theme) {
  const GpuMemory* gpu = view().gpu;
  auto most = static_cast<double>(use_at(last_).total().value);
  if (gpu && longest_ > 0) most = std::min(most, 1.5 * static_cast<double>(gpu->bytes));
  most = 1.18 * std::max({most, gpu ? static_cast<double>(gpu->bytes) : 1,
                          static_cast<double>(view().memory().total().value)});
  const Message title =
      gpu ? Fit(view()).words : say("To see what fits:").with(advice::choose_gpu());
  plot_ = {rect(),
           {.most = last_, .text = tokens_text, .ticks = binary_ticks(last_, 8)},
           {.most = most,
            .text = [](double value) { return cell_text(value, Unit::bytes); },
            .title = for_window(title),
            .ticks = binary_ticks(most, 4)},
           QFontMetricsF(painter.font())};
  plot_.paint(painter, theme);
  draw_areas(painter, theme);
  draw_marks(painter, theme);
}

Chart::Spot ContextChart::spot_at(QPointF point) const {
  const QRectF area = plot_.area();
  if (!area.contains(point)) return {selection()};
  const double length = std::round(last_ * (point.x() - area.left()) / area.width());
  const MemoryUse use = use_at(length);
  return {selection(),
          tr("At %1 tokens: %2\nWeights %3, cache %4, activations %5")
              .arg(local_number(qt(grouped(std::llround(length)))),
                   cell_text(use.total(), Unit::bytes), cell_text(use.weights, Unit::bytes),
                   cell_text(use.cache, Unit::bytes), cell_text(use.activations, Unit::bytes))};
}

}  // namespace layerheat
