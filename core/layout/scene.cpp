// Everything here is worked out with the data flowing down. For a scene that runs to the right,
// the boxes go in turned, and the result is mirrored at the diagonal.
#include "core/layout/scene.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include "core/base/text.h"

namespace layerheat {
namespace {

using Type = Item::Type;

constexpr Sketch::Box node_box{156, 38};
constexpr Sketch::Box closed_box{184, 42};
constexpr Sketch::Box terminal_box{136, 34};
constexpr double side_padding = 12;

/// Where a tensor crosses the top or the bottom of a group.
struct Port {
  TensorId tensor;
  int box = 0;        ///< In the group's sketch.
  double offset = 0;  ///< Of its outer end, from the middle of the border.
};

/// An open group, in its own coordinates.
struct Room {
  std::vector<Port> ins;
  std::vector<Port> outs;
  const Placement* placement = nullptr;
  Sketch sketch;
  Point origin;  ///< Of the placement inside the frame.
  int width = 0;
  int height = 0;
};

class SceneMaker {
 public:
  SceneMaker(const Outline& outline, const OpenSet& open, PlacementCache& cache,
             const Placer& place, Direction direction)
      : outline_(outline),
        open_(open),
        cache_(cache),
        place_(place),
        rooms_(outline.items.size()),
        places_(outline.items.size()),
        turned_(direction == Direction::right) {
    scene_.direction = direction;
  }

  Result<Scene> make() && {
    LH_CHECK(measure(root_item));
    const Point size = upright({static_cast<double>(rooms_[root_item]->width),
                                static_cast<double>(rooms_[root_item]->height)});
    scene_.width = size.x;
    scene_.height = size.y;
    scene_.boxes.reserve(box_count_);
    scene_.edges.reserve(edge_count_);
    scene_.points.reserve(point_count_);
    emit(root_item, {});
    scene_.index(outline_.items.size());
    return std::move(scene_);
  }

 private:
  [[nodiscard]] Point upright(Point point) const {
    return turned_ ? Point{point.y, point.x} : point;
  }

  /// An open child must have been measured.
  [[nodiscard]] bool is_open(ItemId id) const { return id && rooms_[id] != nullptr; }

  [[nodiscard]] Sketch::Box box_of(ItemId id) const {
    if (is_open(id)) return {rooms_[id]->width, rooms_[id]->height};
    Sketch::Box box = outline_.items[id].type == Type::node ? node_box : terminal_box;
    if (outline_.items[id].type == Type::module) box = closed_box;
    return turned_ ? Sketch::Box{box.height, box.width} : box;
  }

  Result<> measure(ItemId id) {
    Room& room = *(rooms_[id] = &store_.emplace_back());
    const std::vector<Wire>& wires = outline_.wires[id];
    room.sketch.boxes.reserve(outline_.items[id].children.size() + 2);
    room.sketch.edges.reserve(wires.size());
    for (const ItemId child : outline_.items[id].children) {
      const Type type = outline_.items[child].type;
      if (type == Type::piece || (type == Type::module && open_.contains(child)))
        LH_CHECK(measure(child));
      places_[child] = static_cast<int>(room.sketch.boxes.size());
      room.sketch.boxes.push_back(box_of(child));
    }
    const auto port = [&](std::vector<Port>& ports, TensorId tensor, Sketch::Place place) {
      if (const auto found = std::ranges::find(ports, tensor, &Port::tensor); found != ports.end())
        return found->box;
      room.sketch.boxes.push_back({1, 1, place});
      return ports.emplace_back(tensor, static_cast<int>(room.sketch.boxes.size()) - 1).box;
    };
    for (const Wire& wire : wires) {
      const int from =
          wire.from ? places_[wire.from] : port(room.ins, wire.tensor, Sketch::Place::top);
      const int to =
          wire.to ? places_[wire.to] : port(room.outs, wire.tensor, Sketch::Place::bottom);
      room.sketch.edges.push_back(
          {from, to, !wire.from || is_open(wire.from), !wire.to || is_open(wire.to)});
    }
    LH_TRY(placement, cache_.get(room.sketch, place_, stand_ins_));
    room.placement = placement;
    frame(room, outline_.items[id]);

    const std::size_t ports = room.ins.size() + room.outs.size();
    box_count_ += room.sketch.boxes.size() - ports;
    edge_count_ += wires.size() + ports;
    point_count_ += 7 * ports;
    for (const Curve& curve : placement->curves) point_count_ += curve.size();
    return {};
  }

