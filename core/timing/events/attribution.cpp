#include "core/timing/events/attribution.h"

#include <algorithm>
#include <limits>

#include "core/base/text.h"
#include "core/timing/events/idle_causes.h"
#include "core/timing/events/kernel_names.h"

namespace layerheat {
namespace {

class Attribution {
 public:
  Attribution(const Events& events, const Assignment& assignment)
      : events_(events),
        assignment_(assignment),
        on_gpu_(!events.device.empty()),
        steps_(assignment.steps.size()),
        host_owners_(events.host.size(), -1),
        device_owners_(events.device.size(), -1) {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      if (assignment.used[step]) steps_[step].run = runs_++;
    }
    times_.unattributed.resize(runs_);
  }

  Times finish() && {
    find_owners();
    book_calls();
    book_work();
    for (const auto& [unit, kernel] : kernels_)
      times_.units[unit].kernels.insert(printable(events_.texts[kernel]));
    close_steps();
    explain_idling(draw_timeline(steps_[static_cast<std::size_t>(assignment_.shown)].window));
    return std::move(times_);
  }

 private:
  struct Work {
    Period period;
    const Event* event = nullptr;  ///< The kernel, or the call that computes on the host.
  };

  struct StepAccount {
    std::optional<std::size_t> run;  ///< Absent if the step is not used.
    /// From the start of the step's first work to the end of its last.
    Period work{std::numeric_limits<std::int64_t>::max(), 0};
    Period window;
    std::vector<Work> busy;
    double booked_us = 0;
  };

  /// The index of the innermost assigned call that is or holds the event, or -1.
  std::int32_t& owner_of(const Event& event) {
    return (event.on_device() ? device_owners_ : host_owners_)[events_.index_of(event)];
  }

  void find_owners() {
    for (std::int32_t index = 0; const AssignedCall& call : assignment_.calls)
      owner_of(*call.event) = index++;
    // A caller comes before its callees, so one pass is enough.
    for (const auto* list : {&events_.host, &events_.device}) {
      for (const Event& event : *list) {
        const Event* caller = events_.caller(event);
        if (owner_of(event) < 0 && caller != nullptr && !events_.replays_graph(*caller))
          owner_of(event) = owner_of(*caller);
      }
    }
  }

  Samples& overhead(TimeKind kind) {
    return times_.overheads.try_emplace(kind, runs_).first->second;
  }

  /// Notes that the step worked in this period. Returns its run, if the step is used.
  std::optional<std::size_t> mark_busy(StepIndex index, Period period, const Event& event) {
    if (index < 0) return std::nullopt;
    StepAccount& step = steps_[static_cast<std::size_t>(index)];
    if (period.second <= period.first) return step.run;
    step.work = {std::min(step.work.first, period.first),
                 std::max(step.work.second, period.second)};
    if (step.run) step.busy.push_back({period, &event});
    step.booked_us += in_us(period.second - period.first);
    return step.run;
  }

  Samples& account_of(std::int32_t unit, bool on_host) {
    if (unit == no_unit) return times_.unattributed;
    UnitSamples& samples = times_.units[unit];
    samples.time.resize(runs_);
    samples.on_host = on_host;
    return samples.time;
  }

  void book_calls() {
    struct OwnTime {
      std::int64_t until_ns;  ///< Up to here the call's time is counted, or is an inner call's.
      std::int64_t sum_ns;
      StepIndex step;
    };
    std::vector<OwnTime> own;
    own.reserve(assignment_.calls.size());
    for (const AssignedCall& call : assignment_.calls)
      own.push_back({call.event->start_ns, 0, step_of(events_, assignment_.steps, *call.event)});
    const auto count = [&](std::size_t index, std::int64_t until_ns, std::int64_t resume_ns) {
      const AssignedCall& call = assignment_.calls[index];
      OwnTime& time = own[index];
      const Period period{time.until_ns, std::min(until_ns, call.event->end_ns)};
      time.until_ns = std::max(time.until_ns, resume_ns);
      if (!call.has_host_time) return std::optional<std::size_t>();
      time.sum_ns += std::max<std::int64_t>(period.second - period.first, 0);
      return mark_busy(time.step, period, *call.event);
    };
    for (const Event& event : events_.host) {
      const Event* caller = events_.caller(event);
      if (caller != nullptr && owner_of(*caller) >= 0 && owner_of(*caller) != owner_of(event))
        count(static_cast<std::size_t>(owner_of(*caller)), event.start_ns, event.end_ns);
    }
    for (std::size_t index = 0; index < own.size(); ++index) {
      const auto& [event, unit, has_host_time, owns_transfers] = assignment_.calls[index];
      if (event->on_device()) continue;
      const auto run = count(index, event->end_ns, event->end_ns);
      if (run && (!on_gpu_ || own[index].sum_ns > 0))
        account_of(unit, true)[*run] += in_us(own[index].sum_ns);
      if (own[index].step != assignment_.shown) continue;
      if (unit != no_unit) ++times_.units[unit].calls;
      if (events_.track_of(*event).is_capture) continue;
      if (on_gpu_ || has_host_time || unit != no_unit) shown_.push_back({event, unit});
    }
  }

