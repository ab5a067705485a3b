#include "views/charts/overview_chart.h"

#include <cmath>

#include "core/insight/facts/first_screen.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double negligible = 0.01;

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
  const Breakdown& breakdown = *heatmap().breakdown();
  costliest_ = for_window(headline(breakdown));
  QStringList names;
  IdVector<NodeId, bool> listed(graph.nodes.size());
  for (const Part& part : breakdown.parts()) {
    Line line{.name = for_window(breakdown.label_of(part)),
              .type = qt(breakdown.type_of(part)),
              .part = &part,
              .cost = part.cost,
              .named = part.form != Part::Form::remainder};
    NodeId last;
    for (const NodeId id : breakdown.nodes_in(part)) {
      listed[id] = true;
      line.params += Tally(view(), Metric::params, id);
      const Node& node = graph.nodes[id];
      if (node.outputs.empty() || !graph.tensors[node.outputs[0]].varies) continue;
      line.first = line.first ? std::min(line.first, id) : id;
      last = std::max(last, id);
    }
    if (last && line.named)
      line.output = qt(graph.tensors[graph.nodes[last].outputs[0]].type.text("×"));
    if (line.named) names << line.name;
    lines_.push_back(std::move(line));
  }
  const qsizetype shared = shared_start(names).size();
  for (Line& line : lines_) line.name.remove(0, line.named ? shared : 0);
  std::ranges::stable_sort(lines_, {},
                           [](const Line& line) { return std::pair(!line.named, line.first); });
  // An embedding has no FLOPs, but must not vanish with its params.
  Line rest{.name = tr("Layers with no %1").arg(Heatmap::title_of(heatmap().metric())),
            .named = false};
  for (const NodeId id : graph.nodes.ids()) {
    if (!listed[id]) rest.params += Tally(view(), Metric::params, id);
  }
  if (rest.params.number() > 0) lines_.push_back(std::move(rest));
}

void OverviewChart::draw(QPainter& painter, const Theme& theme) {
  const QFont plain = sized(painter.font(), 13);
  const QFont bold = sized(plain, 13, true);
  const double row = std::min(34.0, height() / static_cast<double>(lines_.size() + 2));
  const double whole = heatmap().value(root_item).number();
  // The columns' edges, as shares of the width.
  constexpr std::array edges{0.025, 0.31, 0.41, 0.555, 0.625, 0.635, 0.845, 0.93, 1.0};
  painter.setFont(bold);
  painter.setPen(theme.ink);
  painter.drawText(QRectF(0, 0, width(), row), Qt::AlignVCenter,
                   QFontMetricsF(bold).elidedText(costliest_, Qt::ElideMiddle, width()));
  double top = row;
  const auto write_cell = [&](std::size_t column, const QString& text, const QFont& font,
                              const QColor& ink) {
    const QRectF cell(QPointF(edges.at(column) * width(), top),
                      QPointF((edges.at(column + 1) * width()) - 6, top + row));
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(
        cell, int{Qt::AlignVCenter} | (column < 3 ? int{Qt::AlignLeft} : int{Qt::AlignRight}),
        column == 0 ? elided_path(text, QFontMetricsF(font), cell.width())
                    : QFontMetricsF(font).elidedText(text, Qt::ElideRight, cell.width()));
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
    const bool notable = line.named && share >= negligible;
    const QColor ink = notable ? theme.ink : theme.faint_ink;
    const QColor heat = line.named ? heatmap().colour(*line.part, theme.is_dark) : theme.frame;
    QColor rule = theme.frame;
    rule.setAlpha(110);
    painter.fillRect(QRectF(edges[0] * width(), top, width(), 0.6), rule);
    painter.setPen(QPen(notable ? heat.darker(130) : theme.edge, 0.8));
    painter.setBrush(heat);
    painter.drawEllipse(QPointF(10, top + (row / 2)), notable ? 6 : 3, notable ? 6 : 3);
    painter.drawRect(QRectF(left, top + (row * 0.2), share * length, row * 0.6));
    left += share * length;
    write_cell(0, line.name, plain, ink);
    write_cell(1, line.type, plain, theme.faint_ink);
    write_cell(2, line.output, plain, theme.faint_ink);
    write_cell(3, cell_text(line.params.cell(), Unit::params), plain, theme.faint_ink);
    write_cell(6,
               share > 0 || line.cost.unknown()
                   ? cell_text(line.cost.cell(), unit_of(heatmap().metric()))
                   : "",
               plain, ink);
    write_cell(7, line.cost.unknown() ? "?" : cell_text(share, Unit::share), plain, ink);
  }
}

}  // namespace layerheat
