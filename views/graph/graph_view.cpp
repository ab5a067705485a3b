#include "views/graph/graph_view.h"

#include <QApplication>
#include <QMouseEvent>
#include <QPainterPath>
#include <QToolTip>
#include <cmath>

#include "views/graph/legend.h"
#include "views/graph/minimap.h"
#include "views/graph/module_names.h"
#include "views/graph/scene_painter.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

constexpr double margin = 16;
constexpr double readable_zoom = 0.8;
constexpr double least_start_zoom = 0.7;
constexpr double least_named_zoom = 0.55;
constexpr double most_zoom = 4;
constexpr double overview_zoom = 0.04;  // Below it, a node is less than two pixels high.
constexpr double key_step = 80;

}  // namespace

GraphView::GraphView(QWidget* parent) : QWidget(parent), minimap_(new Minimap(this)) {
  setFocusPolicy(Qt::StrongFocus);
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumSize(280, 200);
  setAccessibleName(tr("Graph"));
  connect(minimap_, &Minimap::wants_centre, this, [this](QPointF point) {
    const QPointF wanted = canvas().center() - (point * zoom_);
    pan_to({extent().width() > canvas().width() ? wanted.x() : offset_.x(),
            extent().height() > canvas().height() ? wanted.y() : offset_.y()});
  });
}

void GraphView::set_heatmap(std::shared_ptr<const Heatmap> heatmap, ItemId anchor) {
  const QRectF before = rect_of(anchor);
  if (!heatmap_ || &heatmap->outline() != &heatmap_->outline()) {
    selection_ = {};
    hovered_ = {};
    found_.reset();
  }
  heatmap_ = std::move(heatmap);
  minimap_->set_heatmap(heatmap_);
  place_minimap();
  const QRectF after = rect_of(anchor);
  if (!before.isNull() && !after.isNull()) {
    // The corner with the chevron stays put. If the box shrinks away from the pointer, it is moved
    // back under the pointer.
    const QPointF pointer = std::exchange(toggled_at_, std::nullopt).value_or(before.topLeft());
    const QPointF inside = pointer - before.topLeft();
    const QPointF kept(inside.x() < after.width() ? inside.x() : after.width() / 2,
                       inside.y() < after.height() ? inside.y() : after.height() / 2);
    pan_to(offset_ + pointer - kept - after.topLeft());
  }
  update();
}

void GraphView::set_selection(const Selection& selection) {
  selection_ = selection;
  update();
}

void GraphView::set_found(const std::optional<std::vector<NodeId>>& nodes) {
  found_.reset();
  if (nodes && heatmap_) {
    const Outline& outline = heatmap_->outline();
    found_.emplace(outline.items.size());
    for (const NodeId node : *nodes) {
      for (ItemId at = outline.item_of[node]; at && !(*found_)[at]; at = outline.items[at].parent)
        (*found_)[at] = true;
    }
  }
  update();
}

void GraphView::set_minimap_wanted(bool wanted) {
  minimap_wanted_ = wanted;
  place_minimap();
  update();
}

bool GraphView::shows_minimap() const {
  return minimap_wanted_ && (runs_down() ? width() : height()) >= 10 * Minimap::thickness;
}

QRectF GraphView::canvas() const {
  const int strip = shows_minimap() ? Minimap::thickness : 0;
  return QRectF(rect()).adjusted(0, 0, runs_down() ? -strip : 0,
                                 -legend_height - (runs_down() ? 0 : strip));
}

void GraphView::place_minimap() {
  const QSize free = canvas().size().toSize();
  minimap_->setGeometry(runs_down() ? QRect(free.width(), 0, Minimap::thickness, free.height())
                                    : QRect(0, free.height(), free.width(), Minimap::thickness));
  minimap_->setVisible(shows_minimap() && heatmap_);
  minimap_->set_viewport(visible_area());
}

