#include "views/charts/plot.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace layerheat {

std::vector<double> binary_ticks(double most, double parts) {
  const double step = std::exp2(std::floor(std::log2(std::max(most / parts, 1.0))));
  std::vector<double> ticks;
  for (int index = 0; index * step <= most; ++index) ticks.push_back(index * step);
  return ticks;
}

double Axis::share_of(double value) const {
  if (most <= least) return 0.5;
  return logarithmic ? std::log(value / least) / std::log(most / least)
                     : (value - least) / (most - least);
}

std::vector<double> Axis::ticks_for(double pixels, double apart) const {
  static constexpr std::array round_steps{1.0, 2.0, 5.0, 10.0, 20.0};
  std::vector<double> candidates = ticks;
  if (ticks.empty() && most > least && logarithmic) {
    for (auto power = static_cast<int>(std::ceil(std::log10(least))); std::pow(10, power) <= most;
         ++power)
      candidates.push_back(std::pow(10, power));
  } else if (ticks.empty() && most > least) {
    const double rough = (most - least) * apart / std::max(pixels, apart);
    const double unit = std::pow(10, std::floor(std::log10(rough)));
    const double step = unit * *std::ranges::lower_bound(round_steps, rough / unit);
    for (auto index = static_cast<int>(std::ceil(least / step)); index * step <= most; ++index)
      candidates.push_back(index * step);
  }
  std::vector<double> kept;
  for (const double value : candidates) {
    if (kept.empty() || (share_of(value) - share_of(kept.back())) * pixels >= apart - 1)
      kept.push_back(value);
  }
  return kept;
}

Plot::Plot(const QRectF& outer, Axis x, Axis y, const QFontMetricsF& metrics)
    : outer_(outer), x_(std::move(x)), y_(std::move(y)) {
  area_ = outer.adjusted(0, metrics.height() + 14, -18, -(2 * metrics.height()) - 12);
  double widest = 0;
  for (const double tick : y_.ticks_for(area_.height(), 2 * metrics.height()))
    widest = std::max(widest, metrics.horizontalAdvance(y_.text(tick)));
  area_.setLeft(outer.left() + widest + 16);
}

QPointF Plot::at(double x, double y) const {
  return {area_.left() + (x_.share_of(x) * area_.width()),
          area_.bottom() - (y_.share_of(y) * area_.height())};
}

void Plot::paint(QPainter& painter, const Theme& theme) const {
  const QFontMetricsF metrics(painter.font());
  const double line = metrics.height();
  QColor grid = theme.frame;
  grid.setAlpha(90);
  const auto write = [&](const QRectF& place, int flags, const QString& text) {
    painter.setPen(theme.faint_ink);
    painter.drawText(place, flags | Qt::TextDontClip, text);
  };
  for (const double tick : y_.ticks_for(area_.height(), 2 * line)) {
    const double y = std::round(at(x_.most, tick).y());
    painter.fillRect(QRectF(area_.left(), y, area_.width(), 1), grid);
    write({area_.left() - 6, y, 0, 0}, Qt::AlignRight | Qt::AlignVCenter, y_.text(tick));
  }
  for (const double tick : x_.ticks_for(area_.width(), metrics.horizontalAdvance(x_.text(x_.most)) +
                                                           (x_.ticks.empty() ? 36 : 8))) {
    const double x = std::round(at(tick, y_.most).x());
    painter.fillRect(QRectF(x, area_.top(), 1, area_.height()), grid);
    write({x, area_.bottom() + 4, 0, 0}, Qt::AlignHCenter | Qt::AlignTop, x_.text(tick));
  }
  painter.fillRect(QRectF(area_.left(), std::round(area_.bottom()), area_.width(), 1), theme.edge);
  write({area_.center().x(), area_.bottom() + line + 6, 0, 0}, Qt::AlignHCenter | Qt::AlignTop,
        x_.title);
  write({outer_.left() + 10, outer_.top() + 6, 0, 0}, Qt::AlignLeft | Qt::AlignTop,
        metrics.elidedText(y_.title, Qt::ElideRight, outer_.width() - 20));
}

}  // namespace layerheat
