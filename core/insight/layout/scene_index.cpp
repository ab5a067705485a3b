// Finds a scene's boxes and edges by item, point or area.
#include "core/insight/layout/scene.h"

namespace layerheat {

void Scene::index(std::size_t items) {
  places_.assign(items, -1);
  for (std::int32_t place = 0; const Box& box : boxes) places_[box.item] = place++;
  box_index_ = RectIndex(boxes);
  edge_index_ = RectIndex(edges);
}

const Scene::Box* Scene::find(ItemId item) const {
  return places_.holds(item) && places_[item] >= 0 ? &boxes[static_cast<std::size_t>(places_[item])]
                                                   : nullptr;
}

const Scene::Box* Scene::at(Point point) const {
  const auto found = boxes_in({point.x, point.y, 0, 0});
  return found.empty() ? nullptr : found.back();
}

std::vector<const Scene::Box*> Scene::boxes_in(const Rect& area) const {
  return box_index_.meeting(area, boxes);
}
std::vector<const Scene::Edge*> Scene::edges_in(const Rect& area) const {
  return edge_index_.meeting(area, edges);
}

}  // namespace layerheat
