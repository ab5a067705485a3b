// The axes of a chart.
#pragma once

#include <QPainter>
#include <functional>

#include <QFontMetricsF>
#include <vector>
#include "views/style/theme.h"

namespace layerheat {

/// Maps values to a span of pixels.
struct Axis {
  double least = 0;
  double most = 1;
  bool logarithmic = false;
  std::function<QString(double)> text;
  QString title;
  std::vector<double> ticks;  ///< If empty, round values are chosen.

  /// Returns the value's position along the axis, from 0 to 1.
  [[nodiscard]] double share_of(double value) const;
  [[nodiscard]] std::vector<double> ticks_for(double pixels, double apart) const;
};

/// Returns about `parts` ticks from 0 on. Powers of two are round in tokens and in bytes.
std::vector<double> binary_ticks(double most, double parts);

/// Two axes in a rectangle, which also has to hold their labels.
class Plot {
 public:
  Plot() = default;
  Plot(const QRectF& outer, Axis x, Axis y, const QFontMetricsF& metrics);

  [[nodiscard]] const QRectF& area() const { return area_; }
  [[nodiscard]] QPointF at(double x, double y) const;
  void paint(QPainter& painter, const Theme& theme) const;

 private:
  QRectF outer_;
  QRectF area_;
  Axis x_;
  Axis y_;
};

}  // namespace layerheat
