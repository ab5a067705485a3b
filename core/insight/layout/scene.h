// Computes an outline's coordinates. Graphviz lays out each open group, and the results are cached.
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
    int ports = 0;    ///< For an open module, the number of edges that enter through its header.
    TensorId output;  ///< The first tensor that leaves the box.
  };
  /// One stretch of an edge. An edge is split wherever it crosses a module's border.
  struct Edge {
    std::size_t first = 0;  ///< The index of the edge's first point in `points`.
    std::size_t size = 0;
    Rect rect;
    TensorId tensor;
    bool ends = false;  ///< True if this stretch ends at a box that reads the tensor.
  };

  Direction direction = Direction::down;
  double width = 0;
  double height = 0;
  std::vector<Box> boxes;  ///< Outer boxes come first.
  std::vector<Edge> edges;
  std::vector<Point> points;

  [[nodiscard]] std::span<const Point> curve(const Edge& edge) const {
    return std::span(points).subspan(edge.first, edge.size);
  }
  /// The scene's size in the direction of the data flow.
  [[nodiscard]] double length() const { return direction == Direction::down ? height : width; }
  [[nodiscard]] const Box* find(ItemId item) const;
  /// The innermost box at a point.
  [[nodiscard]] const Box* at(Point point) const;
  /// These two return what intersects `area`, in the scene's order.
  [[nodiscard]] std::vector<const Box*> boxes_in(const Rect& area) const;
  [[nodiscard]] std::vector<const Edge*> edges_in(const Rect& area) const;
  /// Builds the indexes that the look-ups above need.
  void index(std::size_t items);

 private:
  IdVector<ItemId, std::int32_t> places_;
  RectIndex box_index_;
  RectIndex edge_index_;
};

/// The result of laying out one group. If time ran out, the placement is a simpler fallback.
struct Attempt {
  enum class End : std::uint8_t {
    settled,    ///< Another attempt would give the same placement.
    timed_out,  ///< The group used up its own time limit.
    cut_short   ///< Other groups had used up the scene's time.
  };
  Placement placement;
  End end = End::settled;
};
using Placer = std::function<Result<Attempt>(const Sketch&)>;

/// Caches placements, so that identical blocks and unchanged groups are laid out once. A group that
/// ran out of time is tried again in the next scene, until it has timed out twice. Thread-safe.
class PlacementCache {
 public:
  /// Fallback placements are valid for one scene only, and go into the caller's `fallbacks`.
  Result<const Placement*> get(const Sketch& sketch, const Placer& place,
                               std::map<Sketch, Placement>& fallbacks);

 private:
  std::mutex mutex_;
  std::map<Sketch, Placement> known_;
  std::set<Sketch> timed_out_;
};

Result<Scene> make_scene(const Outline& outline, const OpenSet& open, PlacementCache& cache,
                         const Placer& place, Direction direction = Direction::down);

/// Returns one scene for the root and one for each module, with all submodules closed. These scenes
/// have no index, so their look-ups do not work.
Result<std::map<ItemId, Scene>> make_module_scenes(const Outline& outline, const Placer& place);

}  // namespace layerheat
