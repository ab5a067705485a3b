#include "app/gui/weight_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableView>

#include "views/charts/histogram.h"
#include "views/docks/fact_html.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {

std::vector<TensorId> weights_of(const Graph& graph, const Outline& outline,
                                 const Selection& selection) {
  constexpr std::size_t most_listed = 500;
  if (selection.tensor && graph.tensors[selection.tensor].stored()) return {selection.tensor};
  std::vector<TensorId> found;
  for (const NodeId id : selection.item && !selection.tensor ? outline.nodes_in(selection.item)
                                                             : std::vector<NodeId>()) {
    for (const TensorId input : graph.nodes[id].inputs) {
      const Tensor& tensor = graph.tensors[input];
      const bool counts = selection.node
                              ? tensor.stored()
                              : tensor.role == Role::param || tensor.role == Role::buffer;
      if (counts && tensor.role != Role::cache && found.size() < most_listed &&
          !std::ranges::contains(found, input))
        found.push_back(input);
    }
  }
  std::ranges::stable_sort(found, {}, [&](TensorId id) {
    return std::pair(graph.tensors[id].role, selection.node ? -graph.tensors[id].type.rank() : 0);
  });
  return found;
}

WeightPanel::WeightPanel() : WeightPanel(new QWidget) {}

WeightPanel::WeightPanel(QWidget* content)
    : InspectingPanel(tr("Weights"), content),
      weight_(new QComboBox),
      part_(new QComboBox),
      stored_(new QCheckBox(tr("As stored"))),
      save_(new QPushButton(tr("Save .npy…"))),
      about_(new QLabel),
      figures_(new QLabel),
      histogram_(new Histogram),
      table_(new QTableView) {
  for (const auto& [widget, name] :
       std::initializer_list<std::pair<QWidget*, const char*>>{{weight_, "weight"},
                                                               {part_, "weight_part"},
                                                               {stored_, "as_stored"},
                                                               {save_, "save_weight"},
                                                               {about_, "about_weight"},
                                                               {figures_, "weight_figures"}})
    widget->setObjectName(name);
  weight_->setAccessibleName(tr("Weight"));
  part_->setAccessibleName(tr("Stored tensor"));
  for (QComboBox* box : {weight_, part_})
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  stored_->setToolTip(tr("Show the quantized numbers in place of the real values"));
  about_->setTextFormat(Qt::PlainText);
  about_->setWordWrap(true);
  about_->setForegroundRole(QPalette::PlaceholderText);
  figures_->setTextFormat(Qt::RichText);
  figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  table_->setModel(&model_);
  table_->setAccessibleName(tr("Values"));
  table_->setFrameShape(QFrame::NoFrame);
  table_->setShowGrid(false);
  table_->setAlternatingRowColors(true);
  table_->setSelectionMode(QAbstractItemView::ContiguousSelection);
  table_->setCornerButtonEnabled(false);
  table_->setMinimumHeight(50);
  table_->horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("-0.00012345") +
                                                    12);
  table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  table_->addAction(tr("&Copy"), QKeySequence::Copy, this, [this] { copy(); })
      ->setShortcutContext(Qt::WidgetShortcut);

  auto* top = new QHBoxLayout;
  top->addWidget(weight_, 1);
  top->addWidget(stored_);
  top->addWidget(save_);
  auto* middle = new QHBoxLayout;
  middle->addWidget(figures_);
  middle->addWidget(histogram_, 1);
  auto* layout = new QVBoxLayout(content);
  layout->setContentsMargins(8, 6, 8, 0);
  layout->addLayout(top);
  layout->addWidget(part_);
  layout->addWidget(about_);
  layout->addLayout(middle);
  layout->addWidget(table_, 1);
  content->setFocusProxy(table_);

  connect(weight_, &QComboBox::activated, this, [this] { load(0); });
  connect(part_, &QComboBox::activated, this,
          [this](int part) { load(static_cast<std::size_t>(part)); });
  connect(stored_, &QCheckBox::clicked, this, &WeightPanel::show_values);
  connect(save_, &QPushButton::clicked, this, [this] { emit wants_saved(reader_, which()); });
  connect(&runner(), &JobRunner::failed, this,
          [this](const Error& problem) { say_instead(for_window(problem.message)); });
  say_instead({});
}

Values WeightPanel::which() const { return stored_->isChecked() ? Values::stored : Values::real; }

void WeightPanel::say_instead(const QString& text) {
  reader_.reset();
  model_.set_weight(nullptr, which());
  about_->setText(text);
  figures_->clear();
  histogram_->set_summary({});
  save_->setEnabled(false);
  stored_->hide();
  weight_->setEnabled(!weights_.empty());
}

void WeightPanel::show_selection() {
  const Graph& graph = analysis().graph;
  std::vector<TensorId> weights = weights_of(graph, heatmap().outline(), selection());
  if (weights == weights_ && !weights.empty()) return;
  weights_ = std::move(weights);
  weight_->clear();
  part_->hide();
  for (const TensorId id : weights_) weight_->addItem(qt(graph.tensors[id].name));
  if (!weights_.empty()) {
    load(0);
    return;
  }
  runner().cancel();
  say_instead(tr("Select a layer that has weights, or search for a weight."));
}

void WeightPanel::load(std::size_t part) {
  say_instead(tr("Reading…"));
  runner().start<WeightReader>(
      [source = inspection(), part,
       tensor = weights_.at(static_cast<std::size_t>(weight_->currentIndex()))](const Job&) {
        return source->weight(tensor, part);
      },
      [this, part](WeightReader reader) {
        reader_ = std::make_shared<const WeightReader>(std::move(reader));
        part_->clear();
        for (const std::string& name : reader_->weight().parts) part_->addItem(qt(name));
        part_->setCurrentIndex(static_cast<int>(part));
        part_->setVisible(part_->count() > 1);
        stored_->setVisible(reader_->is_quantized());
        save_->setEnabled(true);
        show_values();
      });
}

void WeightPanel::show_values() {
  const LocatedWeight& weight = reader_->weight();
  const QString kind = qt(shape_text(weight.shape, "×") + ' ' + reader_->stored_type());
  about_->setText(reader_->is_quantized() && which() == Values::real
                      ? tr("%1, shown as its real values").arg(kind)
                      : kind + (weight.note.empty() ? "" : ". " + for_window(weight.note)));
  // The table needs only the cells in view, so it does not wait for the figures.
  model_.set_weight(reader_, which());
  figures_->setText(tr("Reading…"));
  histogram_->set_summary({});
  histogram_->setVisible(reader_->elements() > 1);
  runner().start<WeightSummary>(
      [reader = reader_, wanted = which()](const Job& job) {
        return reader->summary(wanted, job.stop);
      },
      [this](WeightSummary summary) {
        figures_->setText(facts_html(facts(summary.stats), Theme::of(palette()).faint_ink));
        histogram_->set_summary(std::move(summary));
      });
}

void WeightPanel::copy() const {
  const QItemSelection chosen = table_->selectionModel()->selection();
  if (chosen.isEmpty()) return;
  const QString text =
      model_.text_of({chosen[0].left(), chosen[0].top(), chosen[0].width(), chosen[0].height()});
  if (text.isEmpty()) {
    about_->setText(tr("That is too many values to copy. Save them as .npy."));
  } else {
    QGuiApplication::clipboard()->setText(text);
  }
}

}  // namespace layerheat
