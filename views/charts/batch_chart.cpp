#include "views/charts/batch_chart.h"

#include "core/base/advice.h"
#include "views/style/wording.h"

namespace layerheat {

void BatchChart::refresh(bool /*new_model*/) {
  points_.clear();
  if (view().timed_now()) {
    for (const SweepPoint& point : view().timings->recording.sweep) {
      if (const Spread spread = point.spread(); spread.p5 > 0 && point.batch > 0)
        points_.push_back(
            {static_cast<double>(point.size), static_cast<double>(point.batch), spread});
    }
  }
  std::ranges::sort(points_, {}, &Point::size);
  if (analysis().origin.type == Origin::Type::trace)
    lack(Needs::other,
         say("This is a trace, which cannot be run.").with(say("Open the model that was traced.")));
  else if (points_.empty())
    lack(Needs::sweep, say("This chart needs a sweep.").with(advice::give_sweep()));
}

void BatchChart::draw(QPainter& painter, const Theme& theme) {
  const std::string& swept = view().timings->recording.swept;
  const bool from_zero = points_.front().size == 0;
  const Axis batches{points_.front().size / 1.3,
                     points_.back().size * (from_zero ? 1.05 : 1.3),
                     !from_zero,
                     [](double value) { return QString::number(value); },
                     swept.empty() ? tr("Batch size") : qt(swept),
                     {std::from_range, points_ | std::views::transform(&Point::size)}};
  for (const bool rate : {false, true}) {
    const auto value = [&](const Point& point, double time_us) {
      return rate ? point.batch * 1e6 / time_us : time_us;
    };
    double most = 0;
    for (const Point& point : points_)
      most = std::max({most, value(point, point.latency.p5), value(point, point.latency.p95)});
    const Axis y{
        .most = most * 1.1,
        .text = [rate](double each) { return cell_text(each, rate ? Unit::count : Unit::time); },
        .title = rate ? tr("Samples per second") : tr("Latency, with p5 to p95")};
    const Plot& plot =
        plots_.at(rate ? 1 : 0) = {QRectF(rate ? width() / 2.0 : 0, 0, width() / 2.0, height()),
                                   batches, y, QFontMetricsF(painter.font())};
    plot.paint(painter, theme);
    const QColor colour = rate ? theme.accent : heat_colour(0.55);
    QPolygonF line;
    painter.setPen(QPen(colour, 1.6));
    painter.setBrush(colour);
    for (const Point& point : points_) {
      line << plot.at(point.size, value(point, point.latency.median));
      painter.drawEllipse(line.back(), 3, 3);
      painter.drawLine(plot.at(point.size, value(point, point.latency.p5)),
                       plot.at(point.size, value(point, point.latency.p95)));
    }
    painter.drawPolyline(line);
  }
}

Chart::Spot BatchChart::spot_at(QPointF point) const {
  const Plot& plot = plots_.at(point.x() < width() / 2.0 ? 0 : 1);
  const Point nearest = std::ranges::min(points_, {}, [&](const Point& each) {
    return std::abs(plot.at(each.size, 0).x() - point.x());
  });
  return {selection(),
          tr("At %1: %2, or %3 samples per second")
              .arg(QString::number(nearest.size), cell_text(nearest.latency.median, Unit::time),
                   cell_text(nearest.batch * 1e6 / nearest.latency.median, Unit::count))};
}

}  // namespace layerheat
