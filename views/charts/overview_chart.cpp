#include "views/charts/overview_chart.h"

#include <cmath>

#include "core/insight/breakdown/breakdown.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr std::size_t most_lines = 16;

constexpr double negligible = 0.01;

/// Returns the main parts. If there are only a few, divides them once more.
std::vector<Part> parts_to_show(const Breakdown& breakdown) {
  const auto notable = [&](const std::vector<Part>& parts) {
    return std::ranges::count_if(parts, [&](const Part& part) {
      return part.cost.number() >= negligible * breakdown.total().number();
    });
  };
  std::vector<Part> main = breakdown.main_parts();
  if (notable(main) > 3) return main;
  std::vector<Part> finer;
  for (const Part& part : main) {
    const std::vector<Part> own =
        notable({part}) > 0 ? breakdown.parts_of(part) : std::vector<Part>();
    finer.append_range(notable(own) > 1 ? own : std::vector{part});
  }
  return notable(finer) <= 10 ? finer : main;
}

/// Returns the prefix that all names share, up to a dot.
QString shared_start(const QStringList& names) {
  QString start = names[0].left(names[0].lastIndexOf('.') + 1);
  for (const QString& name : names) {
    while (!name.startsWith(start)) start = start.left(start.chopped(1).lastIndexOf('.') + 1);
  }
  return start.contains('*') ? QString() : start;
}

}  // namespace

void OverviewChart::refresh(bool /*new_model*/) {
  lines_.clear();
  if (lacks_figures()) return;
  const Graph& graph = analysis().graph;
  const Blocks blocks(analysis(), heatmap().outline());
  const Breakdown breakdown(view(), blocks, heatmap().metric());
  costliest_ = qt(breakdown.text(3));
  QStringList names;
  IdVector<NodeId, bool> listed(graph.nodes.size());
  for (const Part& part : parts_to_show(breakdown)) {
    Line line{.name = qt(breakdown.name_of(part)),
              .type = qt(breakdown.type_of(part)),
              .count = part.count(),
              .cost = part.cost};
    NodeId last;
    for (const NodeId id : breakdown.nodes_in(part)) {
      listed[id] = true;
      line.params += Tally(view(), Metric::params, id);
      const Node& node = graph.nodes[id];
      if (node.outputs.empty() || !graph.tensors[node.outputs[0]].varies) continue;
      line.first = line.first ? std::min(line.first, id) : id;
      last = std::max(last, id);
    }
    if (last) line.output = qt(graph.tensors[graph.nodes[last].outputs[0]].type.text("×"));
    names << lines_.emplace_back(std::move(line)).name;
  }
  const qsizetype shared = shared_start(names).size();
  for (Line& line : lines_) line.name.remove(0, shared);
  std::ranges::stable_sort(lines_, {}, &Line::first);
  merge_small_parts();
  // An embedding has no FLOPs, but must not vanish with its params.
  Line rest{.name = tr("Parts with none of this figure")};
  for (const NodeId id : graph.nodes.ids()) {
    if (!listed[id]) rest.params += Tally(view(), Metric::params, id);
  }
  const bool has_rest = rest.params.number() > 0;
  while (lines_.size() > most_lines - (has_rest ? 1 : 0)) join_smallest_neighbours();
  if (has_rest) lines_.push_back(std::move(rest));
}

void OverviewChart::Line::add(const Line& next) {
  last = next.last.isEmpty() ? next.name : next.last;
  output = next.output;
  cost += next.cost;
  params += next.params;
  parts += next.parts;
  count = 1;
  if (type != next.type) type.clear();
}

void OverviewChart::merge_small_parts() {
  const double most = negligible * heatmap().value(root_item).number();
  std::vector<Line> joined;
  for (const Line& line : lines_) {
    if (!joined.empty() && joined.back().cost.number() + line.cost.number() < 2 * most &&
        line.cost.number() < most &&
        (joined.back().parts > 1 || joined.back().cost.number() < most)) {
      joined.back().add(line);
    } else {
      joined.push_back(line);
    }
  }
  lines_ = std::move(joined);
}

