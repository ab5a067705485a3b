#include "app/gui/tune_dialog.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

#include "app/engine/engine.h"
#include "app/gui/compare_window.h"
#include "core/output/table/tuning_table.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {

TuneDialog::TuneDialog(QWidget* parent, TuneRequest request)
    : QDialog(parent),
      summary_(new QLabel(tr("Measuring each variant in turns with the model as it is…"))),
      progress_(new QProgressBar),
      table_(new QTableWidget),
      code_(new QPlainTextEdit) {
  setAttribute(Qt::WA_DeleteOnClose);
  setWindowTitle(tr("Tune %1").arg(qt(model_name(request.model.path))));
  resize(820, 480);
  summary_->setObjectName("tuning_summary");
  summary_->setTextFormat(Qt::PlainText);
  summary_->setWordWrap(true);
  progress_->setRange(0, 0);
  progress_->setFormat(tr("%v of %m variants"));
  progress_->setAccessibleName(tr("Progress"));
  table_->setAccessibleName(tr("Variants"));
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  table_->setShowGrid(false);
  table_->verticalHeader()->hide();
  table_->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
  code_->setReadOnly(true);
  code_->setPlaceholderText(tr("Choose a variant to see the code that applies it."));
  code_->setAccessibleName(tr("The code that applies the variant"));
  code_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  const auto add_button = [&](const char* name, const QString& text, auto act) {
    QPushButton* button = buttons->addButton(text, QDialogButtonBox::ActionRole);
    button->setObjectName(name);
    connect(button, &QPushButton::clicked, this, act);
    return button;
  };
  stop_button_ = add_button("stop_tuning", tr("Stop"), [this] { stop_.request_stop(); });
  copy_ = add_button("copy_code", tr("Copy the Code"),
                     [this] { QGuiApplication::clipboard()->setText(code_->toPlainText()); });
  compare_ = add_button("open_variant", tr("Open the Comparison"), [this] { open_comparison(); });
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(summary_);
  layout->addWidget(progress_);
  layout->addWidget(table_, 2);
  layout->addWidget(code_, 1);
  layout->addWidget(buttons);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(table_, &QTableWidget::currentCellChanged, this, &TuneDialog::show_variant);
  connect(table_, &QTableWidget::cellDoubleClicked, this, &TuneDialog::open_comparison);
  show_rows({});
  start(std::move(request));
}

void TuneDialog::start(TuneRequest request) {
  connect(&runner_, &JobRunner::progressed, this, [this](Stage stage, int done, int total) {
    if (stage != Stage::tuning) return;
    progress_->setRange(0, total);
    progress_->setValue(done);
  });
  connect(&runner_, &JobRunner::failed, this,
          [this](const Error& problem) { summary_->setText(for_window(problem.message)); });
  connect(&runner_, &JobRunner::ended, this, [this] {
    progress_->hide();
    stop_button_->hide();
    emit ended();
  });
  runner_.start<compare::Tuning>(
      [this, request = std::move(request), stop = stop_](const Job& job) mutable {
        const std::stop_callback closed(job.stop, [&] { stop.request_stop(); });
        request.report = [&](const compare::Tuning& so_far) {
          runner_.post(job.stop, [this, so_far] { show_rows(so_far); });
        };
        return engine::tune(request, {stop.get_token(), job.progress});
      },
      [this](compare::Tuning tuning) {
        show_rows(std::move(tuning));
        show_result();
      });
}

void TuneDialog::show_rows(compare::Tuning tuning) {
  tuning_ = std::move(tuning);
  Table rows = compare::tuning_table(tuning_);
  std::erase_if(rows.columns, [](const Column& column) { return column.title.empty(); });
  table_->setColumnCount(static_cast<int>(rows.columns.size()));
  table_->setRowCount(static_cast<int>(rows.rows));
  for (int at = 0; const Column& column : rows.columns) {
    table_->setHorizontalHeaderItem(
        at, new QTableWidgetItem(for_window(with_arguments(column.title, {}))));
    for (std::size_t row = 0; row < rows.rows; ++row) {
      auto* item = new QTableWidgetItem(cell_text(column.cell(row), column.unit));
      if (column.unit != Unit::text) item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
      table_->setItem(static_cast<int>(row), at, item);
    }
    ++at;
  }
  show_variant();
}

void TuneDialog::show_result() {
  std::vector<Message> sentences = tuning_.notes();
  sentences.insert(sentences.begin(), tuning_.summary());
  summary_->setText(for_window(joined(std::move(sentences))));
  if (const compare::Variant* best = tuning_.best())
    table_->setCurrentCell(static_cast<int>(best - tuning_.variants.data()), 0);
}

const compare::Variant* TuneDialog::current() const {
  const int row = table_->currentRow();
  return row >= 0 && row < std::ssize(tuning_.variants)
             ? &tuning_.variants[static_cast<std::size_t>(row)]
             : nullptr;
}

void TuneDialog::show_variant() {
  const compare::Variant* variant = current();
  const bool ran = variant != nullptr && variant->comparison;
  code_->clear();
  if (variant != nullptr)
    code_->setPlainText(ran ? qt(variant->code) : for_window(variant->problem));
  copy_->setEnabled(ran);
  compare_->setEnabled(ran);
}

void TuneDialog::open_comparison() {
  if (const compare::Variant* variant = current(); variant != nullptr && variant->comparison)
    show_comparison({.finished = variant->comparison});
}

}  // namespace layerheat
