#include "app/gui/csv_dialog.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QTableWidget>

#include "core/output/table/row_choice.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

Table as_exported(Table table, bool with_constants) {
  return with_rounded_times(with_constants ? std::move(table)
                                           : without_minor_rows(std::move(table)));
}

}  // namespace

CsvDialog::CsvDialog(QWidget* window, std::vector<RowSource> sources, int first)
    : QDialog(window),
      sources_(std::move(sources)),
      rows_(new QComboBox),
      constants_(new QCheckBox(tr("With c&onstants and shape arithmetic"))),
      semicolons_(new QCheckBox(tr("Se&micolons and decimal commas"))),
      preview_(new QTableWidget),
      count_(new QLabel) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Export CSV"));
  rows_->setObjectName("csv_rows");
  rows_->setAccessibleName(tr("Rows"));
  for (const RowSource& each : sources_) rows_->addItem(each.title);
  rows_->setCurrentIndex(first);
  constants_->setObjectName("csv_constants");
  semicolons_->setObjectName("csv_semicolons");
  semicolons_->setChecked(local_number("0.5") != "0.5");
  preview_->setAccessibleName(tr("Preview"));
  preview_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  preview_->setTabKeyNavigation(false);
  preview_->setWordWrap(false);
  preview_->verticalHeader()->hide();
  preview_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  preview_->horizontalHeader()->setMaximumSectionSize(240);
  count_->setObjectName("csv_count");
  count_->setForegroundRole(QPalette::PlaceholderText);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
  QPushButton* save = buttons->addButton(tr("&Save…"), QDialogButtonBox::AcceptRole);
  save->setObjectName("save_csv");
  auto* label = new QLabel(tr("&Rows"));
  label->setBuddy(rows_);
  auto* top = new QHBoxLayout;
  for (QWidget* each : std::array<QWidget*, 4>{label, rows_, constants_, semicolons_})
    top->addWidget(each);
  top->addStretch();
  auto* bottom = new QHBoxLayout;
  bottom->addWidget(count_, 1);
  bottom->addWidget(buttons);
  auto* layout = new QVBoxLayout(this);
  layout->addLayout(top);
  layout->addWidget(preview_, 1);
  layout->addLayout(bottom);
  save->setDefault(true);
  save->setFocus();
  resize(QSize(960, 430).boundedTo(window->size()));

  connect(rows_, &QComboBox::currentIndexChanged, this, &CsvDialog::show_preview);
  for (const QCheckBox* box : {constants_, semicolons_})
    connect(box, &QCheckBox::toggled, this, &CsvDialog::show_preview);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(buttons, &QDialogButtonBox::accepted, this, [this] {
    accept();
    emit wants_saved(source().name,
                     [make = source().make, all = constants_->isChecked(), chosen = style()] {
                       return to_csv(as_exported(make(), all), chosen);
                     });
  });
  show_preview();
}

const RowSource& CsvDialog::source() const {
  return sources_.at(static_cast<std::size_t>(rows_->currentIndex()));
}
CsvStyle CsvDialog::style() const {
  return semicolons_->isChecked() ? CsvStyle::semicolons : CsvStyle::commas;
}

void CsvDialog::show_preview() {
  constexpr std::size_t most_rows = 30;
  const Table table = as_exported(source().make(), constants_->isChecked());
  constants_->setEnabled(static_cast<bool>(table.minor));
  preview_->setColumnCount(0);
  preview_->setRowCount(static_cast<int>(std::min(table.rows, most_rows)));
  for (const Column& column : table.columns) {
    if (column.key.empty()) continue;
    const int place = preview_->columnCount();
    preview_->insertColumn(place);
    preview_->setHorizontalHeaderItem(place, new QTableWidgetItem(qt(column.key)));
    for (int row = 0; row < preview_->rowCount(); ++row) {
      auto* item =
          new QTableWidgetItem(qt(csv_field(column.cell(static_cast<std::size_t>(row)), style())));
      item->setTextAlignment(Qt::AlignVCenter |
                             (column.unit == Unit::text ? Qt::AlignLeft : Qt::AlignRight));
      preview_->setItem(row, place, item);
    }
  }
  preview_->resizeColumnsToContents();
  const auto count = [](std::size_t rows) {
    return cell_text(static_cast<std::int64_t>(rows), Unit::plain);
  };
  count_->setText(table.cut > 0
                      ? tr("Rows: %1. Left out: %2.").arg(count(table.rows), count(table.cut))
                      : tr("Rows: %1.").arg(count(table.rows)));
}

}  // namespace layerheat
