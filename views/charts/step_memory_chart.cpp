#include "views/charts/step_memory_chart.h"

#include <set>
#include "core/insight/fit/fit.h"
#include "core/model/costs/step_changes.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

/// core/output/html/page/memory.js has the same colours.
QColor colour_of(Holding kind) {
  constexpr std::array<QRgb, all_holdings.size()> colours{0x9aa3b2, 0x5b6472, 0xcc79a7,
                                                          0x009e73, 0x3d8fd6, 0xe69f00};
  return {colours.at(std::to_underlying(kind))};
}

double total_bytes(const MemoryAt& column) { return static_cast<double>(column.use.total().value); }

}  // namespace

void StepMemoryChart::refresh(bool new_model) {
  constexpr std::size_t most_columns = 600;
  columns_.clear();
  if (view().step_peak() == nullptr) {
    MemoryChart::refresh(new_model);
  } else {
    columns_ = chart_columns(analysis().graph, memory_of_one_gpu(analysis().graph), most_columns);
  }
}

const GpuMemory* StepMemoryChart::shown_gpu() const {
  const GpuMemory* gpu = view().gpu;
  return gpu != nullptr && static_cast<double>(gpu->bytes) <= 8 * total_bytes(*view().step_peak())
             ? gpu
             : nullptr;
}

void StepMemoryChart::draw_areas(QPainter& painter, const Theme& theme) const {
  const QFontMetricsF metrics(painter.font());
  const double least_bytes = total_bytes(*view().step_peak()) / 200;  // Less would not be seen.
  QPointF key(8, stack_.area().bottom() + metrics.height() + 6);
  std::vector<double> below(columns_.size());
  for (const Holding kind : all_holdings) {
    QPolygonF outline;
    bool is_used = false;
    for (double at = 0; const auto [column, bytes] : std::views::zip(columns_, below)) {
      outline.prepend(stack_.at(at, bytes));
      outline.prepend(stack_.at(at + 1, bytes));
      is_used = is_used || static_cast<double>(column.use.of(kind).value) > least_bytes;
      bytes += static_cast<double>(column.use.of(kind).value);
      outline << stack_.at(at, bytes) << stack_.at(at + 1, bytes);
      ++at;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour_of(kind));
    painter.drawPolygon(outline);
    if (!is_used) continue;
    const QString name = for_window(holding_words(kind));
    painter.drawRect(QRectF(key.x(), key.y() + (metrics.height() / 2) - 5, 10, 10));
    painter.setPen(theme.ink);
    painter.drawText(key + QPointF(13, metrics.ascent()), name);
    key.rx() += metrics.horizontalAdvance(name) + 19;
  }
}

void StepMemoryChart::draw_marks(QPainter& painter, const Theme& theme) const {
  const QFontMetricsF metrics(painter.font());
  const QRectF area = stack_.area();
  std::optional<Pass> pass;
  double free_from = 0;
  for (double at = 0; const MemoryAt& column : columns_) {
    const double x = stack_.at(at++, 0).x();
    if (std::exchange(pass, analysis().graph.nodes[column.node].pass) == pass) continue;
    const QString name = term(name_of(*pass));
    const double left = std::min(x + 4, area.right() - metrics.horizontalAdvance(name));
    painter.setPen(QPen(theme.faint_ink, 1, Qt::DotLine));
    if (at > 1) painter.drawLine(QPointF(x, area.top()), QPointF(x, area.bottom()));
    if (left < free_from) continue;
    painter.drawText(QPointF(left, area.bottom() + metrics.ascent() + 3), name);
    free_from = left + metrics.horizontalAdvance(name) + 6;
  }
  if (const GpuMemory* gpu = shown_gpu()) {
    const double y = stack_.at(0, static_cast<double>(gpu->bytes)).y();
    painter.setPen(QPen(theme.ink, 1.2, Qt::DashLine));
    painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
    painter.drawText(QPointF(area.left() + 6, y - 4), qt(gpu->name));
  }
  const auto peak = std::ranges::max_element(columns_, {}, total_bytes);
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.ink);
  painter.drawEllipse(
      stack_.at(static_cast<double>(peak - columns_.begin()) + 0.5, total_bytes(*peak)), 4, 4);
  const std::vector<NodeId> selected = selected_nodes();
  const std::set<NodeId> marked(selected.begin(), selected.end());
  for (double at = 0; const MemoryAt& column : columns_) {
    const double x = stack_.at(at++, 0).x();
    if (marked.contains(column.node))
      painter.fillRect(QRectF(x, area.top(), std::max(stack_.at(at, 0).x() - x, 1.0), 5),
                       theme.accent);
  }
}

void StepMemoryChart::draw(QPainter& painter, const Theme& theme) {
  if (columns_.empty()) {
    MemoryChart::draw(painter, theme);
    return;
  }
  const GpuMemory* gpu = shown_gpu();
  const double most = 1.15 * std::max({total_bytes(*view().step_peak()),
                                       gpu != nullptr ? static_cast<double>(gpu->bytes) : 1, 1.0});
  stack_ = {rect(),
            {.most = static_cast<double>(columns_.size()),
             .text = [](double) { return QString(); },
             .ticks = {0}},
            {.most = most,
             .text = [](double value) { return cell_text(value, Unit::bytes); },
             .title = for_window(peak_words(view())),
             .ticks = binary_ticks(most, 4)},
            QFontMetricsF(painter.font())};
  stack_.paint(painter, theme);
  draw_areas(painter, theme);
  draw_marks(painter, theme);
}

Chart::Spot StepMemoryChart::spot_at(QPointF point) const {
  if (columns_.empty()) return MemoryChart::spot_at(point);
  const QRectF area = stack_.area();
  if (!area.contains(point)) return {};
  const double at = (point.x() - area.left()) / area.width() * static_cast<double>(columns_.size());
  const MemoryAt& column = columns_[std::min(static_cast<std::size_t>(at), columns_.size() - 1)];
  QStringList lines{qt(analysis().graph.nodes[column.node].name),
                    cell_text(column.use.total(), Unit::bytes)};
  for (const Holding kind : all_holdings) {
    if (column.use.of(kind).value > 0)
      lines << for_window(holding_words(kind)) + ' ' + cell_text(column.use.of(kind), Unit::bytes);
  }
  return {{.node = column.node}, lines.join('\n')};
}

}  // namespace layerheat