  void book_work() {
    if (!on_gpu_) return;
    // A wait for the GPU outside any call has no time of its own, but it explains the timeline.
    for (const Event& event : events_.host) {
      if (event.type == Event::Type::launch && owner_of(event) < 0 &&
          events_.texts[event.name].ends_with("Synchronize") &&
          step_of(events_, assignment_.steps, event) == assignment_.shown)
        shown_.push_back({&event});
    }
    for (const Event& work : events_.device) {
      const std::int32_t owner = owner_of(work);
      const AssignedCall call =
          owner < 0 ? AssignedCall() : assignment_.calls[static_cast<std::size_t>(owner)];
      const StepIndex step = step_of(events_, assignment_.steps, work);
      const auto run = mark_busy(step, {work.start_ns, work.end_ns}, work);
      if (!run) continue;
      const bool is_copy = work.type == Event::Type::transfer && !call.owns_transfers;
      (is_copy ? overhead(TimeKind::copy) : account_of(call.unit, false))[*run] +=
          in_us(work.end_ns - work.start_ns);
      if (!is_copy && call.unit != no_unit) kernels_.insert({call.unit, work.name});
      if (step == assignment_.shown) shown_.push_back({&work, call.unit});
    }
  }

  /// A recording may begin while the GPU still works off what was launched earlier. Returns the end
  /// of that backlog, or 0. It shows in one of two ways: the first kernel of the main stream starts
  /// long after its launch, or the host waits long for a GPU that has no recorded work.
  [[nodiscard]] std::int64_t end_of_backlog() const {
    constexpr std::int64_t longest_launch_ns = 1'000'000;
    if (events_.began_idle || events_.device.empty()) return 0;
    std::vector<std::int64_t> busy_ns(events_.tracks.size());
    for (const Event& work : events_.device)
      busy_ns[static_cast<std::size_t>(work.track)] += work.end_ns - work.start_ns;
    const auto main = std::ranges::max_element(busy_ns) - busy_ns.begin();
    const auto first = std::ranges::find(events_.device, main, &Event::track);
    const Event* launch = first != events_.device.end() ? events_.caller(*first) : nullptr;
    if (launch == nullptr) return 0;
    std::int64_t others_ns = 0;
    for (const Event& other : std::ranges::subrange(events_.device.begin(), first))
      others_ns = std::max(others_ns, other.end_ns);
    if (first->start_ns - std::max(launch->end_ns, others_ns) > longest_launch_ns)
      return first->start_ns;
    std::int64_t end_ns = 0;
    for (const Event& wait : std::span(events_.host.data(), launch)) {
      if (wait.type == Event::Type::launch && events_.texts[wait.name].ends_with("Synchronize") &&
          wait.end_ns - std::max(wait.start_ns, others_ns) > longest_launch_ns)
        end_ns = std::min(wait.end_ns, first->start_ns);
    }
    return end_ns;
  }

