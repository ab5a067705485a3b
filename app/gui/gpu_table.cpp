#include "app/gui/gpu_table.h"

#include <QHeaderView>
#include <QLabel>
#include <QScrollBar>

#include "core/predict/served.h"
#include "views/docks/rows.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr int count_column = 1;
constexpr int rate_column = 5;

}  // namespace

GpuTable::GpuTable() : GpuTable(new QLabel, new RowView) {}

GpuTable::GpuTable(QLabel* caption, RowView* rows)
    : Panel(tr("GPUs"), stacked(caption, rows)),
      rows_(rows),
      gpus_(std::from_range, predict::known_gpus()) {
  caption->setText(tr("Predicted for a server. Click a GPU to see its layers."));
  caption->setWordWrap(true);
  caption->setContentsMargins(4, 2, 4, 0);
  const std::array<std::pair<QString, QString>, 7> headings{
      {{tr("GPU"), {}},
       {tr("Count"), tr("The number of GPUs that share each layer")},
       {tr("Fits"), tr("Whether the whole batch fits these GPUs")},
       {tr("Users"), tr("The most users that fit these GPUs at this length")},
       {tr("First token"), tr("The time for one prompt on an idle server")},
       {tr("Per user"), tr("The tokens that one user gets each second")},
       {tr("Tokens/s"), tr("The tokens that all users get each second")}}};
  for (const auto& [title, tip] : headings) {
    auto* heading = new QStandardItem(title);
    heading->setToolTip(tip);
    model_.setHorizontalHeaderItem(model_.columnCount(), heading);
  }
  model_.setSortRole(exact_role);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  rows_->setSelectionMode(RowView::SingleSelection);
  rows_->setSortingEnabled(true);
  rows_->sortByColumn(count_column, Qt::AscendingOrder);
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    if (index.isValid())
      emit gpu_chosen(gpus_.at(index.siblingAtColumn(0).data(key_role).toUInt()));
  });
}

QList<QStandardItem*> GpuTable::row_of(const predict::GpuSpec& gpu) const {
  const Decoding& pass = *analysis().decoding;
  const Capacity capacity(pass, analysis().counts, gpu.memory_bytes);
  const bool fits = capacity.most_users >= pass.batch;
  const bool is_exact = analysis().counted_memory().total().exact;
  Cell users = capacity.most_users;
  users.upper_bound = !is_exact && capacity.most_users > 0;
  QStandardItem* verdict = text_item(fits ? tr("yes") : tr("no"));
  verdict->setForeground(fits ? Theme::of(palette()).good : Theme::of(palette()).bad);
  if (fits && !is_exact) delete std::exchange(verdict, text_item("?"));
  verdict->setTextAlignment(Qt::AlignCenter);
  QList<QStandardItem*> row{text_item(qt(gpu.name)),
                            figure_item(Count(capacity.gpus), Unit::plain, 0), verdict,
                            figure_item(users, Unit::plain, 0)};
  const std::optional<Serving> times = predict::serving_times(analysis(), gpu, capacity.gpus);
  const auto add = [&](double figure, Unit unit, double without) {
    const Cell none = fits ? Cell(Cell::Unknown{}) : Cell();
    row << figure_item(times ? Cell(figure) : none, unit, 0);
    if (!times) row.back()->setData(without, exact_role);
  };
  const double rate = times ? 1e6 / times->time_per_token_us : 0;
  add(times.value_or(Serving()).first_token_us, Unit::time, std::numeric_limits<double>::max());
  add(rate, Unit::count, 0);
  add(rate * static_cast<double>(pass.batch), Unit::count, 0);
  return row;
}

void GpuTable::refresh(bool new_model) {
  if (!analysis().decoding || !analysis().decoding->served) {
    show_hint(
        tr("This table needs a language model's folder or a GGUF file, as a server runs it."));
    return;
  }
  if (!new_model && model_.rowCount() > 0) return;
  const std::string shown = view().gpu != nullptr ? view().gpu->name : "";
  const Predicted* predicted =
      view().is_predicted() ? view().timings->recording.predicted() : nullptr;
  if (predicted != nullptr && !std::ranges::contains(gpus_, shown, &predict::GpuSpec::name)) {
    if (const auto described = predict::parse_gpu(predicted->gpu_description))
      gpus_.push_back(*described);
  }
  const int scrolled = rows_->verticalScrollBar()->value();
  rows_->mark({});
  rows_->selectionModel()->clearCurrentIndex();
  model_.setRowCount(0);
  QStandardItem* chosen = nullptr;
  for (uint place = 0; const predict::GpuSpec& gpu : gpus_) {
    const QList<QStandardItem*> row = row_of(gpu);
    row[0]->setData(place++, key_role);
    if (gpu.name == shown) chosen = row[0];
    model_.appendRow(row);
  }
  // The sort is stable, so the faster of two equal rows comes first.
  model_.sort(rate_column, Qt::DescendingOrder);
  model_.sort(rows_->header()->sortIndicatorSection(), rows_->header()->sortIndicatorOrder());
  rows_->fit_columns();
  rows_->doItemsLayout();
  rows_->verticalScrollBar()->setValue(scrolled);
  if (chosen != nullptr) rows_->mark({chosen->index(), chosen->index()});
}

}  // namespace layerheat
