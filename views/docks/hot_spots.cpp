#include "views/docks/hot_spots.h"

#include <QHeaderView>
#include <QLabel>

#include "views/theme.h"
#include "views/wording.h"

namespace layerheat {

HotSpots::HotSpots() : HotSpots(new QLabel, new RowView) {}

HotSpots::HotSpots(QLabel* headline, RowView* rows)
    : Panel(tr("Hot Spots"), stacked(headline, rows)), headline_(headline), rows_(rows) {
  headline_->setObjectName("headline");
  headline_->setWordWrap(true);
  headline_->setTextFormat(Qt::RichText);
  headline_->setMargin(4);
  headline_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  model_.setSortRole(exact_role);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  rows_->setSortingEnabled(true);
  connect(
      headline_, &QLabel::linkActivated, this,
      [this](const QString& link) {
        if (link == "profile") {
          emit wants_profile();
        } else {
          emit picked({.node = NodeId(link.toInt())});
        }
      },
      Qt::QueuedConnection);
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked(
        {.node = NodeId(index.isValid() ? index.siblingAtColumn(0).data(key_role).toInt() : -1)});
  });
}

void HotSpots::write_headline(NodeId costliest) {
  const Metric metric = is_timed(heatmap().metric()) ? Metric::latency : heatmap().metric();
  const Tally own(analysis(), metric, costliest);
  const double whole =
      is_timed(metric) ? analysis().profile()->nodes_us : heatmap().value(root_item).number();
  const auto link = [](const QString& target, const QString& text) {
    return QString("<a href='%1' style='text-decoration:none'>%2</a>").arg(target, text);
  };
  const QString layer =
      link(QString::number(costliest.value),
           "<b>" + layer_name(analysis().graph, costliest).toHtmlEscaped() + "</b>");
  const QString figure = cell_text(own.cell(), unit_of(metric));
  const QString share = cell_text(own.number() / whole, Unit::share);
  QString text =
      is_timed(metric)
          ? tr("The slowest layer is %1: %2, or %3 of the time. Below, where most can be won.")
                .arg(layer, figure, share)
          : tr("%1 leads in %2: %3, or %4 of the model.")
                .arg(layer, Heatmap::title_of(metric), figure, share);
  if (!analysis().saved_from && (!analysis().profile() || analysis().stale))
    text += ' ' + link("profile", tr("Profile it to find the slowest layer."));
  headline_->setText(text);
}

void HotSpots::refresh(bool /*new_model*/) {
  constexpr std::size_t most_rows = 50;
  const Metric metric = heatmap().metric();
  const bool timed = is_timed(metric);
  if (timed && lacks_profile()) return;
  const Graph& graph = analysis().graph;
  const std::vector<NodeId> all = graph.all_nodes();
  const std::vector<NodeId> largest =
      costliest(analysis(), timed ? Metric::latency : metric, all, most_rows);
  if (largest.empty()) {
    show_hint(heatmap().value(root_item).unknown()
                  ? tr("This figure is unknown until the inputs' shapes are known.")
                  : tr("No layer has any of this figure. Choose another under Colour by."));
    return;
  }
  write_headline(largest[0]);
  std::vector<NodeId> nodes =
      timed ? costliest(analysis(), Metric::winnable, all, most_rows) : std::vector<NodeId>();
  const double most_gain =
      nodes.empty() ? 0 : Tally(analysis(), Metric::winnable, nodes[0]).number();
  nodes.append_range(largest | std::views::filter([listed = nodes](NodeId id) {
                       return !std::ranges::contains(listed, id);
                     }));

  const Metric shown = timed ? Metric::latency : metric;
  const double most = Tally(analysis(), shown, largest[0]).number();
  const double whole = timed ? analysis().profile()->nodes_us : heatmap().value(root_item).number();
  QStringList titles{tr("Layer"), tr("Operator"), Heatmap::title_of(shown), tr("Share")};
  titles << (timed ? QStringList{tr("To win"), tr("Bound by")} : QStringList{tr("Output")});
  model_.clear();
  model_.setHorizontalHeaderLabels(titles);
  for (const NodeId id : nodes) {
    const Node& node = graph.nodes[id];
    const Tally own(analysis(), shown, id);
    QList<QStandardItem*> row{text_item(layer_name(graph, id), qt(node.name)),
                              text_item(operator_name(analysis(), id)),
                              figure_item(own.cell(), unit_of(shown), most),
                              figure_item(own.number() / whole, Unit::share, 0)};
    row[0]->setData(id.value, key_role);
    if (timed) {
      const auto& roofline = analysis().profile()->nodes[id].roofline;
      row << figure_item(Tally(analysis(), Metric::winnable, id).cell(), Unit::time, most_gain)
          << text_item(roofline ? term(name_of(roofline->bound)) : "?");
    } else {
      row << text_item(node.outputs.empty() ? ""
                                            : qt(graph.tensors[node.outputs[0]].type.text("×")));
    }
    model_.appendRow(row);
  }
  for (int column = 2; column < titles.size(); ++column)
    model_.setHeaderData(column, Qt::Horizontal, Qt::DescendingOrder, Qt::InitialSortOrderRole);
  rows_->sortByColumn(most_gain > 0 ? 4 : 2, Qt::DescendingOrder);
  rows_->fit_columns();
}

void HotSpots::show_selection() {
  // A label keeps the colour that its links had when its text was set.
  const QString headline = headline_->text();
  headline_->clear();
  headline_->setText(headline);
  const std::vector<NodeId> nodes = selected_nodes();
  QItemSelection marked;
  for (int row = 0; row < model_.rowCount(); ++row) {
    const QModelIndex index = model_.index(row, 0);
    if (std::ranges::contains(nodes, NodeId(index.data(key_role).toInt())))
      marked.select(index, index);
  }
  rows_->mark(marked);
}

}  // namespace layerheat