double GraphView::fitting_zoom() const {
  const Scene& scene = heatmap_->scene();
  return std::min({(canvas().width() - (2 * margin)) / std::max(scene.width, 1.0),
                   (canvas().height() - (2 * margin)) / std::max(scene.height, 1.0), 1.1});
}

const Scene::Box* GraphView::costliest_region() const {
  const QSizeF room = (canvas().size() - QSizeF(margin, margin)) / least_start_zoom;
  const Scene::Box* box = nullptr;
  const auto fits = [&](double more) {
    return box->rect.width <= more * room.width() && box->rect.height <= more * room.height();
  };
  OpenSet around_leader;
  for (ItemId at = heatmap_->leader(); at; at = heatmap_->outline().items[at].parent)
    around_leader.insert(at);
  for (ItemId at = root_item; box == nullptr || (box->open && !fits(1)); at = box->item) {
    const std::vector<ItemId> members = heatmap_->outline().members_of(at);
    if (members.empty()) break;
    const Scene::Box* inner = heatmap_->scene().find(std::ranges::max(members, {}, [&](ItemId id) {
      return std::tuple(around_leader.contains(id), std::abs(heatmap_->figure(id)),
                        heatmap_->is_closed_stack(id) ? 0 : heatmap_->value(id).number());
    }));
    // One box says little without its module's name, so accept smaller text to show the module.
    if (box != nullptr && !inner->open && fits(least_start_zoom / least_named_zoom)) break;
    box = inner;
  }
  return box;
}

void GraphView::show_start() {
  if (!heatmap_) return;
  const Scene& scene = heatmap_->scene();
  QRectF wanted(0, 0, scene.width, scene.height);
  zoom_ = fitting_zoom();
  if (const Scene::Box* box = zoom_ < least_start_zoom ? costliest_region() : nullptr) {
    const double across = runs_down() ? (canvas().width() - (2 * margin)) / scene.width
                                      : (canvas().height() - (2 * margin)) / scene.height;
    wanted = to_qt(box->rect);
    zoom_ = std::min({std::clamp(across, readable_zoom, 1.0),
                      (canvas().width() - margin) / wanted.width(),
                      (canvas().height() - margin) / wanted.height()});
    zoom_ = std::max(zoom_, least_named_zoom);
  }
  // The region is in the middle, unless that would leave a side of the view empty.
  const auto offset = [&](double room, double whole, double middle) {
    const double spare = room - (whole * zoom_);
    return spare >= 0 ? spare / 2
                      : std::clamp((room / 2) - (middle * zoom_), spare - margin, margin);
  };
  const QSignalBlocker quiet(this);
  pan_to({offset(canvas().width(), scene.width, wanted.center().x()),
          offset(canvas().height(), scene.height, wanted.center().y())});
  untouched_ = true;
}

void GraphView::zoom_to_fit() {
  if (!heatmap_) return;
  zoom_ = fitting_zoom();
  pan_to(canvas().center() - QRectF({}, extent()).center());
}

void GraphView::zoom_by(double factor) { zoom_around(canvas().center(), zoom_ * factor); }

void GraphView::zoom_around(QPointF point, double zoom) {
  if (!heatmap_) return;
  const QPointF fixed = to_scene(point);
  zoom_ = std::clamp(zoom, std::min(fitting_zoom(), 0.25), most_zoom);
  pan_to(point - (fixed * zoom_));
}

/// Some of the graph always stays in view.
void GraphView::pan_to(QPointF offset) {
  if (!heatmap_) return;
  constexpr double kept = 60;
  offset_ = {std::clamp(offset.x(), kept - extent().width(), canvas().width() - kept),
             std::clamp(offset.y(), kept - extent().height(), canvas().height() - kept)};
  untouched_ = false;
  place_minimap();
  update();
  emit moved();
}

void GraphView::look_at(QPointF centre, double zoom) {
  const QSignalBlocker quiet(this);
  zoom_ = zoom;
  pan_to(canvas().center() - (centre * zoom_));
}

