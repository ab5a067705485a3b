#include "views/charts/histogram.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QString short_number(double value) { return local_number(QString::number(value, 'g', 4)); }

}  // namespace

Histogram::Histogram() {
  setAccessibleName(tr("Histogram"));
  setMinimumSize(120, 70);
}

void Histogram::set_summary(WeightSummary summary) {
  summary_ = std::move(summary);
  update();
}

bool Histogram::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip || summary_.histogram.empty()) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const auto bins = static_cast<int>(summary_.histogram.size());
  const int bin = std::clamp(help->x() * bins / width(), 0, bins - 1);
  const auto edge = [&](double at) {
    return short_number(std::lerp(summary_.low, summary_.high, at / bins));
  };
  QToolTip::showText(
      help->globalPos(),
      tr("%1 to %2: %3")
          .arg(edge(bin), edge(bin + 1),
               cell_text(summary_.histogram[static_cast<std::size_t>(bin)], Unit::plain)),
      this);
  return true;
}

void Histogram::paintEvent(QPaintEvent* /*event*/) {
  if (summary_.histogram.empty()) return;
  QPainter painter(this);
  const Theme theme = Theme::of(palette());
  const double base = height() - 15;
  const double step = width() / static_cast<double>(summary_.histogram.size());
  const auto most = static_cast<double>(std::ranges::max(summary_.histogram));
  for (double x = 0; const std::int64_t count : summary_.histogram) {
    // A single outlier sets the range, so it must be seen.
    const double tall = count > 0 ? std::max(base * static_cast<double>(count) / most, 2.0) : 0;
    painter.fillRect(QRectF(x, base - tall, step - (step > 3 ? 1 : 0), tall), theme.accent);
    x += step;
  }
  painter.fillRect(QRectF(0, base, width(), 1), theme.frame);
  painter.setFont(sized(font(), 10));
  painter.setPen(theme.faint_ink);
  painter.drawText(rect(), Qt::AlignBottom | Qt::AlignLeft, short_number(summary_.stats.min));
  painter.drawText(rect(), Qt::AlignBottom | Qt::AlignRight, short_number(summary_.stats.max));
  const double zero = width() * -summary_.low / (summary_.high - summary_.low);
  if (zero > 60 && zero < width() - 60)
    painter.drawText(QRectF(zero - 10, 0, 20, height()), Qt::AlignBottom | Qt::AlignHCenter, "0");
}

}  // namespace layerheat
