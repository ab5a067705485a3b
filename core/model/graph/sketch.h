// Plain geometry, and the input and output of Graphviz's layout. Units are points; y runs down.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <vector>

namespace layerheat {

struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
};

struct Rect {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] bool meets(const Rect& other) const {
    return x <= other.right() && other.x <= right() && y <= other.bottom() && other.y <= bottom();
  }
  [[nodiscard]] Rect joined(const Rect& other) const {
    const Point corner{std::min(x, other.x), std::min(y, other.y)};
    return {corner.x, corner.y, std::max(right(), other.right()) - corner.x,
            std::max(bottom(), other.bottom()) - corner.y};
  }
};

/// Cubic segments that share their ends: 3n + 1 points.
using Curve = std::vector<Point>;

/// Returns a curve that points straight down at both ends.
inline Curve between(Point from, Point to) {
  const double middle = (from.y + to.y) / 2;
  return {from, {from.x, middle}, {to.x, middle}, to};
}

/// Boxes of fixed sizes and the edges between them, with no text.
struct Sketch {
  enum class Place : std::uint8_t { free, top, bottom };
  struct Box {
    int width = 0;
    int height = 0;
    Place place = Place::free;
    friend auto operator<=>(const Box&, const Box&) = default;
  };
  struct Edge {
    int from = 0;
    int to = 0;
    bool from_bottom = false;  ///< True if the edge must leave from the middle of the bottom side.
    bool to_top = false;
    friend auto operator<=>(const Edge&, const Edge&) = default;
  };

  std::vector<Box> boxes;
  std::vector<Edge> edges;
  friend auto operator<=>(const Sketch&, const Sketch&) = default;
};

/// The layout of a `Sketch`. Centres and curves are in the order of its boxes and edges.
struct Placement {
  double width = 0;
  double height = 0;
  std::vector<Point> centres;
  std::vector<Curve> curves;
};

}  // namespace layerheat