  /// Spaces the outer ends evenly, and gives the room that the curves to the inner ends need.
  static double spread(std::vector<Port>& ports, const Placement& placement) {
    const auto inner = [&](const Port& port) {
      return placement.centres[static_cast<std::size_t>(port.box)].x - (placement.width / 2);
    };
    std::ranges::sort(ports, {},
                      [&](const Port& port) { return std::pair(inner(port), port.box); });
    double widest = 0;
    for (std::size_t index = 0; index < ports.size(); ++index) {
      ports[index].offset =
          (static_cast<double>(index) - (static_cast<double>(ports.size() - 1) / 2)) * port_spacing;
      widest = std::max(widest, std::abs(inner(ports[index]) - ports[index].offset));
    }
    return widest < 2 ? 0 : std::clamp(widest / 3, 12.0, 40.0);
  }

  void frame(Room& room, const Item& item) const {
    const Placement& placement = *room.placement;
    double top = spread(room.ins, placement);
    double bottom = spread(room.outs, placement);
    double width =
        std::max(placement.width,
                 static_cast<double>(std::max(room.ins.size(), room.outs.size())) * port_spacing);
    if (item.type == Type::module) {
      bottom += room.outs.empty() ? side_padding : 0;
      if (turned_) {
        width +=
            2 *
            header_height;  // On both sides, so that edges still run straight through the middle.
        top += room.ins.empty() ? side_padding : 0;
      } else {
        const double title = std::clamp((8.0 * static_cast<double>(display_width(item.title))) + 30,
                                        item.twins > 1 ? 104.0 : 84.0, 170.0);
        width = std::max(width + (2 * side_padding),
                         (2 * title) + (static_cast<double>(room.ins.size()) * port_spacing));
        // With a straight edge, the gap that dot leaves under the port can share the header's room.
        top +=
            header_height + (room.ins.empty() ? 8 : 0) - (top == 0 && !room.ins.empty() ? 12 : 0);
      }
    }
    room.width = static_cast<int>(std::ceil(width));
    room.height = static_cast<int>(std::ceil(top + placement.height + bottom));
    room.origin = {(room.width - placement.width) / 2, top};
  }

  [[nodiscard]] double offset_at(ItemId id, std::vector<Port> Room::* side, TensorId tensor) const {
    return is_open(id) ? std::ranges::find(rooms_[id]->*side, tensor, &Port::tensor)->offset : 0;
  }

  void add_edge(const Curve& curve, Point origin, TensorId tensor, bool ends) {
    Scene::Edge edge{
        .first = scene_.points.size(), .size = curve.size(), .tensor = tensor, .ends = ends};
    for (const Point& point : curve) {
      const Point at = scene_.points.emplace_back(upright(point + origin));
      edge.rect = &point == curve.data() ? Rect{at.x, at.y} : edge.rect.joined({at.x, at.y});
    }
    scene_.edges.push_back(edge);
  }

  void emit_wires(ItemId id, Point origin) {
    const Room& room = *rooms_[id];
    for (const auto& [wire, edge, placed] :
         std::views::zip(outline_.wires[id], room.sketch.edges, room.placement->curves)) {
      const auto side = [&](int box, double half) {
        const auto at = static_cast<std::size_t>(box);
        return room.placement->centres[at] + Point{0, half * room.sketch.boxes[at].height};
      };
      curve_ = placed;
      if (curve_.size() < 4) curve_ = between(side(edge.from, 0.5), side(edge.to, -0.5));
      // Ends at ports are put exactly there, and leave straight up or down.
      const auto pin = [](Point& end, Point& control, Point target) {
        control.x = target.x;
        end = target;
      };
      if (edge.from_bottom)
        pin(curve_[0], curve_[1],
            side(edge.from, wire.from ? 0.5 : 0) +
                Point{offset_at(wire.from, &Room::outs, wire.tensor), 0});
      if (edge.to_top)
        pin(curve_.back(), curve_[curve_.size() - 2],
            side(edge.to, wire.to ? -0.5 : 0) +
                Point{offset_at(wire.to, &Room::ins, wire.tensor), 0});
      add_edge(curve_, origin, wire.tensor, !edge.to_top);
    }
  }

