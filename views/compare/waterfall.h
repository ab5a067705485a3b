// The steps from A's latency to B's.
#pragma once

#include <QWidget>

#include "core/compare/tables.h"

namespace layerheat {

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
  [[nodiscard]] double line_height() const;
  /// As many as there is room for.
  [[nodiscard]] std::vector<compare::WaterfallStep> steps() const;

  std::shared_ptr<const compare::Comparison> comparison_;
  std::vector<std::size_t> marked_;
};

}  // namespace layerheat
