// Finds the rectangles that intersect an area. Neighbours in the list should lie near each other.
#pragma once

#include <ranges>
#include <vector>

#include "core/model/graph/sketch.h"

namespace layerheat {

/// A tree of bounding boxes: around short runs of the list, then around runs of those, and so on.
class RectIndex {
 public:
  RectIndex() = default;
  /// Each part has a `rect`.
  template <class Part>
  explicit RectIndex(const std::vector<Part>& parts) {
    add_level(parts | std::views::transform(&Part::rect));
    while (levels_.back().size() > run_length) add_level(std::vector(levels_.back()));
  }

  /// Returns the parts that intersect `area`, in order. `parts` must be the list that was indexed.
  template <class Part>
  [[nodiscard]] std::vector<const Part*> meeting(const Rect& area,
                                                 const std::vector<Part>& parts) const {
    std::vector<const Part*> found;
    if (!levels_.empty()) search(area, parts, levels_.size(), 0, found);
    return found;
  }

 private:
  static constexpr std::size_t run_length = 32;

  void add_level(const auto& rects) {
    std::vector<Rect>& bounds = levels_.emplace_back();
    for (std::size_t at = 0; const Rect& rect : rects) {
      if (at++ % run_length == 0) bounds.push_back(rect);
      bounds.back() = bounds.back().joined(rect);
    }
  }

  /// Level 0 is the parts themselves.
  template <class Part>
  void search(const Rect& area, const std::vector<Part>& parts, std::size_t level, std::size_t run,
              std::vector<const Part*>& found) const {
    const std::size_t size = level == 0 ? parts.size() : levels_[level - 1].size();
    for (std::size_t at = run * run_length; at < std::min((run + 1) * run_length, size); ++at) {
      if (level == 0 && parts[at].rect.meets(area)) found.push_back(&parts[at]);
      if (level > 0 && levels_[level - 1][at].meets(area))
        search(area, parts, level - 1, at, found);
    }
  }

  std::vector<std::vector<Rect>> levels_;
};

}  // namespace layerheat
