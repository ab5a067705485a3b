#include "views/compare/waterfall.h"

#include <QMouseEvent>
#include <QPainter>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double chart_margin = 8;

}  // namespace

WaterfallChart::WaterfallChart(const compare::Comparison& comparison, QSizeF size, QFont font,
                               double line_height)
    : comparison_(comparison),
      width_(size.width()),
      font_(std::move(font)),
      line_height_(line_height) {
  const auto lines =
      static_cast<std::size_t>(std::max(size.height() - (2 * chart_margin), 0.0) / line_height);
  const std::size_t fixed = waterfall(comparison, 0).size() + 2;
  steps_ = waterfall(comparison, std::max(lines, fixed + 1) - fixed);
}

std::optional<std::size_t> WaterfallChart::row_at(double y) const {
  const auto line = static_cast<std::size_t>(std::max(y - chart_margin, 0.0) / line_height_);
  return line < steps_.size() ? steps_[line].row : std::nullopt;
}

void WaterfallChart::paint(QPainter& painter, const Theme& theme,
                           const std::vector<std::size_t>& marked) const {
  const compare::LatencyDifference& latency = *comparison_.latency;
  const bool no_verdict = latency.verdict == compare::Verdict::within_noise;
  painter.setFont(font_);
  const QFontMetricsF metrics(painter.font());
  const compare::Both<double> band = noise_band(comparison_);
  double low = std::min(band[0], 0.0);
  double high = std::max(band[1], 0.0);
  for (double sum = 0; const compare::WaterfallStep& step : steps_) {
    low = std::min(low, sum += step.delta_us);
    high = std::max(high, sum);
  }
  const double names = width_ * 0.38;
  const double figures = metrics.horizontalAdvance("+000.0 ms") + chart_margin;
  const auto x_of = [&](double time) {
    return names + chart_margin +
           ((width_ - names - figures - (2 * chart_margin)) * (time - low) /
            std::max(high - low, 1e-9));
  };
  // The band stands behind every step, so that a step can be held against it.
  QColor band_colour = theme.edge;
  band_colour.setAlpha(56);
  const double bottom = chart_margin + (line_height_ * static_cast<double>(steps_.size() + 2));
  painter.fillRect(QRectF(QPointF(x_of(band[0]), chart_margin), QPointF(x_of(band[1]), bottom)),
                   band_colour);
  painter.fillRect(
      QRectF(x_of(0), chart_margin, 1, line_height_ * static_cast<double>(steps_.size() + 1)),
      theme.frame);

  double y = chart_margin;
  const auto paint_line = [&](const QString& name, const QColor& ink, double from, double delta,
                              const QColor& fill) {
    const QRectF bar =
        QRectF(QPointF(x_of(from), y + 2), QPointF(x_of(from + delta), y + line_height_ - 2))
            .normalized();
    painter.fillRect(bar.adjusted(0, 0, 1, 0), fill);
    painter.setPen(ink);
    painter.drawText(QRectF(chart_margin, y, names - chart_margin, line_height_),
                     Qt::AlignVCenter | Qt::AlignRight,
                     metrics.elidedText(name, Qt::ElideLeft, names - chart_margin));
    painter.drawText(QRectF(0, y, width_ - chart_margin, line_height_),
                     Qt::AlignVCenter | Qt::AlignRight,
                     local_number(qt(signed_text(delta, Unit::time))));
    y += line_height_;
  };
  for (double sum = 0; const compare::WaterfallStep& step : steps_) {
    const QColor ink = step.row ? theme.ink : theme.faint_ink;
    const bool is_noise = step.row ? latency.rows[*step.row].within_noise : no_verdict;
    const QColor signed_colour = difference_colour(step.delta_us < 0 ? -0.65 : 0.65);
    paint_line(step.row ? qt(step.name) : term(step.name),
               step.row && std::ranges::contains(marked, *step.row) ? theme.accent : ink, sum,
               step.delta_us, is_noise ? theme.frame : signed_colour);
    sum += step.delta_us;
  }
  painter.setFont(sized(font_, font_.pixelSize(), true));
  const QString doubt =
      comparison_.has_prediction() ? tr("Total: within error") : tr("Total: within noise");
  paint_line(no_verdict ? doubt : tr("Total change, A to B"), theme.ink, 0, latency.delta.value,
             no_verdict ? theme.frame : theme.faint_ink);
  if (band[0] >= band[1]) return;
  const QString range =
      local_number(qt(signed_text(band[0], Unit::time) + " … " + signed_text(band[1], Unit::time)));
  painter.setFont(font_);
  painter.setPen(theme.faint_ink);
  painter.drawText(QRectF(chart_margin, y, names - chart_margin, line_height_),
                   Qt::AlignVCenter | Qt::AlignRight,
                   comparison_.has_prediction() ? tr("Band of error") : tr("Band of noise"));
  painter.drawText(QRectF(0, y, width_ - chart_margin, line_height_),
                   Qt::AlignVCenter | Qt::AlignRight, range);
}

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

void Waterfall::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const Theme theme = Theme::of(palette());
  if (comparison_ && comparison_->latency) chart().paint(painter, theme, marked_);
}

WaterfallChart Waterfall::chart() const {
  return {*comparison_, size(), sized(font(), 11), QFontMetricsF(sized(font(), 11)).height() + 4};
}

void Waterfall::mousePressEvent(QMouseEvent* event) {
  if (!comparison_ || !comparison_->latency) return;
  if (const auto row = chart().row_at(event->position().y())) emit picked({*row}, false);
}

}  // namespace layerheat