/// Joins the smallest pair of neighbours. In a long list, joins every pair below the median.
void OverviewChart::join_smallest_neighbours() {
  Samples sums;
  for (const auto& [a, b] : lines_ | std::views::pairwise)
    sums.push_back(a.cost.number() + b.cost.number());
  const bool long_list = lines_.size() > 8 * most_lines;
  double limit = long_list ? spread_of(sums).median : std::ranges::min(sums);
  std::vector<Line> joined;
  for (std::size_t at = 0; at < lines_.size(); ++at) {
    Line& line = joined.emplace_back(lines_[at]);
    if (at == sums.size() || sums[at] > limit) continue;
    line.add(lines_[++at]);
    if (!long_list) limit = -1;
  }
  lines_ = std::move(joined);
}

void OverviewChart::draw(QPainter& painter, const Theme& theme) {
  const QFont plain = sized(painter.font(), 13);
  const QFont bold = sized(plain, 13, true);
  const double row = std::min(34.0, height() / static_cast<double>(lines_.size() + 2));
  const double whole = heatmap().value(root_item).number();
  const double most = std::ranges::max(
      lines_ | std::views::transform([](const Line& line) { return line.cost.number(); }));
  // The columns' edges, as shares of the width.
  constexpr std::array edges{0.025, 0.31, 0.41, 0.555, 0.625, 0.635, 0.845, 0.93, 1.0};
  painter.setFont(bold);
  painter.setPen(theme.ink);
  painter.drawText(QRectF(0, 0, width(), row), Qt::AlignVCenter,
                   QFontMetricsF(bold).elidedText(
                       costliest_.isEmpty() ? costliest_ : tr("Costliest: %1").arg(costliest_),
                       Qt::ElideRight, width()));
  double top = row;
  const auto write_cell = [&](std::size_t column, const QString& text, const QFont& font,
                              const QColor& ink) {
    const QRectF cell(QPointF(edges.at(column) * width(), top),
                      QPointF((edges.at(column + 1) * width()) - 6, top + row));
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(
        cell, int{Qt::AlignVCenter} | (column < 3 ? int{Qt::AlignLeft} : int{Qt::AlignRight}),
        QFontMetricsF(font).elidedText(text, column == 0 ? Qt::ElideMiddle : Qt::ElideRight,
                                       cell.width()));
  };
  write_cell(0, tr("In the order of execution"), plain, theme.faint_ink);
  write_cell(1, tr("Type"), plain, theme.faint_ink);
  write_cell(2, tr("Output"), plain, theme.faint_ink);
  write_cell(3, Heatmap::title_of(Metric::params), plain, theme.faint_ink);
  write_cell(6, Heatmap::title_of(heatmap().metric()), plain, theme.faint_ink);
  write_cell(7, tr("Share"), plain, theme.faint_ink);
  painter.fillRect(QRectF(9.5, 2.5 * row, 1, row * static_cast<double>(lines_.size() - 1)),
                   theme.edge);
  const double length = (edges[6] - edges[5]) * width();
  for (double left = edges[5] * width(); const Line& line : lines_) {
    top += row;
    const double share = line.cost.number() / whole;
    const bool notable = share >= (line.parts > 1 ? 2 : 1) * negligible;
    const QColor ink = notable ? theme.ink : theme.faint_ink;
    const QColor heat = heat_colour(line.cost.number() / most, theme.is_dark);
    QColor rule = theme.frame;
    rule.setAlpha(110);
    painter.fillRect(QRectF(edges[0] * width(), top, width(), 0.6), rule);
    painter.setPen(QPen(notable ? heat.darker(130) : theme.edge, 0.8));
    painter.setBrush(heat);
    painter.drawEllipse(QPointF(10, top + (row / 2)), notable ? 6 : 3, notable ? 6 : 3);
    painter.drawRect(QRectF(left, top + (row * 0.2), share * length, row * 0.6));
    left += share * length;
    QString name = line.last.isEmpty() ? line.name : line.name + " … " + line.last;
    if (share < 2 * negligible && line.parts > 1) name = tr("%1 smaller parts").arg(line.parts);
    if (line.count > 1) name += QString("  ×%1").arg(line.count);
    write_cell(0, name, plain, ink);
    write_cell(1, line.type, plain, theme.faint_ink);
    write_cell(2, line.output, plain, theme.faint_ink);
    write_cell(3, cell_text(line.params.cell(), Unit::count), plain, theme.faint_ink);
    write_cell(6,
               share > 0 || line.cost.unknown()
                   ? cell_text(line.cost.cell(), unit_of(heatmap().metric()))
                   : "",
               plain, ink);
    write_cell(7, line.cost.unknown() ? "?" : cell_text(share, Unit::share), plain, ink);
  }
}

}  // namespace layerheat
