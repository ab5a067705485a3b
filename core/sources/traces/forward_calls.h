// Finds the forward operator that one of autograd's calls differentiates.
#pragma once

#include <algorithm>
#include <tuple>

#include "core/base/text.h"
#include "core/timing/events/events.h"

namespace layerheat::traces {

/// Each thread numbers its operators by itself. A backward call names the forward thread, but by a
/// number that appears on no forward event. So the thread is learnt from the trace's flows. If the
/// trace has no flows, it is learnt from the calls whose names match.
template <class Facts>
class ForwardCalls {
 public:
  explicit ForwardCalls(const Events& events) : events_(events), threads_(events.tracks.size()) {}

  /// If several operators share a sequence number, the last of them made autograd's node.
  void add(const Event& event, const Facts& facts) {
    Thread& thread = threads_[static_cast<std::size_t>(event.track)];
    if (event.link < thread.latest_link) thread.number = 0;  // A new thread has taken its id.
    thread.latest_link = event.link;
    std::vector<Call>& calls = calls_[event.link];
    std::erase_if(calls, [&](const Call& call) { return call.event->track == event.track; });
    calls.push_back({&event, facts});
  }

  /// Returns null if the forward operator is not in the trace.
  const Facts* find(const Event& backward) {
    const auto found = calls_.find(backward.link);
    if (found == calls_.end()) return nullptr;
    const auto number_of = [&](const Call& call) -> std::uint8_t& {
      return threads_[static_cast<std::size_t>(call.event->track)].number;
    };
    const auto flow =
        events_.forward_tracks.find({backward.track, backward.link, backward.forward_thread});
    const auto is_known = [&](const Call& call) {
      if (flow != events_.forward_tracks.end()) return call.event->track == flow->second;
      return backward.forward_thread != 0 && number_of(call) == backward.forward_thread;
    };
    if (const auto known = std::ranges::find_if(found->second, is_known);
        known != found->second.end()) {
      number_of(*known) = backward.forward_thread;
      return &known->facts;
    }
    const Call& best = *std::ranges::max_element(found->second, {}, [&](const Call& call) {
      return std::tuple(number_of(call) == 0, names_match(*call.event, backward),
                        call.event->track == backward.track);
    });
    if (number_of(best) != 0) return nullptr;
    if (names_match(*best.event, backward)) number_of(best) = backward.forward_thread;
    return &best.facts;
  }

 private:
  struct Call {
    const Event* event;
    Facts facts;
  };
  struct Thread {
    std::uint8_t number = 0;  ///< The thread's number in backward calls; 0 while it is unknown.
    std::int64_t latest_link = -1;
  };

  /// Whether the names match, as aten::native_layer_norm and NativeLayerNormBackward0 do.
  [[nodiscard]] bool names_match(const Event& forward, const Event& backward) const {
    const auto plain = [&](const Event& event) {
      const std::string_view name = events_.texts[event.name];
      return replace_all(lower(name.substr(name.find_last_of(": ") + 1)), "_", "");
    };
    return plain(backward).starts_with(plain(forward) + "backward");
  }

  const Events& events_;
  std::vector<Thread> threads_;
  std::unordered_map<std::int64_t, std::vector<Call>> calls_;
};

}  // namespace layerheat::traces
