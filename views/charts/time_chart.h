// A run as one bar: its nodes by what bounds them, and its overheads, over the run with no
// profiler.
#pragma once

#include "views/charts/chart.h"

namespace layerheat {

/// For a bound, or for a kind of overhead.
QColor colour_of_part(std::string_view kind);

class TimeChart : public Chart {
  Q_DECLARE_TR_FUNCTIONS(TimeChart)

 public:
  /// What it takes on screen.
  static constexpr int least_height = 58;

  [[nodiscard]] Spot spot_at(QPointF point) const override;

 protected:
  void refresh(bool new_model) override;
  void draw(QPainter& painter, const Theme& theme) override;

 private:
  [[nodiscard]] static QString name_of(const Overhead& part);

  std::vector<Overhead> parts_;
  std::vector<QRectF> bars_;
};

}  // namespace layerheat
