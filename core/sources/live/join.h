// Tells which counted call each operator of a profiled run is.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace layerheat::live {

/// What both the recorder and the profiler know of a call.
struct CallFacts {
  std::uint64_t name = 0;    ///< A hash of its operator's name.
  std::uint64_t shapes = 0;  ///< A hash of its first operands' shapes.
  std::int64_t macs = 0;
  bool backward = false;
  bool copies = false;  ///< It only moves data.
};

struct Joined {
  std::size_t counted = 0;
  std::size_t traced = 0;
  auto operator<=>(const Joined&) const = default;
};

/// The Nth call of an operator on some shapes is the Nth such call of the other run, provided that
/// both runs make equally many. Where they do not, the same rule is applied again between the
/// neighbours that are already joined. A product is never joined by a guess.
///
/// A compiler renames and reorders products, so `compiled` joins by MACs and in any order.
std::vector<Joined> join(std::span<const CallFacts> counted, std::span<const CallFacts> traced,
                         bool compiled);

}  // namespace layerheat::live