void GraphView::reveal(ItemId item) {
  if (rect_of(item).isNull() || (zoom_ >= readable_zoom * 0.7 &&
                                 canvas().adjusted(0, margin, 0, -margin).contains(rect_of(item))))
    return;
  zoom_ = std::max(zoom_, readable_zoom);
  const QRectF target = rect_of(item);
  const QSizeF around = ((canvas().size() - target.size()) / 2).expandedTo({margin, margin});
  pan_to(offset_ + QPointF(around.width(), around.height()) - target.topLeft());
}

QRectF GraphView::rect_of(ItemId item) const {
  const Scene::Box* box = heatmap_ && item ? heatmap_->scene().find(item) : nullptr;
  return box == nullptr ? QRectF()
                        : QRectF((to_qt(box->rect).topLeft() * zoom_) + offset_,
                                 to_qt(box->rect).size() * zoom_);
}

const Scene::Box* GraphView::box_at(QPointF point) const {
  return heatmap_ && canvas().contains(point)
             ? heatmap_->scene().at({to_scene(point).x(), to_scene(point).y()})
             : nullptr;
}

TensorId GraphView::edge_at(QPointF point) const {
  const Scene::Box* box = box_at(point);
  if (!heatmap_ || !canvas().contains(point) || zoom_ < text_zoom ||
      heatmap_->analysis().graph.unlinked || (box != nullptr && (!box->open || on_toggle(point))))
    return {};
  const Scene& scene = heatmap_->scene();
  const QPointF at = to_scene(point);
  for (const double pixels : {2, 5}) {
    const double reach = pixels / zoom_;
    QPainterPathStroker stroker;
    stroker.setWidth(2 * reach);
    for (const Scene::Edge* edge :
         scene.edges_in({at.x() - reach, at.y() - reach, 2 * reach, 2 * reach})) {
      if (stroker.createStroke(path_of(scene, *edge)).contains(at)) return edge->tensor;
    }
  }
  return {};
}

void GraphView::hover(TensorId tensor) {
  if (std::exchange(hovered_, tensor) != tensor) update();
}

void GraphView::pick_at(QPointF point) {
  if (!heatmap_) return;
  if (const TensorId tensor = edge_at(point)) {
    emit picked_edge(tensor);
    return;
  }
  const Scene::Box* box = box_at(point);
  emit picked(box != nullptr ? box->item : ItemId());
}

QString GraphView::tip_for(TensorId id) const {
  const Tensor& tensor = heatmap_->analysis().graph.tensors[id];
  return QString("<p style='white-space:pre'><b>%1</b><br>%2 %3, %4")
      .arg(qt(tensor.name).toHtmlEscaped(), qt(tensor.type.text("×")), qt(tensor.type.dtype_text()),
           cell_text(tensor.type.bytes(), Unit::bytes));
}

bool GraphView::on_toggle(QPointF point) const {
  const Scene::Box* box = box_at(point);
  return box != nullptr && heatmap_->outline().items[box->item].type == Item::Type::module &&
         toggle_area(*box).contains(to_scene(point));
}

