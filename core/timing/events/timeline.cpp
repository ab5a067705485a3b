#include "core/timing/events/timeline.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <optional>
#include <tuple>
#include <unordered_map>
#include "core/base/advice.h"

namespace layerheat {
namespace {

double microseconds(std::int64_t start_ns, std::int64_t end_ns) {
  return static_cast<double>(end_ns - start_ns) / 1000;
}

/// Outer calls come before the calls inside them.
auto nesting_order(const Span& span) {
  return std::tuple(span.thread, span.start_ns, -span.end_ns);
}

template <class Item, class Key>
std::vector<std::size_t> order_by(const std::vector<Item>& items, Key key) {
  std::vector<std::size_t> order(items.size());
  for (std::size_t index = 0; std::size_t& place : order) place = index++;
  std::ranges::stable_sort(order, {}, [&](std::size_t index) { return key(items[index]); });
  return order;
}

class Tally {
 public:
  explicit Tally(const Timeline& timeline) : timeline_(timeline) {
    for (const Span& run : timeline.runs)
      trace_.run.push_back(microseconds(run.start_ns, run.end_ns));
    trace_.unattributed.resize(trace_.run.size());
  }

  void add_calls() {
    struct Open {
      const Span* call;
      std::size_t run;
      std::int64_t counted_until;
    };
    std::vector<Open> open;
    const auto count_until = [&](Open& each, std::int64_t time_ns) {
      UnitSamples& samples = unit(each.call->unit);
      if (samples.on_host && time_ns > each.counted_until)
        charge(samples.time, each.run, each.counted_until, time_ns);
    };
    const auto close = [&] {
      count_until(open.back(), open.back().call->end_ns);
      open.pop_back();
    };
    for (const std::size_t index : order_by(timeline_.calls, nesting_order)) {
      const Span& call = timeline_.calls[index];
      const auto run = run_at(call.start_ns);
      if (!run) continue;
      while (!open.empty() &&
             (open.back().call->thread != call.thread || open.back().call->end_ns < call.end_ns ||
              open.back().call->end_ns <= call.start_ns))
        close();
      ++unit(call.unit).calls;
      if (!open.empty()) {
        count_until(open.back(), call.start_ns);
        open.back().counted_until = std::max(open.back().counted_until, call.end_ns);
      }
      open.push_back({&call, *run, call.start_ns});
    }
    while (!open.empty()) close();
  }

  void add_device_work() {
    const auto owner_of = owners(timeline_.calls, timeline_.launches);
    std::unordered_map<std::uint64_t, std::size_t> launch_of;
    for (std::size_t index = 0; index < timeline_.launches.size(); ++index)
      launch_of.emplace(timeline_.launches[index].correlation, index);
    for (const DeviceWork& work : timeline_.work) {
      const auto launch = launch_of.find(work.correlation);
      const bool launched = launch != launch_of.end();
      const auto run =
          run_at(launched ? timeline_.launches[launch->second].start_ns : work.start_ns);
      if (!run) continue;
      runs_with_work_.insert(*run);
      const std::int64_t owner = launched ? owner_of[launch->second] : -1;
      Samples* account = &trace_.unattributed;
      if (work.type == DeviceWork::Type::transfer) {
        account = &overhead("copy");
      } else if (owner >= 0) {
        UnitSamples& samples = unit(timeline_.calls[static_cast<std::size_t>(owner)].unit);
        samples.kernels.insert(work.name);
        account = &samples.time;
      }
      charge(*account, *run, work.start_ns, work.end_ns);
    }
  }

  /// Streams, and the CPU beside them, can work at once. Each keeps its whole time, and what is
  /// thereby counted twice is taken off in one row.
  void add_overlap() {
    std::ranges::sort(busy_, {}, &Busy::start_ns);
    std::int64_t until = std::numeric_limits<std::int64_t>::min();
    for (const Busy& each : busy_) {
      if (each.start_ns < until)
        overhead("overlap")[each.run] -= microseconds(each.start_ns, std::min(until, each.end_ns));
      until = std::max(until, each.end_ns);
    }
  }

  [[nodiscard]] std::size_t runs_with_work() const { return runs_with_work_.size(); }

  Trace finish() && {
    Samples rest = trace_.run;
    const auto subtract = [&](const Samples& samples) {
      std::ranges::transform(rest, samples, rest.begin(), std::minus{});
    };
    subtract(trace_.unattributed);
    for (const auto& [id, samples] : trace_.units) subtract(samples.time);
    for (const auto& [kind, samples] : trace_.overheads) subtract(samples);
    overhead(timeline_.on_gpu ? "idle" : "between_nodes") = std::move(rest);
    return std::move(trace_);
  }

 private:
  struct Busy {
    std::size_t run;
    std::int64_t start_ns;
    std::int64_t end_ns;
  };

