#include "views/compare/difference_table.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QHeaderView>
#include <QLabel>

#include "views/graph/heatmap.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {

namespace {

QString words_of(const Cell& cell, bool is_term) {
  return is_term ? term(readable(cell, Unit::text)) : cell_text(cell, Unit::text);
}

QList<QStandardItem*> items_of(const Table& table, const Column& column) {
  double largest = 0;
  for (std::size_t line = 0; line < table.rows && column.is_signed; ++line)
    largest = std::max(largest, std::abs(column.cell(line).number().value_or(0)));
  const std::string absent_if = column.key.starts_with("a_") ? "added" : "removed";
  const bool of_one_side = column.key.starts_with("a_") || column.key.starts_with("b_");
  QList<QStandardItem*> items;
  for (std::size_t line = 0; line < table.rows; ++line) {
    const Cell cell = column.cell(line);
    items << (column.unit == Unit::text
                  ? text_item(words_of(cell, column.key == "change" || column.key == "cause"))
                  : figure_item(cell, column.unit, largest));
    if (column.is_signed) items.back()->setText(local_number(qt(signed_text(cell, column.unit))));
    if (of_one_side && readable(table.find("change")->cell(line), Unit::text) == absent_if)
      items.back()->setText("–");
    if (column.key == "delta_latency_us" && table.find("within_noise") != nullptr &&
        std::get<bool>(table.find("within_noise")->cell(line).value)) {
      items.back()->setData(true, noise_role);
      items.back()->setForeground(Qt::gray);
      items.back()->setToolTip(DifferenceTable::tr("Within noise"));
    }
    items.back()->setData(column.is_signed, signed_role);
    if (&column == table.columns.data()) items.back()->setData(static_cast<uint>(line), key_role);
  }
  return items;
}

}  // namespace

DifferenceTable::DifferenceTable() : by_(new QComboBox), note_(new QLabel), rows_(new RowView) {
  setWindowTitle(tr("Differences"));
  by_->setObjectName("by");
  by_->setAccessibleName(tr("Group the rows"));
  for (const auto& [by, title] : groupings()) by_->addItem(title, std::to_underlying(by));
  connect(by_, &QComboBox::activated, this, [this] { by_chosen_ = true; });
  note_->setForegroundRole(QPalette::PlaceholderText);
  note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* top = new QWidget;
  auto* line = new QHBoxLayout(top);
  line->setContentsMargins(0, 0, 0, 0);
  line->addWidget(by_);
  line->addWidget(note_, 1);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(stacked(top, rows_));

  model_.setSortRole(exact_role);
  rows_->setAccessibleName(windowTitle());
  rows_->setModel(&model_);
  rows_->header()->setSortIndicator(-1, Qt::AscendingOrder);
  rows_->setSortingEnabled(true);
  connect(by_, &QComboBox::currentIndexChanged, this, &DifferenceTable::fill);
  connect(rows_, &RowView::row_picked, this, [this](const QModelIndex& index) {
    emit picked(index.isValid() ? bundle_at(index.row()).rows : std::vector<std::size_t>(),
                by() == By::module);
  });
}

std::vector<std::pair<By, QString>> DifferenceTable::groupings() {
  return {{By::node, tr("By layer")},
          {By::module, tr("By module")},
          {By::block, tr("By block")},
          {By::type, tr("By type")},
          {By::op, tr("By operator")}};
}

By DifferenceTable::by() const { return static_cast<By>(by_->currentData().toInt()); }

const compare::RowGroup& DifferenceTable::bundle_at(int line) const {
  return bundles_.at(model_.index(line, 0).data(key_role).toUInt());
}