QString GraphView::tip_for(const Scene::Box& box) const {
  const Item& item = heatmap_->outline().items[box.item];
  QStringList lines{"<b>" + heatmap_->name_of(box.item).toHtmlEscaped() + "</b>"};
  if (item.tensor || heatmap_->is_closed_stack(box.item)) {
    lines << heatmap_->subtitle_of(box.item).toHtmlEscaped();
  } else {
    lines << tr("%1: %2").arg(heatmap_->title(), heatmap_->label(box.item)).toHtmlEscaped();
  }
  if (heatmap_->is_closed_stack(box.item)) {
    lines << tr("Their figures are added to those of the block before them");
  } else if (heatmap_->copies(box.item) > 1) {
    lines << tr("This is the sum over %1 repeated blocks").arg(heatmap_->copies(box.item));
  }
  if (item.node) {
    const Graph& graph = heatmap_->analysis().graph;
    const auto is_param = [&](TensorId id) { return graph.tensors[id].role == Role::param; };
    for (const TensorId id :
         graph.nodes[item.node].inputs | std::views::filter(is_param) | std::views::take(4))
      lines << qt(graph.tensors[id].name + ": " + graph.tensors[id].type.text("×")).toHtmlEscaped();
  }
  for (const TensorId badge : item.badges | std::views::take(8)) {
    const Tensor& tensor = heatmap_->analysis().graph.tensors[badge];
    lines << (tensor.producer == item.node ? tr("Writes the output %1") : tr("Also reads %1"))
                 .arg(qt(tensor.name).toHtmlEscaped());
  }
  if (item.type == Item::Type::module)
    lines << (box.open ? tr("Double-click to close") : tr("Double-click to open"));
  return "<p style='white-space:pre'>" + lines.join("<br>");
}

bool GraphView::event(QEvent* event) {
  if (event->type() == QEvent::ToolTip) {
    const auto* help = static_cast<QHelpEvent*>(event);
    const Scene::Box* box = box_at(help->pos());
    QString tip = box != nullptr ? tip_for(*box) : QString();
    if (const TensorId tensor = edge_at(help->pos())) tip = tip_for(tensor);
    QToolTip::showText(help->globalPos(), tip, this);
    return true;
  }
  if (event->type() == QEvent::NativeGesture) {
    const auto* gesture = static_cast<QNativeGestureEvent*>(event);
    if (gesture->gestureType() == Qt::ZoomNativeGesture)
      zoom_around(gesture->position(), zoom_ * (1 + gesture->value()));
  }
  return QWidget::event(event);
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  const Theme theme = Theme::of(palette());
  painter.fillRect(rect(), theme.canvas);
  if (!heatmap_) return;
  if (zoom_ < overview_zoom) {
    const double ratio = devicePixelRatio();
    const QRect area =
        (QRectF(offset_, extent()).adjusted(-2, -2, 2, 2) & canvas()).toAlignedRect();
    QImage image(area.size() * ratio, QImage::Format_RGB32);
    image.fill(theme.canvas);
    const QPointF shift = (offset_ - area.topLeft()) * ratio;
    paint_overview(image, *heatmap_, {zoom_ * ratio, 0, 0, zoom_ * ratio, shift.x(), shift.y()},
                   theme);
    painter.drawImage(area, image);
  } else {
    // Without this, the minimap makes the clip region L-shaped, which halves Qt's speed.
    painter.setClipRect(canvas().toRect());
    painter.translate(offset_);
    painter.scale(zoom_, zoom_);
    paint_scene(painter, *heatmap_,
                {theme, visible_area(), zoom_, selection_, found_ ? &*found_ : nullptr, hovered_});
    painter.resetTransform();
    painter.setClipping(false);
  }
  if (zoom_ < text_zoom)
    paint_module_names(painter, *heatmap_, {zoom_, 0, 0, zoom_, offset_.x(), offset_.y()}, canvas(),
                       theme);
  const QRectF strip(0, height() - legend_height, width(), legend_height);
  painter.fillRect(strip, theme.canvas);
  painter.fillRect(QRectF(strip.topLeft(), QSizeF(width(), 1)), theme.frame);
  paint_legend(painter, *heatmap_, theme, strip.adjusted(10, 0, -10, 0));
}

void GraphView::resizeEvent(QResizeEvent* event) {
  place_minimap();
  if (untouched_) {
    show_start();
  } else if (event->oldSize().isValid()) {
    const QSignalBlocker quiet(this);
    pan_to(offset_ + QPointF((event->size().width() - event->oldSize().width()) / 2.0, 0));
  }
}

