#include "views/graph/minimap.h"

#include <QMouseEvent>

#include "views/graph/scene_painter.h"

namespace layerheat {

Minimap::Minimap(QWidget* parent) : QWidget(parent) {
  setAccessibleName(tr("Minimap"));
  setAttribute(Qt::WA_OpaquePaintEvent);
  setCursor(Qt::PointingHandCursor);
}

void Minimap::set_heatmap(std::shared_ptr<const Heatmap> heatmap) {
  heatmap_ = std::move(heatmap);
  picture_ = {};
  update();
}

void Minimap::set_viewport(const QRectF& viewport) {
  viewport_ = viewport;
  update();
}

QTransform Minimap::from_scene() const {
  constexpr double inset = 6;
  constexpr double largest = 0.2;
  const Scene& scene = heatmap_->scene();
  const double x = std::min((width() - (2 * inset)) / std::max(scene.width, 1.0), largest);
  const double y = std::min((height() - (2 * inset)) / std::max(scene.height, 1.0), largest);
  return {x,
          0,
          0,
          y,
          scene.direction == Direction::down ? (width() - (scene.width * x)) / 2 : inset,
          scene.direction == Direction::down ? inset : (height() - (scene.height * y)) / 2};
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
  if (!heatmap_) return;
  const Theme theme = Theme::of(palette());
  const double ratio = devicePixelRatio();
  if (picture_.size() != size() * ratio) {
    picture_ = QImage(size() * ratio, QImage::Format_RGB32);
    picture_.fill(theme.plain_fill);
    paint_overview(picture_, *heatmap_, from_scene() * QTransform::fromScale(ratio, ratio), theme);
    picture_.setDevicePixelRatio(ratio);
  }
  QPainter painter(this);
  painter.drawImage(0, 0, picture_);
  painter.setPen(theme.frame);
  painter.drawLine(0, 0, heatmap_->scene().direction == Direction::down ? 0 : width(),
                   heatmap_->scene().direction == Direction::down ? height() : 0);

  QRectF seen = from_scene().mapRect(viewport_);
  const QSizeF lacking = (QSizeF(6, 6) - seen.size()).expandedTo({0, 0}) / 2;
  seen = seen.adjusted(-lacking.width(), -lacking.height(), lacking.width(), lacking.height()) &
         QRectF(rect()).adjusted(2, 2, -2, -2);
  QColor tint = theme.accent;
  tint.setAlpha(30);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(theme.accent, 1.2));
  painter.setBrush(tint);
  painter.drawRoundedRect(seen, 2, 2);
}

void Minimap::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) picture_ = {};
}

void Minimap::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void Minimap::mouseMoveEvent(QMouseEvent* event) {
  if (heatmap_ && event->buttons().testFlag(Qt::LeftButton))
    emit wants_centre(from_scene().inverted().map(event->position()));
}

}  // namespace layerheat
