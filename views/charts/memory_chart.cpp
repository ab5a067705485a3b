#include "views/charts/memory_chart.h"

#include <cmath>

#include "core/base/advice.h"
#include "views/style/wording.h"

namespace layerheat {

void MemoryChart::refresh(bool /*new_model*/) {
  const Outline& outline = heatmap().outline();
  steps_.assign_range(outline.item_of.ids() | std::views::filter([&](NodeId id) {
                        return outline.items[outline.item_of[id]].node == id;
                      }));
  if (analysis().graph.unlinked)
    lack(Needs::other,
         say("A trace has no weights and no edges, so params and activation memory are unknown."));
  else if (steps_.empty() || analysis().counts.peak_activation_bytes.value <= 0)
    lack(Needs::other, say("No activation has a known size.").with(advice::set_sizes()));
}

NodeId MemoryChart::node_at(double x) const {
  const auto step_at = [&](double at) {
    const double share = (at - plot_.area().left()) / plot_.area().width();
    return static_cast<std::size_t>(std::clamp(share * static_cast<double>(steps_.size()), 0.0,
                                               static_cast<double>(steps_.size() - 1)));
  };
  const std::size_t first = step_at(x);
  return std::ranges::max(
      std::span(steps_).subspan(first, std::max<std::size_t>(step_at(x + 1) - first, 1)), {},
      [&](NodeId id) { return bytes_at(id); });
}

void MemoryChart::draw(QPainter& painter, const Theme& theme) {
  const Sum& peak = analysis().counts.peak_activation_bytes;
  const auto most = static_cast<double>(peak.value);
  const auto count = static_cast<double>(steps_.size());
  const QString fullest = layer_name(
      analysis().graph, std::ranges::max(steps_, {}, [&](NodeId id) { return bytes_at(id); }));
  Axis bytes{.most = most * 1.05,
             .text = [](double value) { return cell_text(value, Unit::bytes); },
             .title = tr("Activation memory. The peak is %1, at %2.")
                          .arg(cell_text(peak, Unit::bytes), fullest)};
  bytes.ticks = binary_ticks(bytes.most, 4);
  plot_ = {rect(),
           {.most = count,
            .text =
                [](double value) {
                  return value == std::floor(value) ? QString::number(value) : QString();
                },
            .title = tr("Operators, in the order of execution")},
           bytes,
           QFontMetricsF(painter.font())};
  plot_.paint(painter, theme);

  std::vector<NodeId> marked = selected_nodes();
  std::ranges::sort(marked);
  const QRectF area = plot_.area();
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (auto x = static_cast<int>(std::ceil(area.left())); x < area.right(); ++x) {
    const NodeId node = node_at(x);
    const QRectF column(
        QPointF(x, plot_.at(0, bytes_at(node)).y()),
        QPointF(x + (on_screen() ? 1 : 1.4), area.bottom()));  // Overlap avoids seams in a file.
    painter.fillRect(
        column, std::ranges::binary_search(marked, node)
                    ? theme.accent
                    : heat_colour((theme.is_dark ? 0.35 : 0.15) + (0.55 * bytes_at(node) / most),
                                  theme.is_dark));
  }
  if (!marked.empty()) {
    const auto place =
        static_cast<double>(std::ranges::lower_bound(steps_, marked[0]) - steps_.begin());
    painter.fillRect(QRectF(plot_.at(place, 0).x(), area.top(), 1, area.height()), theme.accent);
  }
}

Chart::Spot MemoryChart::spot_at(QPointF point) const {
  if (!plot_.area().contains(point)) return {};
  const NodeId node = node_at(std::floor(point.x()));
  return {{.node = node},
          qt(analysis().graph.nodes[node].name) + '\n' +
              cell_text(analysis().counts.live_bytes[node], Unit::bytes)};
}

}  // namespace layerheat