  /// The host runs ahead of a GPU. So a step lasts until its last kernel ends, and begins only when
  /// the GPU is done with the work before it.
  void close_steps() {
    const std::int64_t backlog_ns = end_of_backlog();
    std::int64_t done = 0;
    auto earlier = events_.device.begin();
    for (auto marked = assignment_.steps.begin(); StepAccount& step : steps_) {
      const auto [first, last] = step.work;
      for (; last > 0 && earlier != events_.device.end() && earlier->start_ns < first; ++earlier)
        done = std::max(done, earlier->end_ns);
      const std::int64_t start = std::min(std::max(marked->start_ns, done), first);
      step.window = {start, std::max({marked->end_ns, last, start})};
      const Event& on_host = *marked++;
      if (!step.run) continue;
      std::vector<Period> busy;
      busy.reserve(step.busy.size());
      for (const Work& each : step.busy) busy.push_back(each.period);
      double early_us = 0;  // The step's work on other streams, during the backlog.
      if (start < backlog_ns && backlog_ns < last) {
        step.window.first = backlog_ns;
        std::vector<Period> early = busy;
        std::erase_if(early, [&](const Period& each) { return each.first >= backlog_ns; });
        early_us = covered_us(std::move(early));
      }
      const double covered = covered_us(std::move(busy));
      // Our workers wait for the GPU inside each step, so the host's clock alone gives its length.
      // The GPU's clock is only roughly the host's.
      times_.run.push_back(events_.began_idle
                               ? std::max(in_us(on_host.end_ns - on_host.start_ns), covered)
                               : in_us(step.window.second - step.window.first) + early_us);
      overhead(on_gpu_ ? TimeKind::idle : TimeKind::between_nodes)[*step.run] =
          times_.run.back() - covered;
      constexpr double rounding_us = 1e-3;
      if (step.booked_us > covered + rounding_us)
        overhead(TimeKind::overlap)[*step.run] = covered - step.booked_us;
    }
  }

  /// Returns the period that the timeline shows.
  Period draw_timeline(Period window) {
    StepTimeline& timeline = times_.timeline;
    const std::int64_t begin_ns = window.first;
    std::map<std::pair<bool, std::int32_t>, std::int32_t> lanes;
    std::set<std::string> gpus;
    for (const AssignedCall& each : shown_) {
      const Event& event = *each.event;
      lanes[{event.on_device(), event.track}];
      window = {std::min(window.first, event.start_ns), std::max(window.second, event.end_ns)};
      if (event.on_device()) gpus.insert(events_.track_of(event).device);
    }
    for (auto& [key, place] : lanes) {
      place = static_cast<std::int32_t>(timeline.lanes.size());
      const Track& track = events_.tracks[static_cast<std::size_t>(key.second)];
      timeline.lanes.push_back(
          {key.first, (key.first && gpus.size() > 1 ? track.device + ":" : "") +
                          replace_all(track.thread, "stream ", "")});
    }
    std::ranges::stable_sort(shown_, {},
                             [](const AssignedCall& each) { return each.event->start_ns; });
    std::unordered_map<std::int32_t, std::int32_t> labels;
    timeline.bars.reserve(shown_.size());
    for (const AssignedCall& each : shown_) {
      const Event& event = *each.event;
      const auto [label, is_new] =
          labels.try_emplace(event.name.value, static_cast<std::int32_t>(labels.size()));
      if (is_new) {
        const std::string name = printable(events_.texts[event.name]);
        timeline.labels.push_back(event.on_device() ? short_kernel_name(name) : name);
      }
      timeline.bars.push_back({in_us(event.start_ns - window.first),
                               in_us(event.end_ns - event.start_ns),
                               lanes.at({event.on_device(), event.track}), label->second});
      times_.bar_units.push_back(each.unit);
      const Event* launch = event.on_device() ? events_.caller(event) : nullptr;
      if (launch == nullptr || launch->start_ns < window.first) continue;
      if (const auto lane = lanes.find({false, launch->track}); lane != lanes.end()) {
        timeline.bars.back().launch_lane = lane->second;
        timeline.bars.back().launch_us = in_us(launch->start_ns - window.first);
      }
    }
    timeline.busy_before_us = in_us(begin_ns - window.first);
    timeline.length_us = in_us(window.second - window.first);
    return window;
  }

  /// Returns the thread that called or launched the event, or -1.
  [[nodiscard]] std::int32_t thread_of(const Event& event) const {
    const Event* call = event.on_device() ? events_.caller(event) : &event;
    return call != nullptr && !events_.track_of(*call).is_capture ? call->track : -1;
  }

  /// Returns the thread that marks the step, or else the first that works in it.
  [[nodiscard]] std::int32_t main_thread(std::size_t step) const {
    if (assignment_.steps[step].type == Event::Type::step) return assignment_.steps[step].track;
    for (const Work& work : steps_[step].busy) {
      if (const std::int32_t track = thread_of(*work.event); track >= 0) return track;
    }
    return events_.host.empty() ? 0 : events_.host[0].track;
  }

