// The code here assumes that data flows down. For a scene that flows to the right, each box's width
// and height are swapped first, and the result is transposed.
#include "core/insight/layout/scene.h"

#include <algorithm>
#include <cmath>
#include <deque>

#include <numeric>
#include "core/base/text.h"

namespace layerheat {
namespace {

using Type = Item::Type;

constexpr Sketch::Box node_box{172, 38};
constexpr Sketch::Box closed_box{196, 46};
constexpr Sketch::Box light_box{120, 20};
constexpr Sketch::Box terminal_box{136, 34};
constexpr double side_padding = 12;

/// Returns a width in which the title fits beside the figure. It grows in steps, so that blocks
/// whose names differ by a digit still share one layout.
int widened(int width, const Item& item) {
  constexpr int step = 24;
  constexpr int widest = 316;
  constexpr int of_cheap_nodes = 17;  // As in "12 cheap nodes", behind a chevron.
  const int letters = item.form == Item::Form::light
                          ? of_cheap_nodes
                          : static_cast<int>(display_width(item.title + item.kernel));
  const int needed =
      item.small ? (6 * letters) + 76 : (8 * letters) + (item.type == Type::module ? 66 : 30);
  return needed <= width ? width
                         : std::min(widest, width + ((needed - width + step - 1) / step * step));
}

/// Where a tensor crosses the top or the bottom of a group.
struct Port {
  TensorId tensor;
  int box = 0;        ///< The port's index among the boxes of the group's sketch.
  double offset = 0;  ///< The distance of the port's outer end from the middle of the border.
};

/// An open group, in its own coordinates.
struct Room {
  std::vector<Port> ins;
  std::vector<Port> outs;
  const Placement* placement = nullptr;
  Sketch sketch;
  std::span<const Wire> wires;
  /// The storage behind `wires`, if some of the outline's wires are left out.
  std::vector<Wire> own_wires;
  std::vector<std::size_t> edge_of;  ///< The sketch's edge for each wire.
  Point origin;                      ///< The placement's position inside the group's frame.
  int width = 0;
  int height = 0;
};

/// Makes the curve end vertically at a port. It bends only in the gap before the port, because
/// farther back dot's route may be avoiding a box.
void move_end(Curve& curve, Point target) {
  constexpr double gap = 20;
  const auto last = std::span(curve).last<4>();
  const double length = std::abs(last[3].y - last[0].y);
  if (length > 2 * gap && std::abs(target.x - last[3].x) > 1) {
    const auto mix = [](Point a, Point b, double share) {
      return Point{std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
    };
    // De Casteljau's steps cut the segment short.
    const double share = 1 - (gap / length);
    const Point middle = mix(last[1], last[2], share);
    const Point late = mix(middle, mix(last[2], last[3], share), share);
    last[1] = mix(last[0], last[1], share);
    last[2] = mix(last[1], middle, share);
    last[3] = mix(last[2], late, share);
    const Point cut = last[3];
    const Point onward = mix(cut, late, 0.6);
    curve.insert(curve.end(), {onward, {target.x, (cut.y + target.y) / 2}, target});
  }
  curve[curve.size() - 2].x = target.x;
  curve.back() = target;
}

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
        turned_(direction == Direction::right) {}

  /// Makes the scene for the contents of `top`.
  Result<Scene> make(ItemId top) {
    scene_ = {};
    scene_.direction = turned_ ? Direction::right : Direction::down;
    box_count_ = edge_count_ = point_count_ = 0;
    LH_CHECK(measure(top));
    const Point size = upright(
        {static_cast<double>(rooms_[top]->width), static_cast<double>(rooms_[top]->height)});
    scene_.width = size.x;
    scene_.height = size.y;
    scene_.boxes.reserve(box_count_);
    scene_.edges.reserve(edge_count_);
    scene_.points.reserve(point_count_);
    emit(top, {}, 1);
    rooms_[top] = nullptr;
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
    const Item& item = outline_.items[id];
    Sketch::Box box = item.layer ? node_box : closed_box;
    if (item.tensor) box = terminal_box;
    if (item.small) box = light_box;
    if (!item.tensor) box.width = widened(box.width, item);
    return turned_ ? Sketch::Box{box.height, box.width} : box;
  }

  /// Returns a group's wires. A closed stack gets no edge for a mask or a cache if its first module
  /// already has one.
  std::span<const Wire> wires_in(ItemId id, std::vector<Wire>& kept) const {
    const std::vector<Wire>& all = outline_.wires[id];
    const std::vector<ItemId>& children = outline_.items[id].children;
    for (const auto [first, rest] : children | std::views::pairwise) {
      if (outline_.items[rest].form != Item::Form::stack || open_.contains(rest)) continue;
      if (kept.empty()) kept = all;
      std::erase_if(kept, [&](const Wire& wire) {
        return (wire.to == rest &&
                std::ranges::contains(all, Wire{wire.from, first, wire.tensor})) ||
               (wire.from == rest && std::ranges::contains(all, Wire{first, wire.to, wire.tensor}));
      });
    }
    return kept.empty() ? all : kept;
  }

  Result<> measure(ItemId id) {
    Room& room = *(rooms_[id] = &store_.emplace_back());
    const std::span wires = room.wires = wires_in(id, room.own_wires);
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
    LH_TRY(placement, cache_.get(room.sketch, place_, fallbacks_));
    room.placement = placement;
    room.edge_of.resize(wires.size());
    std::ranges::iota(room.edge_of, 0U);
    untangle(id, true);
    untangle(id, false);
    frame(room, outline_.items[id]);

    const std::size_t ports = room.ins.size() + room.outs.size();
    box_count_ += room.sketch.boxes.size() - ports;
    edge_count_ += wires.size() + ports;
    point_count_ += 10 * ports;
    for (const Curve& curve : placement->curves) point_count_ += curve.size();
    return {};
  }

  /// dot sees an open child as a plain box, so it puts the ports and terminals that connect only to
  /// that child in any order. This sorts them into the order of the child's own ports.
  void untangle(ItemId id, bool entering) {
    Room& room = *rooms_[id];
    const std::span wires = room.wires;
    const auto end_of = [&](std::size_t edge) {
      return static_cast<std::size_t>(entering ? room.sketch.edges[edge].from
                                               : room.sketch.edges[edge].to);
    };
    std::map<ItemId, std::vector<std::size_t>> loose;
    for (std::size_t index = 0; index < wires.size(); ++index) {
      const auto [end, child] = entering ? std::pair(wires[index].from, wires[index].to)
                                         : std::pair(wires[index].to, wires[index].from);
      if (is_open(child) && (!end || outline_.items[end].tensor)) loose[child].push_back(index);
    }
    std::erase_if(loose, [](const auto& entry) { return entry.second.size() < 2; });
    if (loose.empty()) return;
    std::vector<int> edges_at(room.sketch.boxes.size());
    for (std::size_t edge = 0; edge < wires.size(); ++edge) ++edges_at[end_of(edge)];
    std::vector<Port>& ports = entering ? room.ins : room.outs;
    for (auto& entry : loose) {
      const ItemId child = entry.first;
      std::vector<std::size_t>& own = entry.second;
      const auto terminal_of = [&](std::size_t wire) {
        return entering ? wires[wire].from : wires[wire].to;
      };
      std::erase_if(own, [&](std::size_t wire) { return edges_at[end_of(wire)] > 1; });
      std::vector<std::size_t> edges = own;
      std::ranges::sort(edges, {},
                        [&](std::size_t edge) { return room.placement->centres[end_of(edge)].x; });
      std::ranges::sort(own, {}, [&](std::size_t wire) {
        return offset_at(child, entering ? &Room::ins : &Room::outs, wires[wire].tensor);
      });
      for (const auto [wire, edge] : std::views::zip(own, edges)) {
        room.edge_of[wire] = edge;
        int& box = terminal_of(wire)
                       ? places_[terminal_of(wire)]
                       : std::ranges::find(ports, wires[wire].tensor, &Port::tensor)->box;
        box = static_cast<int>(end_of(edge));
      }
    }
  }

  /// Spaces the ports' outer ends evenly. Returns the room that the curves to their inner ends
  /// need.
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
        // The header's room is added on both sides, so that edges still run through the middle.
        width += 2 * header_height;
        top += room.ins.empty() ? side_padding : 0;
      } else {
        // A title may also have the last of the repeated blocks, or "(1 of 2)".
        const std::size_t letters =
            display_width(item.title) + (item.twins > 1 ? 4 : 0) + (item.turn > 0 ? 9 : 0);
        const double title = std::clamp((7.5 * static_cast<double>(letters)) + 30,
                                        item.form == Item::Form::light ? 70.0 : 122.0, 230.0);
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

  /// Maps a room's coordinates to the scene's. The room may be mirrored.
  struct Frame {
    Point origin;
    double side = 1;

    [[nodiscard]] Point operator()(Point point) const {
      return {origin.x + (side * point.x), origin.y + point.y};
    }
  };

  void add_edge(const Curve& curve, const Frame& frame, TensorId tensor, bool ends) {
    Scene::Edge edge{
        .first = scene_.points.size(), .size = curve.size(), .tensor = tensor, .ends = ends};
    for (const Point& point : curve) {
      const Point at = scene_.points.emplace_back(upright(frame(point)));
      edge.rect = &point == curve.data() ? Rect{at.x, at.y} : edge.rect.joined({at.x, at.y});
    }
    scene_.edges.push_back(edge);
  }

  /// Returns -1 for each box of the room that has fewer crossing edges when mirrored, and 1 for the
  /// others.
  [[nodiscard]] std::vector<double> choose_sides(ItemId id) const {
    const Room& room = *rooms_[id];
    std::vector<double> sides(room.sketch.boxes.size(), 1);
    // For each side of a child: its ports, and where their edges come from or go.
    std::map<std::pair<int, bool>, std::vector<Point>> ends;
    for (const auto& [wire, place] : std::views::zip(room.wires, room.edge_of)) {
      const Sketch::Edge& edge = room.sketch.edges[place];
      const Curve& curve = room.placement->curves[place];
      if (curve.size() < 4) continue;
      if (is_open(wire.to) && rooms_[wire.to]->ins.size() > 1)
        ends[{edge.to, true}].push_back(
            {offset_at(wire.to, &Room::ins, wire.tensor), curve[curve.size() - 4].x});
      if (is_open(wire.from) && rooms_[wire.from]->outs.size() > 1)
        ends[{edge.from, false}].push_back(
            {offset_at(wire.from, &Room::outs, wire.tensor), curve[3].x});
    }
    std::map<int, int> votes;
    for (const auto& [border, points] : ends) {
      for (const Point& a : points) {
        for (const Point& b : points) {
          if (a.x < b.x && a.y != b.y) votes[border.first] += a.y < b.y ? 1 : -1;
        }
      }
    }
    for (const auto [box, vote] : votes) sides[static_cast<std::size_t>(box)] = vote < 0 ? -1 : 1;
    return sides;
  }

  void emit_wires(ItemId id, const Frame& frame, const std::vector<double>& sides) {
    const Room& room = *rooms_[id];
    for (const auto& [wire, place] : std::views::zip(room.wires, room.edge_of)) {
      const Sketch::Edge& edge = room.sketch.edges[place];
      const auto border = [&](int box, double half, double offset = 0) {
        const auto at = static_cast<std::size_t>(box);
        return room.placement->centres[at] +
               Point{sides[at] * offset, half * room.sketch.boxes[at].height};
      };
      curve_ = room.placement->curves[place];
      if (curve_.size() < 4) curve_ = between(border(edge.from, 0.5), border(edge.to, -0.5));
      if (edge.from_bottom) {
        std::ranges::reverse(curve_);
        move_end(curve_, border(edge.from, wire.from ? 0.5 : 0,
                                offset_at(wire.from, &Room::outs, wire.tensor)));
        std::ranges::reverse(curve_);
      }
      if (edge.to_top)
        move_end(curve_,
                 border(edge.to, wire.to ? -0.5 : 0, offset_at(wire.to, &Room::ins, wire.tensor)));
      add_edge(curve_, frame, wire.tensor, !edge.to_top);
    }
  }

  void emit(ItemId id, Point corner, double side) {
    const Room& room = *rooms_[id];
    const Frame outer{{corner.x + (side < 0 ? room.width : 0), corner.y}, side};
    const Frame frame{outer(room.origin), side};
    const auto inner = [&](int box) {
      return room.origin + room.placement->centres[static_cast<std::size_t>(box)];
    };
    const double middle = room.width / 2.0;
    const double header =
        outline_.items[id].type == Type::module && !turned_ ? header_height - 4 : 0;
    for (const Port& port : room.ins) {
      const Point top{middle + port.offset, 0};
      const Point below{top.x, std::min(inner(port.box).y, header)};
      curve_ = between(top, below);
      curve_.append_range(between(below, inner(port.box)) | std::views::drop(1));
      add_edge(curve_, outer, port.tensor, false);
    }
    for (const Port& port : room.outs)
      add_edge(between(inner(port.box), {middle + port.offset, static_cast<double>(room.height)}),
               outer, port.tensor, false);
    const std::vector<double> sides = choose_sides(id);
    emit_wires(id, frame, sides);

    std::vector<TensorId> outputs(room.sketch.boxes.size());
    for (const Wire& wire : room.wires | std::views::reverse) {
      if (wire.from) outputs[static_cast<std::size_t>(places_[wire.from])] = wire.tensor;
    }
    for (const ItemId child : outline_.items[id].children) {
      const auto place = static_cast<std::size_t>(places_[child]);
      const Point size{static_cast<double>(room.sketch.boxes[place].width),
                       static_cast<double>(room.sketch.boxes[place].height)};
      const Point at = outer(inner(places_[child])) + Point{-size.x / 2, -size.y / 2};
      if (!is_open(child) || outline_.items[child].type != Type::piece) {
        const int ports =
            is_open(child) && !turned_ ? static_cast<int>(rooms_[child]->ins.size()) : 0;
        scene_.boxes.push_back({child,
                                {upright(at).x, upright(at).y, upright(size).x, upright(size).y},
                                is_open(child),
                                ports,
                                outputs[place]});
      }
      if (is_open(child)) emit(child, at, side * sides[place]);
    }
  }

  const Outline& outline_;
  const OpenSet& open_;
  PlacementCache& cache_;
  const Placer& place_;
  std::map<Sketch, Placement> fallbacks_;
  std::deque<Room> store_;
  IdVector<ItemId, Room*> rooms_;
  IdVector<ItemId, int> places_;  ///< Each item's index in its parent's sketch.
  bool turned_;
  std::size_t box_count_ = 0;
  std::size_t edge_count_ = 0;
  std::size_t point_count_ = 0;
  Curve curve_;
  Scene scene_;
};

}  // namespace

Result<const Placement*> PlacementCache::get(const Sketch& sketch, const Placer& place,
                                             std::map<Sketch, Placement>& fallbacks) {
  if (const auto found = fallbacks.find(sketch); found != fallbacks.end()) return &found->second;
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
  return &(settled ? known_ : fallbacks)
              .try_emplace(sketch, std::move(attempt.placement))
              .first->second;
}

Result<Scene> make_scene(const Outline& outline, const OpenSet& open, PlacementCache& cache,
                         const Placer& place, Direction direction) {
  LH_TRY(scene, SceneMaker(outline, open, cache, place, direction).make(root_item));
  scene.index(outline.items.size());
  return std::move(scene);
}

Result<std::map<ItemId, Scene>> make_module_scenes(const Outline& outline, const Placer& place) {
  const OpenSet none;
  PlacementCache cache;
  SceneMaker maker(outline, none, cache, place, Direction::down);
  std::map<ItemId, Scene> scenes;
  for (const ItemId id : outline.outside_in) {
    if (id != root_item && outline.items[id].type != Type::module) continue;
    LH_TRY(scene, maker.make(id));
    scenes.emplace(id, std::move(scene));
  }
  return scenes;
}

}  // namespace layerheat