  void charge(Samples& account, std::size_t run, std::int64_t start_ns, std::int64_t end_ns) {
    account[run] += microseconds(start_ns, end_ns);
    if (timeline_.on_gpu) busy_.push_back({run, start_ns, end_ns});
  }
  [[nodiscard]] std::optional<std::size_t> run_at(std::int64_t time_ns) const {
    const auto after = std::ranges::upper_bound(timeline_.runs, time_ns, {}, &Span::start_ns);
    if (after == timeline_.runs.begin() || std::prev(after)->end_ns < time_ns) return std::nullopt;
    return static_cast<std::size_t>(after - timeline_.runs.begin() - 1);
  }

  UnitSamples& unit(std::int32_t id) {
    UnitSamples& samples = trace_.units[id];
    samples.time.resize(trace_.run.size());
    samples.on_host = !timeline_.on_gpu || timeline_.host_units.contains(id);
    return samples;
  }

  Samples& overhead(const std::string& kind) {
    return trace_.overheads.try_emplace(kind, trace_.run.size()).first->second;
  }

  const Timeline& timeline_;
  Trace trace_;
  std::vector<Busy> busy_;
  std::set<std::size_t> runs_with_work_;
};

}  // namespace

void Trace::append(const Trace& later) {
  const std::size_t before = run.size();
  const auto extend = [&](Samples& samples, const Samples& more) {
    samples.resize(before);
    samples.insert(samples.end(), more.begin(), more.end());
  };
  extend(run, later.run);
  extend(unattributed, later.unattributed);
  for (const auto& [kind, samples] : later.overheads) extend(overheads[kind], samples);
  for (const auto& [id, samples] : later.units) {
    UnitSamples& unit = units[id];
    extend(unit.time, samples.time);
    unit.calls += samples.calls;
    unit.kernels.insert(samples.kernels.begin(), samples.kernels.end());
    unit.on_host = samples.on_host;
  }
  for (auto& [kind, samples] : overheads) samples.resize(run.size());
  for (auto& [id, unit] : units) unit.time.resize(run.size());
}

void Trace::take_out_profiler(double cost_us, double least_us) {
  Samples& taken = overheads.try_emplace("profiler", run.size()).first->second;
  for (auto& [id, unit] : units) {
    const double calls = static_cast<double>(unit.calls) / static_cast<double>(run.size());
    for (std::size_t index = 0; index < run.size(); ++index) {
      const double own = std::clamp(unit.time[index] - (calls * least_us), 0.0, calls * cost_us);
      unit.time[index] -= own;
      taken[index] += own;
    }
  }
}

std::vector<std::int64_t> owners(const std::vector<Span>& calls,
                                 const std::vector<Launch>& launches) {
  const auto when = [](const Launch& launch) { return std::pair(launch.thread, launch.start_ns); };
  const auto call_order = order_by(calls, nesting_order);
  std::vector<std::int64_t> result(launches.size(), -1);
  std::vector<std::size_t> open;
  auto next = call_order.begin();
  for (const std::size_t index : order_by(launches, when)) {
    const Launch& launch = launches[index];
    for (; next != call_order.end() &&
           std::pair(calls[*next].thread, calls[*next].start_ns) <= when(launch);
         ++next)
      open.push_back(*next);
    while (!open.empty() && (calls[open.back()].thread != launch.thread ||
                             calls[open.back()].end_ns < launch.start_ns))
      open.pop_back();
    if (!open.empty()) result[index] = static_cast<std::int64_t>(open.back());
  }
  return result;
}

Result<Trace> to_trace(Timeline timeline) {
  if (timeline.dropped_records > 0) {
    return error(Fault::cannot_run,
                 say("The profiler dropped {} records, so the times per node would be too low.",
                     timeline.dropped_records),
                 advice::ask_for_fewer_runs());
  }
  std::ranges::sort(timeline.runs, {}, &Span::start_ns);
  Tally tally(timeline);
  tally.add_calls();
  tally.add_device_work();
  tally.add_overlap();
  if (timeline.on_gpu && tally.runs_with_work() == 0) {
    return error(Fault::cannot_run, say("The profiler saw no work on the GPU."),
                 advice::check_cupti_or_use_cpu());
  }
  // Kineto stops without a word when its buffers are full.
  if (timeline.on_gpu && tally.runs_with_work() < timeline.runs.size()) {
    return error(Fault::cannot_run,
                 say("The profiler dropped the GPU's records of {} of {} runs, so the times per "
                     "node would be too low.",
                     timeline.runs.size() - tally.runs_with_work(), timeline.runs.size()),
                 advice::ask_for_fewer_runs());
  }
  return std::move(tally).finish();
}

}  // namespace layerheat
