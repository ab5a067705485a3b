// The steps from A's latency to B's.
#pragma once

#include <QWidget>

#include <QCoreApplication>
#include "core/output/table/comparison_tables.h"
#include "views/style/theme.h"

namespace layerheat {

/// Draws as many steps as there is room for. The comparison must have timings, and outlive this.
class WaterfallChart {
  Q_DECLARE_TR_FUNCTIONS(layerheat::Waterfall)

 public:
  WaterfallChart(const compare::Comparison& comparison, QSizeF size, QFont font,
                 double line_height);

  void paint(QPainter& painter, const Theme& theme,
             const std::vector<std::size_t>& marked = {}) const;
  [[nodiscard]] std::optional<std::size_t> row_at(double y) const;

 private:
  const compare::Comparison& comparison_;
  double width_;
  QFont font_;
  double line_height_;
  std::vector<compare::WaterfallStep> steps_;
};

class Waterfall : public QWidget {
  Q_OBJECT

 public:
  Waterfall();

  void set_comparison(std::shared_ptr<const compare::Comparison> comparison);
  void mark(const std::vector<std::size_t>& rows);
  [[nodiscard]] QSize sizeHint() const override { return {480, 260}; }

 signals:
  void picked(const std::vector<std::size_t>& rows, bool module);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;

 private:
  [[nodiscard]] WaterfallChart chart() const;

  std::shared_ptr<const compare::Comparison> comparison_;
  std::vector<std::size_t> marked_;
};

}  // namespace layerheat