void GraphView::mousePressEvent(QMouseEvent* event) {
  pressed_at_ = event->position();
  dragging_ = false;
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
  if (!pressed_at_ || event->buttons() == Qt::NoButton) {
    hover(edge_at(event->position()));
    setCursor(hovered_ || on_toggle(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    return;
  }
  const QPointF moved = event->position() - *pressed_at_;
  dragging_ = dragging_ || moved.manhattanLength() >= QApplication::startDragDistance();
  if (!dragging_) return;
  setCursor(Qt::ClosedHandCursor);
  pan_to(offset_ + moved);
  pressed_at_ = event->position();
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
  unsetCursor();
  if (!std::exchange(pressed_at_, std::nullopt) || dragging_ || event->button() != Qt::LeftButton)
    return;
  const Scene::Box* box = box_at(event->position());
  const ItemId item = box != nullptr ? box->item : ItemId();
  const bool toggle = on_toggle(event->position());
  pick_at(event->position());
  if (toggle) toggle_at(item, event->position());
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
  if (!heatmap_) return;
  pressed_at_.reset();
  const bool by_mouse = event->reason() == QContextMenuEvent::Mouse;
  if (by_mouse) pick_at(event->pos());
  const QRectF selected = rect_of(selection_.item) & canvas();
  emit wants_menu(by_mouse || selected.isEmpty() ? event->globalPos()
                                                 : mapToGlobal(selected.center().toPoint()));
}

void GraphView::leaveEvent(QEvent* /*event*/) { hover({}); }

void GraphView::toggle_at(ItemId module, QPointF point) {
  toggled_at_ = point;
  emit toggled(module);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
  const Scene::Box* box = box_at(event->position());
  // On the chevron, the first of the two clicks has toggled the module already.
  if (box != nullptr && heatmap_->outline().items[box->item].type == Item::Type::module &&
      !on_toggle(event->position()))
    toggle_at(box->item, event->position());
}

void GraphView::wheelEvent(QWheelEvent* event) {
  if (event->modifiers().testFlag(Qt::ControlModifier)) {
    zoom_around(event->position(), zoom_ * std::pow(1.2, event->angleDelta().y() / 120.0));
    return;
  }
  const QPointF step = event->pixelDelta().isNull() ? event->angleDelta() : event->pixelDelta();
  const bool sideways = event->modifiers().testFlag(Qt::ShiftModifier) == runs_down();
  pan_to(offset_ + (sideways && step.x() == 0 ? step.transposed() : step));
}

void GraphView::keyPressEvent(QKeyEvent* event) {
  const QPointF page = runs_down() ? QPointF(0, canvas().height() - key_step)
                                   : QPointF(canvas().width() - key_step, 0);
  switch (event->key()) {
    case Qt::Key_Up: pan_to(offset_ + QPointF(0, key_step)); break;
    case Qt::Key_Down: pan_to(offset_ - QPointF(0, key_step)); break;
    case Qt::Key_Left: pan_to(offset_ + QPointF(key_step, 0)); break;
    case Qt::Key_Right: pan_to(offset_ - QPointF(key_step, 0)); break;
    case Qt::Key_PageUp: pan_to(offset_ + page); break;
    case Qt::Key_PageDown: pan_to(offset_ - page); break;
    case Qt::Key_End:
      if (heatmap_ && !heatmap_->scene().boxes.empty()) reveal(heatmap_->scene().boxes.back().item);
      break;
    case Qt::Key_Home:
      if (heatmap_ && !heatmap_->scene().boxes.empty())
        reveal(heatmap_->scene().boxes.front().item);
      break;
    case Qt::Key_Escape:
      if (heatmap_) emit picked({});
      break;
    case Qt::Key_Return:
    case Qt::Key_Enter:
    case Qt::Key_Space:
      toggled_at_.reset();
      if (heatmap_ && selection_.item &&
          heatmap_->outline().items[selection_.item].type == Item::Type::module)
        emit toggled(selection_.item);
      break;
    default: QWidget::keyPressEvent(event);
  }
}

}  // namespace layerheat
