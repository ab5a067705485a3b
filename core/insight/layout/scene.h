// Coordinates for an outline: one question to Graphviz per open group, with answers remembered.
#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <span>

#include "core/base/result.h"
#include "core/insight/layout/outline.h"
#include "core/insight/layout/rect_index.h"
#include "core/model/graph/sketch.h"

namespace layerheat {

/// The strip at the top of an open module. Edges cross it in the middle; its title and figure stand
/// at the sides.
constexpr double header_height = 24;
constexpr double port_spacing = 10;

enum class Direction : std::uint8_t { down, right };

struct Scene {
  struct Box {
    ItemId item;
    Rect rect;
    bool open = false;
    int ports = 0;    ///< Of an open module: the edges that enter through its header.
    TensorId output;  ///< The first tensor that leaves it.
  };
  /// One stretch of an edge; it continues in another wherever it crosses a border.
  struct Edge {
    std::size_t first = 0;  ///< Of its points.
    std::size_t size = 0;
    Rect rect;
    TensorId tensor;
    bool ends = false;  ///< At a box that reads the tensor.
  };

  Direction direction = Direction::down;
  double width = 0;
  double height = 0;
  std::vector<Box> boxes;  ///< Outer ones first.
  std::vector<Edge> edges;
  std::vector<Point> points;

  [[nodiscard]] std::span<const Point> curve(const Edge& edge) const {
    return std::span(points).subspan(edge.first, edge.size);
  }
  /// Along the flow of data.
  [[nodiscard]] double length() const { return direction == Direction::down ? height : width; }
  [[nodiscard]] const Box* find(ItemId item) const;
  /// The innermost box at a point.
  [[nodiscard]] const Box* at(Point point) const;
  /// In their order.
  [[nodiscard]] std::vector<const Box*> boxes_in(const Rect& area) const;
  [[nodiscard]] std::vector<const Edge*> edges_in(const Rect& area) const;
  /// Makes the look-ups above work.
  void index(std::size_t items);

 private:
  IdVector<ItemId, std::int32_t> places_;
  RectIndex box_index_;
  RectIndex edge_index_;
};

/// A placement, which may only stand in for one that there was no time for.
struct Attempt {
  enum class End : std::uint8_t {
    settled,    ///< Another attempt would give the same.
    timed_out,  ///< It had all the time that a group gets.
    cut_short   ///< Other groups had used the time up.
  };
  Placement placement;
  End end = End::settled;
};
using Placer = std::function<Result<Attempt>(const Sketch&)>;

/// Identical blocks, and groups that did not change, are placed once. A group for which time ran
/// out is tried again in the next scene, until it has timed out twice. Safe to share between
/// threads.
class PlacementCache {
 public:
  /// `stand_ins` is the caller's, and holds what is good for one scene only.
  Result<const Placement*> get(const Sketch& sketch, const Placer& place,
                               std::map<Sketch, Placement>& stand_ins);

 private:
  std::mutex mutex_;
  std::map<Sketch, Placement> known_;
  std::set<Sketch> timed_out_;
};

Result<Scene> make_scene(const Outline& outline, const OpenSet& open, PlacementCache& cache,
                         const Placer& place, Direction direction = Direction::down);

/// The inside of the root and of each module, with all modules in it closed. Look-ups do not work
/// in these.
Result<std::map<ItemId, Scene>> make_module_scenes(const Outline& outline, const Placer& place);

}  // namespace layerheat