  std::vector<IdleGap> gaps_of(std::size_t index) {
    StepAccount& step = steps_[index];
    std::ranges::sort(step.busy, {}, &Work::period);
    const std::int32_t main = main_thread(index);
    std::vector<IdleGap> gaps;
    std::int64_t until_ns = step.window.first;
    for (const auto& [period, event] : step.busy) {
      const std::int32_t track = thread_of(*event);
      if (period.first > until_ns)
        gaps.push_back({{until_ns, period.first}, event, track < 0 ? main : track});
      until_ns = std::max(until_ns, period.second);
    }
    if (step.window.second > until_ns)
      gaps.push_back({{until_ns, step.window.second}, nullptr, main});
    return gaps;
  }

  /// Returns the step whose idle time is the median, or the two whose mean that is.
  std::vector<std::size_t> median_steps() {
    const Samples& idle = overhead(on_gpu_ ? TimeKind::idle : TimeKind::between_nodes);
    std::vector<std::pair<double, std::size_t>> order;
    for (std::size_t index = 0; index < steps_.size(); ++index) {
      if (const auto run = steps_[index].run) order.emplace_back(idle[*run], index);
    }
    std::ranges::sort(order);
    if (order.empty()) return {};
    return {order[(order.size() - 1) / 2].second, order[order.size() / 2].second};
  }

  /// Returns the places of the longest gaps, the longest first.
  static std::vector<std::size_t> longest_of(const std::vector<IdleGap>& gaps) {
    constexpr std::size_t most_gaps = 20;
    std::vector<std::size_t> longest(std::min(gaps.size(), most_gaps));
    const auto rank = [&](std::size_t at) {
      return std::pair(gaps[at].period.first - gaps[at].period.second, at);
    };
    std::ranges::partial_sort_copy(std::views::iota(std::size_t{0}, gaps.size()), longest, {}, rank,
                                   rank);
    return longest;
  }

  /// Only the median's steps are explained, so that the causes add up to the median.
  void explain_idling(Period drawn) {
    const std::vector<std::size_t> middle = median_steps();
    const auto shown = static_cast<std::size_t>(assignment_.shown);
    std::set<std::size_t> wanted(middle.begin(), middle.end());
    wanted.insert(shown);
    const auto unit_of = [this](const Event& event) {
      const std::int32_t owner = owner_of(event);
      return owner < 0 ? no_unit : assignment_.calls[static_cast<std::size_t>(owner)].unit;
    };
    IdleSums all;
    for (const std::size_t step : wanted) {
      const Period window = steps_[step].window;
      IdleExplainer explainer(
          events_, {std::min(assignment_.steps[step].start_ns, window.first), window.second},
          main_thread(step), assignment_.steps_are_calls, unit_of);
      const std::vector<IdleGap> gaps = gaps_of(step);
      const std::vector<std::size_t> longest = longest_of(gaps);
      std::map<std::size_t, IdleSums> in_longest;
      const double weight = static_cast<double>(std::ranges::count(middle, step)) / 2;
      for (const auto& [gap, time] : explainer.explain(gaps, steps_[step].work.first, longest)) {
        if (weight > 0) all.add(time, weight);
        if (gap) in_longest[*gap].add({time.cause, time.gap, time.place, {}, time.latency_us});
      }
      times_.idling.replays_graph |= explainer.replays_graph();
      if (step != shown) continue;
      for (const std::size_t gap : longest) {
        const auto [start_ns, end_ns] = gaps[gap].period;
        times_.timeline.longest_gaps.push_back(
            {in_us(start_ns - drawn.first), in_us(end_ns - start_ns), in_longest[gap].ranked()[0]});
      }
      times_.timeline.spans = explainer.thread(main_thread(step)).spans(drawn, times_.timeline);
    }
    times_.idling.times = all.ranked();
  }

  const Events& events_;
  const Assignment& assignment_;
  bool on_gpu_;
  std::size_t runs_ = 0;
  std::vector<StepAccount> steps_;
  std::vector<std::int32_t> host_owners_;
  std::vector<std::int32_t> device_owners_;
  std::set<std::pair<std::int32_t, TextId>> kernels_;  ///< Each unit with each of its kernels.
  std::vector<AssignedCall> shown_;                    ///< The events of the timeline.
  Times times_;
};

}  // namespace

Times attribute(const Events& events, const Assignment& assignment) {
  return Attribution(events, assignment).finish();
}

}  // namespace layerheat
