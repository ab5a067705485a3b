#include "views/docks/match_list.h"

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLabel>
#include <ranges>

#include "views/docks/rows.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {

namespace {

QWidget* side_by_side(QWidget* wide, QWidget* narrow) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->addWidget(wide, 1);
  layout->addWidget(narrow);
  return row;
}

}  // namespace

MatchList::MatchList() : MatchList(new QLabel, new QCheckBox(tr("Only weights")), new RowView) {}

MatchList::MatchList(QLabel* caption, QCheckBox* only_weights, RowView* rows)
    : Panel(tr("Found"), stacked(side_by_side(caption, only_weights), rows)),
      caption_(caption),
      only_weights_(only_weights),
      rows_(rows) {
  connect(only_weights_, &QCheckBox::toggled, this, &MatchList::fill);
  caption_->setForegroundRole(QPalette::PlaceholderText);
  caption_->setWordWrap(true);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked(index.isValid() ? matches_.at(index.siblingAtColumn(0).data(key_role).toUInt())
                                : Selection());
  });
}

void MatchList::set_matches(std::vector<Selection> matches) {
  matches_ = std::move(matches);
  filled_ = false;
}

void MatchList::fill() {
  constexpr int most_of_a_kind = 1000;
  const Graph& graph = analysis().graph;
  model_.clear();
  model_.setHorizontalHeaderLabels({tr("Name"), tr("What"), tr("Shape")});
  int nodes = 0;
  int tensors = 0;
  for (uint place = 0; const auto [item, node, tensor] : matches_) {
    ++place;
    if (only_weights_->isChecked() &&
        (!graph.tensors.holds(tensor) || graph.tensors[tensor].role != Role::param))
      continue;
    if (node ? !graph.nodes.holds(node) || ++nodes > most_of_a_kind
             : !graph.tensors.holds(tensor) || ++tensors > most_of_a_kind)
      continue;
    const TensorId shaped =
        node && !graph.nodes[node].outputs.empty() ? graph.nodes[node].outputs[0] : tensor;
    QStandardItem* name = text_item(qt(node ? graph.nodes[node].name : graph.tensors[tensor].name));
    name->setData(place - 1, key_role);
    model_.appendRow(
        {name,
         text_item(node ? operator_name(view(), node) : term(name_of(graph.tensors[tensor].role))),
         text_item(shaped ? qt(graph.tensors[shaped].type.text("×")) : QString())});
  }
  QString caption = tr("Nodes: %1. Tensors and weights: %2.").arg(nodes).arg(tensors);
  if (std::max(nodes, tensors) > most_of_a_kind)
    caption += ' ' + tr("The first %1 of each are listed.").arg(most_of_a_kind);
  caption_->setText(caption);
  rows_->fit_columns();
}

void MatchList::show_selection() {
  if (!std::exchange(filled_, true)) fill();
  const Selection& now = selection();
  const auto at = std::ranges::find(
      matches_, now.tensor ? Selection{.tensor = now.tensor} : Selection{.node = now.node});
  const QModelIndexList rows = model_.match(
      model_.index(0, 0), key_role, static_cast<uint>(at - matches_.begin()), 1, Qt::MatchExactly);
  rows_->mark(rows.isEmpty() ? QItemSelection() : QItemSelection(rows[0], rows[0]));
}

}  // namespace layerheat
