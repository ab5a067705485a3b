#include "views/docks/inputs_editor.h"

#include "core/model/inputs/dimensions.h"
#include "views/docks/rows.h"
#include "views/style/theme.h"

namespace layerheat {

InputsEditor::InputsEditor() : InputsEditor(new RowView) {}

InputsEditor::InputsEditor(RowView* rows) : Panel(tr("Inputs"), rows), rows_(rows) {
  rows_->setModel(&model_);
  rows_->setSelectionMode(QAbstractItemView::SingleSelection);
  rows_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::EditKeyPressed |
                         QAbstractItemView::AnyKeyPressed);
  const auto edit_size = [this](const QModelIndex& index) {
    const QModelIndex size = index.siblingAtColumn(1);
    rows_->setCurrentIndex(size);
    if (size.flags().testFlag(Qt::ItemIsEditable) && !rows_->isPersistentEditorOpen(size))
      rows_->edit(size);
  };
  connect(rows_, &RowView::clicked, this, edit_size);
  connect(&model_, &QStandardItemModel::itemChanged, this, [this](const QStandardItem* item) {
    InputEdit edit = names_.at(static_cast<std::size_t>(item->row()));
    edit.text = item->text().toStdString();
    std::erase_if(edits_, [&](const InputEdit& each) { return each.name == edit.name; });
    edits_.push_back(std::move(edit));
    emit edited(std::vector(edits_));
  });
}

void InputsEditor::drop_last_edit() {
  if (!edits_.empty()) edits_.pop_back();
}

void InputsEditor::set_options(const InputOptions& options) {
  options_ = {.dims = options.dims};
  for (const InputSpec& spec : options.tensors) options_.tensors.push_back({spec.name});
}

void InputsEditor::refresh(bool new_model) {
  const std::vector<ModelInput>& inputs = analysis().graph.inputs;
  if (inputs.empty())
    show_hint(analysis().graph.unlinked ? tr("The trace does not record the model's inputs.")
                                        : tr("The model has no inputs."));
  if (!new_model) return;
  const int current = std::max(rows_->currentIndex().row(), 0);
  const bool saved = !analysis().origin.has_model();
  const std::array origins{tr("from the file"), tr("set by you"),
                           saved ? tr("as saved") : tr("derived from other sizes"), tr("assumed"),
                           tr("missing")};
  const auto add = [&](InputEdit edit, const QString& name, SizeOrigin origin,
                       const QString& details) {
    const QList row{text_item(name), text_item(qt(edit.text)),
                    text_item(origins.at(std::to_underlying(origin))), text_item(details)};
    for (QStandardItem* item : row) item->setEditable(item == row[1] && !saved);
    QFont font = rows_->font();
    font.setBold(edit.is_dimension);
    row[0]->setFont(font);
    if (!saved) row[1]->setForeground(QColor(0x2f80ed));
    if (origin >= SizeOrigin::assumed) row[2]->setForeground(QColor(0xcc7a00));
    names_.push_back(std::move(edit));
    model_.appendRow(row);
  };
  model_.clear();
  names_.clear();
  edits_.clear();
  model_.setHorizontalHeaderLabels({tr("Name"), tr("Size"), tr("Origin"), tr("In the file")});
  for (const Dimension& each : dimensions_of(inputs, options_))
    add({each.name, std::to_string(each.size), true}, qt(each.name), each.origin,
        each.inputs == 1 ? tr("a dimension of one input")
                         : tr("a dimension of %1 inputs").arg(each.inputs));
  for (const InputGroup& group : group_inputs(inputs)) {
    const QString name = group.members.size() > 1
                             ? QString("%1  ×%2").arg(qt(group.name)).arg(group.members.size())
                             : qt(group.name);
    add({group.name, input_text(group.first())}, name, group.origin(options_),
        qt(group.declared()));
  }
  rows_->fit_columns(3);
  rows_->set_width(1, std::max(rows_->columnWidth(1), fontMetrics().averageCharWidth() * 16));
  rows_->setCurrentIndex(model_.index(std::min(current, model_.rowCount() - 1), 1));
}

}  // namespace layerheat
