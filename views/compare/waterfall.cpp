#include "views/compare/waterfall.h"

#include <QMouseEvent>
#include <QPainter>

#include "views/theme.h"
#include "views/wording.h"

namespace layerheat {
namespace {

constexpr double chart_margin = 8;

}  // namespace

Waterfall::Waterfall() {
  setWindowTitle(tr("Waterfall"));
  setAccessibleName(windowTitle());
  setMinimumSize(300, 170);
  setAutoFillBackground(true);
  setBackgroundRole(QPalette::Base);
}

void Waterfall::set_comparison(std::shared_ptr<const compare::Comparison> comparison) {
  comparison_ = std::move(comparison);
  update();
}

void Waterfall::mark(const std::vector<std::size_t>& rows) {
  marked_ = rows;
  update();
}

double Waterfall::line_height() const { return QFontMetricsF(sized(font(), 11)).height() + 4; }

std::vector<compare::WaterfallStep> Waterfall::steps() const {
  if (!comparison_ || !comparison_->latency) return {};
  const auto lines = static_cast<std::size_t>((height() - (2 * chart_margin)) / line_height());
  const std::size_t fixed = waterfall(*comparison_, 0).size() + 1;
  return waterfall(*comparison_, std::max(lines, fixed + 1) - fixed);
}

void Waterfall::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const Theme theme = Theme::of(palette());
  painter.setPen(theme.faint_ink);
  if (!comparison_ || !comparison_->latency) {
    painter.drawText(rect().adjusted(30, 0, -30, 0), Qt::AlignCenter | Qt::TextWordWrap,
                     tr("Press Profile to time the two models in turns, and see which layers make "
                        "the difference."));
    return;
  }
  painter.setFont(sized(font(), 11));
  const QFontMetricsF metrics(painter.font());
  const std::vector<compare::WaterfallStep> all = steps();
  double low = 0;
  double high = 0;
  for (double sum = 0; const compare::WaterfallStep& step : all) {
    low = std::min(low, sum += step.delta_us);
    high = std::max(high, sum);
  }
  const double names = width() * 0.38;
  const double figures = metrics.horizontalAdvance("+000.0 ms") + chart_margin;
  const auto x_of = [&](double time) {
    return names + chart_margin +
           ((width() - names - figures - (2 * chart_margin)) * (time - low) /
            std::max(high - low, 1e-9));
  };
  painter.fillRect(
      QRectF(x_of(0), chart_margin, 1, line_height() * static_cast<double>(all.size() + 1)),
      theme.frame);

  double y = chart_margin;
  const auto paint_line = [&](const QString& name, const QColor& ink, double from, double delta,
                              const QColor& fill) {
    const QRectF bar =
        QRectF(QPointF(x_of(from), y + 2), QPointF(x_of(from + delta), y + line_height() - 2))
            .normalized();
    painter.fillRect(bar.adjusted(0, 0, 1, 0), fill);
    painter.setPen(ink);
    painter.drawText(QRectF(chart_margin, y, names - chart_margin, line_height()),
                     Qt::AlignVCenter | Qt::AlignRight,
                     metrics.elidedText(name, Qt::ElideLeft, names - chart_margin));
    painter.drawText(QRectF(0, y, width() - chart_margin, line_height()),
                     Qt::AlignVCenter | Qt::AlignRight, qt(signed_text(delta, Unit::time)));
    y += line_height();
  };
  for (double sum = 0; const compare::WaterfallStep& step : all) {
    const QColor ink = step.row ? theme.ink : theme.faint_ink;
    paint_line(step.row ? qt(step.name) : term(step.name),
               step.row && std::ranges::contains(marked_, *step.row) ? theme.accent : ink, sum,
               step.delta_us, difference_colour(step.delta_us < 0 ? -0.65 : 0.65));
    sum += step.delta_us;
  }
  painter.setFont(sized(font(), 11, true));
  paint_line(tr("B − A, in all"), theme.ink, 0, comparison_->latency->delta.value, theme.faint_ink);
}

void Waterfall::mousePressEvent(QMouseEvent* event) {
  const std::vector<compare::WaterfallStep> all = steps();
  const auto line =
      static_cast<std::size_t>(std::max(event->position().y() - chart_margin, 0.0) / line_height());
  if (line < all.size() && all[line].row) emit picked({*all[line].row}, false);
}

}  // namespace layerheat
