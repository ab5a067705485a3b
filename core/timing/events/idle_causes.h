// Charges each moment of idling to what the launching thread was doing then.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <span>

#include "core/timing/events/host_thread.h"

namespace layerheat {

/// A period of a step in which nothing works.
struct IdleGap {
  Period period;
  const Event* next = nullptr;  ///< The kernel or call that ends it. Null at the step's end.
  std::int32_t track = 0;       ///< The thread that launches `next`.
};

class IdleExplainer {
 public:
  using UnitOf = std::function<std::int32_t(const Event&)>;

  /// `window` holds the step's gaps and all of its events. With `is_one_call`, the step is a call
  /// of the model by LayerHeat, which waits for the GPU before and after it.
  IdleExplainer(const Events& events, Period window, std::int32_t main_track, bool is_one_call,
                UnitOf unit_of);

  /// Returns the idle times, each with the index of its gap if that is among `singled_out`. The
  /// gaps must be in order. `first_work_ns` is the start of the step's first kernel.
  std::vector<std::pair<std::optional<std::size_t>, IdleTime>> explain(
      const std::vector<IdleGap>& gaps, std::int64_t first_work_ns,
      std::span<const std::size_t> singled_out);
  [[nodiscard]] bool replays_graph() const;
  const HostThread& thread(std::int32_t track);

 private:
  struct Piece {
    Period period;
    const HostThread* thread = nullptr;
    HostThread::FrameIndex event = -1;
    HostThread::FrameIndex python = -1;
    std::uint32_t gap = 0;
    IdleCause cause = IdleCause::launch;
    IdleTime::Gap form = IdleTime::Gap::blameless;

    [[nodiscard]] bool is_long() const { return IdleTime{.gap = form}.is_long(); }
    [[nodiscard]] bool only_launches() const { return cause == IdleCause::launch && !is_long(); }
    [[nodiscard]] HostThread::Moment moment() const { return {event, python}; }
  };

  void cut_up(const IdleGap& gap, std::uint32_t number);
  void classify(const IdleGap& gap, Piece& piece) const;
  void weigh_functions();
  [[nodiscard]] TextId function_place(const Piece& piece);
  [[nodiscard]] std::uint64_t place_key(const Piece& piece, const IdleGap& gap);
  [[nodiscard]] CodePlace place_of(const Piece& piece, const IdleGap& gap);
  [[nodiscard]] std::vector<const Event*> waits_for_gpu() const;
  [[nodiscard]] CodePlace place_of_wait(const Event& wait);
  [[nodiscard]] bool lead_can_hide(const Piece& piece, const IdleGap& gap) const;

  const Events& events_;
  Period window_;
  std::int32_t main_track_;
  bool is_one_call_;
  UnitOf unit_of_;
  std::map<std::int32_t, HostThread> threads_;
  std::deque<Piece> pieces_;  ///< A long step has millions.
  /// The idle time of each cause inside each function. The null name has the cause's whole time.
  std::map<std::pair<IdleCause, TextId>, std::int64_t> inside_;
  std::map<std::tuple<const HostThread*, HostThread::FrameIndex, IdleCause, const Event*>, TextId>
      function_places_;
  Texts place_texts_;
};

/// Adds up the times that differ in nothing else.
class IdleSums {
 public:
  void add(const IdleTime& time, double weight = 1);
  /// The longest comes first.
  [[nodiscard]] std::vector<IdleTime> ranked() const;

 private:
  std::map<std::tuple<IdleCause, IdleTime::Gap, CodePlace, CodePlace>, double, std::less<>> sums_;
};

}  // namespace layerheat
