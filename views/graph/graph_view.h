// The graph on screen: pans, zooms, and tells which item the user means.
#pragma once

#include <QWidget>
#include <optional>

#include "views/graph/heatmap.h"
#include "views/graph/selection.h"

namespace layerheat {

class Minimap;

class GraphView : public QWidget {
  Q_OBJECT

 public:
  explicit GraphView(QWidget* parent = nullptr);

  /// `anchor`, if both scenes have it, keeps its place on screen, and stays under the pointer.
  void set_heatmap(std::shared_ptr<const Heatmap> heatmap, ItemId anchor = {});
  [[nodiscard]] const Heatmap* heatmap() const { return heatmap_.get(); }
  [[nodiscard]] const std::shared_ptr<const Heatmap>& shared_heatmap() const { return heatmap_; }
  void set_selection(const Selection& selection);
  /// Fades every item that holds none of `nodes`. `nodes` is absent if there is no search.
  void set_found(const std::optional<std::vector<NodeId>>& nodes);
  void set_minimap_wanted(bool wanted);

  /// Shows the costliest region, at a size that can be read.
  void show_start();
  void zoom_to_fit();
  void zoom_by(double factor);
  /// Scrolls only if the item is not in view already.
  void reveal(ItemId item);

  [[nodiscard]] double zoom() const { return zoom_; }
  /// The point of the scene in the middle of the view.
  [[nodiscard]] QPointF centre() const { return to_scene(canvas().center()); }
  /// Does not emit `moved`.
  void look_at(QPointF centre, double zoom);
  /// Returns the item's box in the widget's coordinates, or a null rectangle if it is not shown.
  [[nodiscard]] QRectF rect_of(ItemId item) const;
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// Returns the part of the scene that is in view.
  [[nodiscard]] QRectF visible_area() const {
    return {to_scene({}), to_scene(canvas().bottomRight())};
  }
  [[nodiscard]] QSize sizeHint() const override { return {640, 600}; }

 signals:
  /// `item` is unset for a click on the background.
  void picked(layerheat::ItemId item);
  void picked_edge(layerheat::TensorId tensor);
  /// Follows the `picked` or `picked_edge` of what lies under the pointer.
  void wants_menu(QPoint global_position);
  void toggled(layerheat::ItemId module);
  void moved();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  [[nodiscard]] QPointF to_scene(QPointF point) const { return (point - offset_) / zoom_; }
  [[nodiscard]] const Scene::Box* box_at(QPointF point) const;
  /// Returns the tensor of the edge nearest to the point, unless a closed box or a header lies
  /// there.
  [[nodiscard]] TensorId edge_at(QPointF point) const;
  [[nodiscard]] QString tip_for(TensorId id) const;
  void pick_at(QPointF point);
  void hover(TensorId tensor);
  [[nodiscard]] bool on_toggle(QPointF point) const;
  [[nodiscard]] bool runs_down() const {
    return !heatmap_ || heatmap_->scene().direction == Direction::down;
  }
  /// Returns the area that the legend and the minimap leave free.
  [[nodiscard]] QRectF canvas() const;
  [[nodiscard]] QSizeF extent() const {
    return QSizeF(heatmap_->scene().width, heatmap_->scene().height) * zoom_;
  }
  [[nodiscard]] double fitting_zoom() const;
  [[nodiscard]] QString tip_for(const Scene::Box& box) const;
  /// Returns the largest box that holds the costliest item and fits the view at a readable size.
  [[nodiscard]] const Scene::Box* costliest_region() const;
  [[nodiscard]] bool shows_minimap() const;
  void place_minimap();
  void zoom_around(QPointF point, double zoom);
  void pan_to(QPointF offset);
  void toggle_at(ItemId module, QPointF point);

  std::shared_ptr<const Heatmap> heatmap_;
  Minimap* minimap_;
  bool minimap_wanted_ = true;
  Selection selection_;
  TensorId hovered_;
  std::optional<IdVector<ItemId, bool>> found_;
  double zoom_ = 1;
  QPointF offset_;
  bool untouched_ = true;  ///< True until the user moves. Until then a resize calls `show_start`.
  std::optional<QPointF> pressed_at_;
  std::optional<QPointF> toggled_at_;
  bool dragging_ = false;
};

}  // namespace layerheat