void DifferenceTable::set_comparison(std::shared_ptr<const compare::Comparison> comparison,
                                     Metric metric, bool by_noise) {
  if (std::tie(comparison, metric, by_noise) == std::tie(comparison_, metric_, by_noise_)) return;
  comparison_ = std::move(comparison);
  metric_ = metric;
  by_noise_ = by_noise && comparison_->outputs;
  if (!by_chosen_) {  // Dozens of equal rows say less than their sum.
    constexpr std::int64_t many = 4;
    const auto repeats = [&](const compare::RowGroup& block) {
      // A few layers that differ are named themselves, and not by the pattern of their block.
      const auto differs = [&](std::size_t row) {
        return is_timed(metric) && comparison_->latency
                   ? !comparison_->latency->rows[row].within_noise
                   : comparison_->delta(row, metric) != 0;
      };
      return block.count >= many && std::ranges::count_if(block.rows, differs) >= 4 * many;
    };
    const bool summed =
        !by_noise_ && std::ranges::any_of(bundles_by(By::block, *comparison_), repeats);
    const QSignalBlocker filled_below(by_);
    by_->setCurrentIndex(by_->findData(std::to_underlying(summed ? By::block : By::node)));
  }
  fill();
}

void DifferenceTable::fill() {
  constexpr std::size_t most_bundles = 1000;
  if (!comparison_) return;
  bundles_ = bundles_by(by(), *comparison_);
  if (by() == By::block) {  // Drop a block that only wraps the next one.
    const auto wrappers =
        std::ranges::unique(bundles_ | std::views::reverse, {}, &compare::RowGroup::rows);
    bundles_.erase(bundles_.begin(), wrappers.begin().base());
  }
  bundles_ = by_noise_ ? ranked_by_noise(std::move(bundles_), *comparison_)
                       : ranked(std::move(bundles_), *comparison_, metric_);
  const std::size_t all = bundles_.size();
  bundles_.resize(std::min(all, most_bundles));
  note_->setText(
      all > most_bundles
          ? tr("The %1 largest of %2. Export to get every row.").arg(most_bundles).arg(all)
          : QString());
  if (all == 0) note_->setText(tr("Nothing differs: every layer has its match."));

  const Table table = bundle_table(*comparison_, by(), bundles_);
  const std::string figure = std::string(row_of(is_timed(metric_) ? Metric::latency : metric_).key);
  const std::vector<std::pair<std::string, QString>> wanted{
      {{table.columns[0].key, tr("Name")},
       {by() == By::node ? "op" : "count", by() == By::node ? tr("Operator") : tr("Count")},
       {by_noise_ ? "snr_db" : "", tr("SNR")},
       {by_noise_ ? "cosine" : "", tr("Cosine")},
       {by_noise_ ? "error" : "", tr("Error")},

       {"delta_" + figure,
        tr("B − A: %1").arg(Heatmap::title_of(is_timed(metric_) ? Metric::latency : metric_))},
       {is_timed(metric_) ? "cause" : "", tr("Likely cause")},
       {"a_" + figure, "A"},
       {"b_" + figure, "B"},
       {"change", tr("Change")},
       {by_noise_ ? "" : "snr_db", tr("SNR")},
       {"what", tr("What differs")}}};
  model_.clear();
  for (const auto& [key, title] : wanted) {
    const Column* column = key.empty() ? nullptr : table.find(key);
    if (column == nullptr) continue;
    model_.setHorizontalHeaderItem(model_.columnCount(), new QStandardItem(title));
    for (int line = 0; QStandardItem* item : items_of(table, *column))
      model_.setItem(line++, model_.columnCount() - 1, item);
  }
  rows_->header()->setSortIndicator(-1, Qt::AscendingOrder);
  rows_->fit_columns(by() == By::node ? model_.columnCount() - 1 : 0);
}

void DifferenceTable::mark(const std::vector<std::size_t>& rows) {
  QItemSelection marked;
  QModelIndex smallest;
  for (int line = 0; line < model_.rowCount() && !rows.empty(); ++line) {
    const auto& own = bundle_at(line).rows;
    if (std::ranges::includes(rows, own))
      marked.select(model_.index(line, 0), model_.index(line, 0));
    if (std::ranges::contains(own, rows[0]) &&
        (!smallest.isValid() || own.size() < bundle_at(smallest.row()).rows.size()))
      smallest = model_.index(line, 0);
  }
  rows_->mark(marked.isEmpty() && smallest.isValid() ? QItemSelection(smallest, smallest) : marked);
}

}  // namespace layerheat
