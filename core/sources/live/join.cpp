#include "core/sources/live/join.h"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/model/matching/align.h"

namespace layerheat::live {
namespace {

/// The calls of both runs that lie between two joined pairs.
struct Stretch {
  Joined begin;
  Joined end;
};

/// Two calls match if their keys are equal. A key is absent if it cannot tell the call from others.
using Key = std::optional<std::uint64_t> (*)(const CallFacts&);

std::optional<std::uint64_t> by_name_and_shapes(const CallFacts& call) {
  return Hash().add(call.backward).add(call.name).add(call.shapes).value();
}

/// The two sides may see one product at different levels, as `linear` and as `addmm`.
std::optional<std::uint64_t> by_macs(const CallFacts& call) {
  return call.macs > 0 ? std::optional(Hash().add(call.backward).add(call.macs).value())
                       : std::nullopt;
}

/// The profiler leaves out the shapes of nested tensors and of long lists.
std::optional<std::uint64_t> by_name(const CallFacts& call) {
  return Hash().add(call.backward).add(call.name).value();
}

/// `pairs` is sorted by `counted`. Returns its longest subsequence that is sorted by `traced` too.
std::vector<Joined> in_order(const std::vector<Joined>& pairs) {
  std::vector<std::size_t> ends;  // For each length, the pair that ends such a chain earliest.
  std::vector<std::size_t> before(pairs.size());
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    const auto place = std::ranges::lower_bound(ends, pairs[at].traced, {},
                                                [&](std::size_t end) { return pairs[end].traced; });
    before[at] = place == ends.begin() ? at : *std::prev(place);
    if (place == ends.end()) {
      ends.push_back(at);
    } else {
      *place = at;
    }
  }
  std::vector<Joined> chain(ends.size());
  for (std::size_t at = ends.empty() ? 0 : ends.back(); Joined& link : chain | std::views::reverse)
    link = pairs[std::exchange(at, before[at])];
  return chain;
}

class Joiner {
 public:
  Joiner(std::span<const CallFacts> counted, std::span<const CallFacts> traced)
      : counted_(counted),
        traced_(traced),
        counted_taken_(counted.size()),
        traced_taken_(traced.size()) {}

  std::vector<Joined> join(bool compiled) && {
    const Stretch whole{{}, {counted_.size(), traced_.size()}};
    const std::vector<Joined> reordered =
        compiled ? pairs_by(by_macs, whole) : std::vector<Joined>();
    take(reordered);
    split(whole, in_order(reordered));
    while (!pending_.empty()) {
      const Stretch stretch = pending_.back();
      pending_.pop_back();
      join_within(stretch, compiled);
    }
    std::ranges::sort(joined_);
    return std::move(joined_);
  }

 private:
  void join_within(const Stretch& stretch, bool compiled) {
    for (const Key key : std::array<Key, 3>{by_name_and_shapes, by_macs, by_name}) {
      // Equal numbers in another order are a coincidence, as after another branch.
      const std::vector<Joined> pairs = in_order(pairs_by(key, stretch));
      if (pairs.empty()) continue;
      take(pairs);
      split(stretch, pairs);
      return;
    }
    if (!compiled) join_small_calls(stretch);
  }

  [[nodiscard]] std::vector<Joined> pairs_by(Key key, const Stretch& stretch) const {
    std::unordered_map<std::uint64_t, std::array<std::vector<std::size_t>, 2>> alike;
    for (std::size_t at = stretch.begin.counted; at < stretch.end.counted; ++at) {
      if (const auto own = key(counted_[at]); own && !counted_taken_[at])
        alike[*own][0].push_back(at);
    }
    for (std::size_t at = stretch.begin.traced; at < stretch.end.traced; ++at) {
      if (const auto own = key(traced_[at]); own && !traced_taken_[at])
        alike[*own][1].push_back(at);
    }
    std::vector<Joined> pairs;
    for (const auto& [counted, traced] : alike | std::views::values) {
      if (counted.size() != traced.size()) continue;
      for (const auto [own, other] : std::views::zip(counted, traced))
        pairs.push_back({own, other});
    }
    std::ranges::sort(pairs);
    return pairs;
  }

  /// Autograd makes some copies and views in another way while its operators are recorded.
  void join_small_calls(const Stretch& stretch) {
    const auto [first_counted, first_traced] = stretch.begin;
    const auto score = [&](std::size_t i, std::size_t j) {
      const CallFacts& a = counted_[first_counted + i];
      const CallFacts& b = traced_[first_traced + j];
      if (a.backward != b.backward || a.macs > 0 || b.macs > 0 || a.shapes != b.shapes) return 0;
      return (a.name == b.name ? 2 : 0) + (a.copies && b.copies ? 1 : 0);
    };
    for (const auto& [i, j] : compare::align(stretch.end.counted - first_counted,
                                             stretch.end.traced - first_traced, score))
      joined_.push_back({first_counted + i, first_traced + j});
  }

  void take(const std::vector<Joined>& pairs) {
    for (const Joined& pair : pairs) {
      joined_.push_back(pair);
      counted_taken_[pair.counted] = true;
      traced_taken_[pair.traced] = true;
    }
  }

  void split(const Stretch& stretch, const std::vector<Joined>& pairs) {
    Joined begin = stretch.begin;
    const auto add_until = [&](Joined end) {
      if (begin.counted < end.counted && begin.traced < end.traced)
        pending_.push_back({begin, end});
      begin = {end.counted + 1, end.traced + 1};
    };
    std::ranges::for_each(pairs, add_until);
    add_until(stretch.end);
  }

  std::span<const CallFacts> counted_;
  std::span<const CallFacts> traced_;
  std::vector<bool> counted_taken_;
  std::vector<bool> traced_taken_;
  std::vector<Stretch> pending_;
  std::vector<Joined> joined_;
};

}  // namespace

std::vector<Joined> join(std::span<const CallFacts> counted, std::span<const CallFacts> traced,
                         bool compiled) {
  return Joiner(counted, traced).join(compiled);
}

}  // namespace layerheat::live
