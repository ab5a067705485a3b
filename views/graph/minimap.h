// The whole graph as a strip of colour beside the view, with the part that is in view marked.
#pragma once

#include <QWidget>

#include "views/graph/heatmap.h"

namespace layerheat {

class Minimap : public QWidget {
  Q_OBJECT

 public:
  static constexpr int thickness = 46;

  explicit Minimap(QWidget* parent = nullptr);
  void set_heatmap(std::shared_ptr<const Heatmap> heatmap);
  /// `viewport` is in the scene's coordinates.
  void set_viewport(const QRectF& viewport);

 signals:
  void wants_centre(QPointF scene_point);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* /*event*/) override {}
  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {}

 private:
  /// Graphs are long and thin, so each axis has its own scale.
  [[nodiscard]] QTransform from_scene() const;

  std::shared_ptr<const Heatmap> heatmap_;
  QRectF viewport_;
  QImage picture_;
};

}  // namespace layerheat