  void emit(ItemId id, Point corner) {
    const Room& room = *rooms_[id];
    const Point origin = corner + room.origin;
    const auto inner = [&](int box) {
      return origin + room.placement->centres[static_cast<std::size_t>(box)];
    };
    const double middle = corner.x + (room.width / 2.0);
    const double header =
        outline_.items[id].type == Type::module && !turned_ ? header_height - 4 : 0;
    for (const Port& port : room.ins) {
      const Point outer{middle + port.offset, corner.y};
      const Point below{outer.x, std::min(inner(port.box).y, corner.y + header)};
      curve_ = between(outer, below);
      curve_.append_range(between(below, inner(port.box)) | std::views::drop(1));
      add_edge(curve_, {}, port.tensor, false);
    }
    for (const Port& port : room.outs)
      add_edge(between(inner(port.box), {middle + port.offset, corner.y + room.height}), {},
               port.tensor, false);
    emit_wires(id, origin);

    std::vector<TensorId> outputs(room.sketch.boxes.size());
    for (const Wire& wire : outline_.wires[id] | std::views::reverse) {
      if (wire.from) outputs[static_cast<std::size_t>(places_[wire.from])] = wire.tensor;
    }
    for (const ItemId child : outline_.items[id].children) {
      const auto place = static_cast<std::size_t>(places_[child]);
      const Point size{static_cast<double>(room.sketch.boxes[place].width),
                       static_cast<double>(room.sketch.boxes[place].height)};
      const Point at = inner(places_[child]) + Point{-size.x / 2, -size.y / 2};
      if (!is_open(child) || outline_.items[child].type != Type::piece) {
        const int ports =
            is_open(child) && !turned_ ? static_cast<int>(rooms_[child]->ins.size()) : 0;
        scene_.boxes.push_back({child,
                                {upright(at).x, upright(at).y, upright(size).x, upright(size).y},
                                is_open(child),
                                ports,
                                outputs[place]});
      }
      if (is_open(child)) emit(child, at);
    }
  }

  const Outline& outline_;
  const OpenSet& open_;
  PlacementCache& cache_;
  const Placer& place_;
  std::map<Sketch, Placement> stand_ins_;
  std::deque<Room> store_;
  IdVector<ItemId, Room*> rooms_;
  IdVector<ItemId, int> places_;  ///< In the sketch of the item's parent.
  bool turned_;
  std::size_t box_count_ = 0;
  std::size_t edge_count_ = 0;
  std::size_t point_count_ = 0;
  Curve curve_;
  Scene scene_;
};

}  // namespace

Result<const Placement*> PlacementCache::get(const Sketch& sketch, const Placer& place,
                                             std::map<Sketch, Placement>& stand_ins) {
  if (const auto found = stand_ins.find(sketch); found != stand_ins.end()) return &found->second;
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(sketch); found != known_.end()) return &found->second;
  lock.unlock();
  LH_TRY(attempt, place(sketch));
  const Placement& placement = attempt.placement;
  if (placement.centres.size() != sketch.boxes.size() ||
      placement.curves.size() != sketch.edges.size()) {
    return error(Fault::cannot_run, say("The layout does not match the graph."),
                 say("Reinstall LayerHeat."));
  }
  lock.lock();
  const bool settled =
      attempt.end == Attempt::End::settled ||
      (attempt.end == Attempt::End::timed_out && !timed_out_.insert(sketch).second);
  return &(settled ? known_ : stand_ins)
              .try_emplace(sketch, std::move(attempt.placement))
              .first->second;
}

Result<Scene> make_scene(const Outline& outline, const OpenSet& open, PlacementCache& cache,
                         const Placer& place, Direction direction) {
  return SceneMaker(outline, open, cache, place, direction).make();
}

}  // namespace layerheat
