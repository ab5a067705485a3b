#include "core/insight/layout/layered.h"

#include <algorithm>
#include <ranges>

namespace layerheat {
namespace {

constexpr double row_gap = 34;
constexpr double box_gap = 16;
constexpr double lane_gap = 6;

/// A box, or the lane in which a long edge passes a row.
struct Stop {
  double width = 0;
  std::size_t row = 0;
  std::vector<std::size_t> above;
  double x = 0;
};

std::vector<std::size_t> rows_of(const Sketch& sketch) {
  std::vector<std::size_t> rows;
  rows.reserve(sketch.boxes.size());
  const bool has_top = std::ranges::contains(sketch.boxes, Sketch::Place::top, &Sketch::Box::place);
  for (const Sketch::Box& box : sketch.boxes)
    rows.push_back(has_top && box.place != Sketch::Place::top ? 1 : 0);
  // Boxes come in the order of execution, so sorted edges settle in a pass or two.
  std::vector edges = sketch.edges;
  std::ranges::sort(edges);
  for (bool moved = true; std::exchange(moved, false);) {
    for (const Sketch::Edge& edge : edges) {
      const std::size_t least = rows[static_cast<std::size_t>(edge.from)] + 1;
      std::size_t& row = rows[static_cast<std::size_t>(edge.to)];
      moved = moved || row < least;
      row = std::max(row, least);
    }
  }
  std::size_t bottom = 0;
  for (const auto& [box, row] : std::views::zip(sketch.boxes, rows))
    bottom = std::max(bottom, row + (box.place == Sketch::Place::bottom ? 0 : 1));
  for (const auto& [box, row] : std::views::zip(sketch.boxes, rows))
    row = box.place == Sketch::Place::bottom ? bottom : row;
  return rows;
}

/// Sorts a row by the positions of its sources, and centres it on 0. Returns the row's width.
double pack(std::vector<Stop>& stops, std::vector<std::size_t>& row) {
  for (const std::size_t index : row) {
    for (const std::size_t source : stops[index].above)
      stops[index].x += stops[source].x / static_cast<double>(stops[index].above.size());
  }
  std::ranges::stable_sort(row, {}, [&](std::size_t index) { return stops[index].x; });
  double width = 0;
  for (const std::size_t index : row) {
    const double room = stops[index].width + (stops[index].width > 1 ? box_gap : lane_gap);
    stops[index].x = width + (room / 2);
    width += room;
  }
  for (const std::size_t index : row) stops[index].x -= width / 2;
  return width;
}

}  // namespace

Placement place_in_layers(const Sketch& sketch) {
  std::vector<Stop> stops;
  std::vector<double> heights;
  for (const auto& [box, row] : std::views::zip(sketch.boxes, rows_of(sketch))) {
    stops.push_back({static_cast<double>(box.width), row});
    heights.resize(std::max(heights.size(), row + 1));
    heights[row] = std::max<double>(heights[row], box.height);
  }
  std::vector<std::vector<std::size_t>> routes;
  for (const Sketch::Edge& edge : sketch.edges) {
    auto& route = routes.emplace_back(1, static_cast<std::size_t>(edge.from));
    const auto to = static_cast<std::size_t>(edge.to);
    for (std::size_t row = stops[route[0]].row + 1; row < stops[to].row; ++row) {
      stops.push_back({0, row, {route.back()}});
      route.push_back(stops.size() - 1);
    }
    stops[to].above.push_back(route.back());
    route.push_back(to);
  }

  std::vector<std::vector<std::size_t>> rows(heights.size());
  for (std::size_t index = 0; index < stops.size(); ++index)
    rows[stops[index].row].push_back(index);
  Placement placement;
  std::vector<double> tops;
  for (const auto& [row, height] : std::views::zip(rows, heights)) {
    placement.width = std::max(placement.width, pack(stops, row));
    tops.push_back(tops.empty() ? 0 : placement.height + row_gap);
    placement.height = tops.back() + height;
  }

  const auto at = [&](std::size_t index, double down) {
    return Point{stops[index].x + (placement.width / 2), tops[stops[index].row] + down};
  };
  for (std::size_t index = 0; index < sketch.boxes.size(); ++index)
    placement.centres.push_back(at(index, sketch.boxes[index].height / 2.0));
  for (const auto& route : routes) {
    // An edge moves sideways only between rows, where there are no boxes.
    Curve& curve = placement.curves.emplace_back(1, at(route[0], sketch.boxes[route[0]].height));
    for (const auto& [from, to] : route | std::views::pairwise) {
      for (const Point next : {at(from, heights[stops[from].row]), at(to, 0)}) {
        if (next.y > curve.back().y)
          curve.append_range(between(curve.back(), next) | std::views::drop(1));
      }
    }
  }
  return placement;
}

}  // namespace layerheat
