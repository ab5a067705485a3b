#include "app/gui/status_bar.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>

#include "core/insight/metrics/metric.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {

StatusBar::StatusBar(QWidget* parent)
    : QStatusBar(parent),
      totals_(new QLabel),
      work_(new QWidget),
      stage_(new QLabel),
      bar_(new QProgressBar) {
  totals_->setObjectName("totals");
  totals_->setTextFormat(Qt::RichText);
  totals_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  totals_->setContentsMargins(6, 0, 0, 0);
  addWidget(totals_, 1);
  auto* cancel = new QPushButton(tr("Cancel"));
  cancel->setObjectName("cancel");
  cancel->setShortcut(Qt::Key_Escape);
  bar_->setFixedSize(160, 12);
  bar_->setTextVisible(false);
  auto* layout = new QHBoxLayout(work_);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(stage_);
  layout->addWidget(bar_);
  layout->addWidget(cancel);
  addPermanentWidget(work_);
  setMinimumHeight(cancel->sizeHint().height() + 6);
  work_->hide();
  delay_.setSingleShot(true);
  delay_.setInterval(120);
  connect(&delay_, &QTimer::timeout, work_, &QWidget::show);
  connect(cancel, &QPushButton::clicked, this, [this] {
    emit cancelled();
    showMessage(tr("Cancelled"), 2000);
  });
  bar_->setAccessibleName(tr("Progress"));
}

void StatusBar::show_totals(View view) {
  const Costs& total = view->counts.total;
  const auto bold = [](const Cell& cell, Unit unit = Unit::count) {
    return "<b>" + local_number(qt(readable(cell, unit))) + "</b>";
  };
  QStringList parts{tr("%1 params").arg(bold(total.params, Unit::params)),
                    tr("%1 MACs").arg(bold(total.macs)), tr("%1 FLOPs").arg(bold(total.flops)),
                    tr("%1 activations").arg(bold(total.activations))};
  if (view->generates()) {
    const DecoderTotals own = view->decoder_totals();
    if (view->decoding->idle_params.value() > 0)
      parts.insert(1, tr("%1 active").arg(bold(own.active_params, Unit::params)));
    parts.back() = tr("%1 of cache").arg(bold(own.kv_cache_bytes, Unit::bytes));
    parts << tr("%1 read per token").arg(bold(own.bytes_read_per_token, Unit::bytes));
  }
  if (const auto rate = view.decoding_tokens_per_second())
    parts << tr("%1 tokens/s").arg(bold(rate_cell(*view.timings, rate)));
  if (view.timed_now())
    parts << tr("%1 on %2")
                 .arg(bold(latency_cell(*view.timings), Unit::time),
                      for_window(view.timings->device_and_source()).toHtmlEscaped());
  parts_ = std::move(parts);
  fit_totals();
}

/// Leaves out the totals that have no room, from the end. The cards show those too.
void StatusBar::fit_totals() {
  for (qsizetype count = parts_.size(); count > 0; --count) {
    totals_->setText(parts_.first(count).join(" &nbsp;·&nbsp; "));
    if (totals_->sizeHint().width() <= width() - 24) return;
  }
}

void StatusBar::resizeEvent(QResizeEvent* event) {
  QStatusBar::resizeEvent(event);
  fit_totals();
}

void StatusBar::show_progress(Stage stage, int done, int total) {
  const std::array texts{
      total > 1 ? tr("Reading: %1 of %2 MiB").arg(done).arg(total) : tr("Reading the model"),
      total > 0 ? tr("Sending: %1 of %2 MiB").arg(done).arg(total) : tr("Connecting"),
      tr("Running it once"),
      tr("Reading values"),
      tr("Warming up"),
      tr("Measuring: %1 of %2 runs").arg(done).arg(total),
      tr("Timing size %1 of %2").arg(done + 1).arg(total),
      tr("Measuring the device's peak speed"),
      tr("Drawing"),
      tr("Waiting in the launcher's queue"),
      tr("Writing"),
      tr("Tuning")};
  stage_->setText(texts.at(static_cast<std::size_t>(stage)));
  bar_->setRange(0, total);
  bar_->setValue(done);
}

void StatusBar::set_busy(bool busy) {
  if (busy) {
    clearMessage();
    if (!delay_.isActive()) delay_.start();
  } else {
    delay_.stop();
    work_->hide();
  }
}

}  // namespace layerheat
