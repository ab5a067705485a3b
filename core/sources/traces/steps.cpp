#include "core/sources/traces/steps.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/advice.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::traces {
namespace {

constexpr std::size_t most_samples = 50'000'000;

double in_us(std::int64_t nanoseconds) { return static_cast<double>(nanoseconds) / 1000; }

bool is_device_work(const Entry& entry) { return entry.event->type >= Event::Type::kernel; }

/// The host runs ahead of a GPU. So a step lasts until its last kernel ends, and begins only when
/// the GPU is done with the work before it.
std::vector<Period> windows_of(const Events& events, const std::vector<Event>& steps,
                               const std::vector<Entry>& entries) {
  std::vector<Period> work(steps.size(), {std::numeric_limits<std::int64_t>::max(), 0});
  for (const Entry& entry : entries) {
    if (entry.step < 0 || entry.time_ns == 0) continue;
    auto& [first, last] = work[static_cast<std::size_t>(entry.step)];
    first = std::min(first, entry.event->start_ns);
    last = std::max(last, entry.event->end_ns);
  }
  std::vector<Period> windows;
  std::int64_t done = 0;
  auto earlier = events.device.begin();
  for (const auto [step, own] : std::views::zip(steps, work)) {
    for (; own.second > 0 && earlier != events.device.end() && earlier->start_ns < own.first;
         ++earlier)
      done = std::max(done, earlier->end_ns);
    const std::int64_t start = std::min(std::max(step.start_ns, done), own.first);
    windows.emplace_back(start, std::max({step.end_ns, own.second, start}));
  }
  return windows;
}

StepTimeline timeline_of(const Events& events, const std::vector<Entry>& entries, StepIndex shown,
                         Period window) {
  StepTimeline timeline;
  const std::int64_t begin_ns = window.first;
  std::map<std::pair<bool, std::int32_t>, std::int32_t> lanes;
  std::set<std::string> gpus;
  for (const Entry& entry : entries) {
    if (entry.step != shown) continue;
    lanes[{is_device_work(entry), entry.event->track}];
    window.first = std::min(window.first, entry.event->start_ns);
    window.second = std::max(window.second, entry.event->end_ns);
    if (is_device_work(entry))
      gpus.insert(events.tracks[static_cast<std::size_t>(entry.event->track)].process);
  }
  for (auto& [key, place] : lanes) {
    place = static_cast<std::int32_t>(timeline.lanes.size());
    const auto& [process, thread] = events.tracks[static_cast<std::size_t>(key.second)];
    timeline.lanes.push_back({key.first, (key.first && gpus.size() > 1 ? process + ":" : "") +
                                             replace_all(thread, "stream ", "")});
  }
  std::unordered_map<std::int32_t, std::int32_t> labels;
  for (const Entry& entry : entries) {
    if (entry.step != shown) continue;
    const Event& event = *entry.event;
    const auto [label, is_new] =
        labels.try_emplace(event.name.value, static_cast<std::int32_t>(labels.size()));
    if (is_new) {
      const std::string name = printable(events.texts[event.name]);
      timeline.labels.push_back(is_device_work(entry) ? short_kernel_name(name)
                                                      : replace_all(name, "_kernel_time", ""));
    }
    timeline.bars.push_back(
        {in_us(event.start_ns - window.first), in_us(event.end_ns - event.start_ns),
         lanes.at({is_device_work(entry), event.track}), label->second, entry.node});
  }
  std::ranges::stable_sort(timeline.bars, {}, &StepTimeline::Bar::start_us);
  timeline.busy_before_us = in_us(begin_ns - window.first);
  timeline.length_us = in_us(window.second - window.first);
  return timeline;
}

void name_gpu(const Events& events, Recording& recording) {
  std::set<std::string> gpus;
  for (const Event& work : events.device)
    gpus.insert(events.tracks[static_cast<std::size_t>(work.track)].process);
  // AMD's events count the CPUs among the devices, so their numbers are not PyTorch's.
  const auto named = events.gpu_names.find(*gpus.begin());
  const bool numbered =
      named != events.gpu_names.end() && !named->second.empty() && !named->second.contains("AMD");
  recording.environment.device = events.device_type + (numbered ? ":" + named->first : "");
  if (!events.gpu_names.empty())
    recording.environment.device_name =
        (named != events.gpu_names.end() ? named : events.gpu_names.begin())->second;
  // No one card's peaks hold for GPUs of several kinds.
  for (const std::string& gpu : gpus) {
    std::string& name = recording.environment.device_name;
    if (const auto other = events.gpu_names.find(gpu);
        other != events.gpu_names.end() && !name.contains(other->second))
      name += " + " + other->second;
  }
  if (gpus.size() > 1)
    recording.warnings.push_back(
        say("The work is spread over {} GPUs. Idle is the time in which none of them works.",
            gpus.size()));
}

}  // namespace

double covered_us(std::vector<Period> intervals) {
  std::ranges::sort(intervals);
  std::int64_t covered = 0;
  for (std::int64_t until = 0; const auto& [start, end] : intervals) {
    covered += std::max(end, until) - std::max(start, until);
    until = std::max(until, end);
  }
  return in_us(covered);
}

std::vector<Event> find_steps(const Events& events) {
  std::vector<Event> steps;
  for (const Event& event : events.host) {
    if (event.type != Event::Type::step) continue;
    steps.push_back(event);
    if (event.link < 0) steps.back().link = std::ssize(steps);
  }
  if (!steps.empty()) return steps;
  Event whole{.start_ns = std::numeric_limits<std::int64_t>::max(), .link = 1};
  for (const Event& event : events.host.empty() ? events.device : events.host) {
    whole.start_ns = std::min(whole.start_ns, event.start_ns);
    whole.end_ns = std::max(whole.end_ns, event.end_ns);
  }
  whole.start_ns = std::min(whole.start_ns, whole.end_ns);
  return {whole};
}

StepIndex step_at(const std::vector<Event>& steps, std::int64_t time_ns, std::int32_t track) {
  constexpr StepIndex most_at_once = 64;
  const auto after = static_cast<StepIndex>(
      std::ranges::upper_bound(steps, time_ns, {}, &Event::start_ns) - steps.begin());
  StepIndex found = -1;
  for (StepIndex at = after - 1; at >= std::max(after - most_at_once, 0); --at) {
    const Event& step = steps[static_cast<std::size_t>(at)];
    if (step.end_ns < time_ns) continue;
    if (step.track == track) return at;
    found = std::max(found, at);
  }
  return found;
}

void choose_step(const std::vector<Event>& steps, std::int64_t number, std::vector<bool>& used) {
  std::vector<std::string> numbers;
  for (std::size_t at = 0; at < steps.size(); ++at) {
    if (used[at]) numbers.push_back(std::to_string(steps[at].link));
    used[at] = used[at] && steps[at].link == number;
  }
  if (!std::ranges::contains(used, true))
    fail(Fault::usage, say("The trace has no step {}.", number),
         say("Choose one of: {}.", listed(numbers, 12)));
}

TypicalStep typical_step(const std::vector<Event>& steps, const std::vector<bool>& used,
                         const std::vector<std::uint64_t>& contents) {
  std::map<std::uint64_t, std::size_t> alike;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (used[step]) ++alike[contents[step]];
  }
  const std::size_t most = std::ranges::max(alike | std::views::values);
  std::vector<StepIndex> candidates;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (used[step] && alike[contents[step]] == most)
      candidates.push_back(static_cast<StepIndex>(step));
  }
  std::ranges::stable_sort(candidates, {}, [&](StepIndex index) {
    const Event& step = steps[static_cast<std::size_t>(index)];
    return step.end_ns - step.start_ns;
  });
  TypicalStep typical{candidates[(candidates.size() - 1) / 2]};
  if (alike.size() > 1)
    typical.note = say("The steps differ in their operators or shapes. The counts are those of "
                       "step {}, and the times are medians over all.",
                       steps[static_cast<std::size_t>(typical.index)].link)
                       .with(advice::choose_step());
  return typical;
}

Recording tally(const Events& events, const std::vector<Event>& steps,
                const std::vector<bool>& used, StepIndex shown, const std::vector<Entry>& entries,
                std::size_t nodes) {
  std::vector<std::size_t> run_of;
  run_of.reserve(used.size());
  std::size_t runs = 0;
  for (const bool counts : used)
    run_of.push_back(std::exchange(runs, runs + static_cast<std::size_t>(counts)));
  if (runs * nodes > most_samples)
    fail(Fault::bad_file,
         say("The trace's steps times its nodes are past the limit of {}.", grouped(most_samples)),
         say("Record fewer steps."));
  const bool on_gpu = !events.device.empty();
  Recording recording{.unattributed = Samples(runs)};
  const auto overhead = [&](std::string_view kind) -> Samples& {
    return recording.overheads.try_emplace(std::string(kind), runs).first->second;
  };
  IdVector<NodeId, TimedNodes> timed(nodes);
  IdVector<NodeId, std::set<TextId>> kernels(nodes);
  std::vector<std::vector<Period>> busy(runs);
  Samples booked(runs);
  for (const Entry& entry : entries) {
    if (entry.step < 0 || !used[static_cast<std::size_t>(entry.step)]) continue;
    const std::size_t run = run_of[static_cast<std::size_t>(entry.step)];
    if (entry.node && entry.step == shown && !is_device_work(entry)) ++timed[entry.node].calls;
    if (on_gpu && entry.time_ns == 0 && !is_device_work(entry)) continue;
    Samples* account = entry.overhead.empty() ? &recording.unattributed : &overhead(entry.overhead);
    if (entry.node && entry.overhead.empty()) {
      account = &timed[entry.node].time;
      account->resize(runs);
      if (is_device_work(entry)) kernels[entry.node].insert(entry.event->name);
      timed[entry.node].fell_back = on_gpu && !is_device_work(entry);
    }
    (*account)[run] += in_us(entry.time_ns);
    booked[run] += in_us(entry.time_ns);
    busy[run].emplace_back(entry.event->start_ns, entry.event->end_ns);
  }
  for (const NodeId id : timed.ids()) {
    TimedNodes& own = timed[id];
    if (own.time.empty()) continue;
    own.members = {id};
    own.calls = std::max(own.calls, 1.0);
    for (const TextId name : kernels[id]) own.kernels.push_back(printable(events.texts[name]));
    std::ranges::sort(own.kernels);
    recording.timed.push_back(std::move(own));
  }

  const std::vector<Period> windows = windows_of(events, steps, entries);
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (!used[step]) continue;
    const std::size_t run = run_of[step];
    const double covered = covered_us(std::move(busy[run]));
    const double length = std::max(in_us(windows[step].second - windows[step].first), covered);
    recording.profiled_runs.push_back(length);
    overhead(on_gpu ? "idle" : "between_nodes")[run] = length - covered;
    constexpr double rounding_us = 1e-3;
    if (booked[run] > covered + rounding_us) overhead("overlap")[run] = covered - booked[run];
  }
  recording.plain_runs = recording.profiled_runs;
  recording.origin.step = steps[static_cast<std::size_t>(shown)].link;
  recording.origin.timeline =
      timeline_of(events, entries, shown, windows[static_cast<std::size_t>(shown)]);
  recording.environment.device = "cpu";
  if (on_gpu) name_gpu(events, recording);
  return recording;
}

std::string short_kernel_name(std::string_view name) {
  if (name.starts_with("Mem")) return std::string(name);
  std::string outer;
  int depth = 0;
  for (const char letter : name) {
    if (letter == '<' || letter == '(') ++depth;
    if (depth == 0) outer += letter;
    if (depth > 0 && (letter == '>' || letter == ')')) --depth;
  }
  outer = trim(replace_all(outer, "[clone .kd]", ""));
  outer.erase(0, outer.find_last_of(" :") + 1);
  // CUTLASS's kernels all have one name, and differ in its argument.
  const bool is_wrapper = outer == "Kernel" || outer == "Kernel2" || outer == "device_kernel";
  if (const auto open = name.find('<'); is_wrapper && open != std::string_view::npos) {
    const std::string_view inner =
        name.substr(open + 1, name.find_first_of("<>,", open + 1) - open - 1);
    outer = inner.substr(inner.rfind(':') + 1);
  }
  constexpr std::size_t longest = 64;
  if (outer.empty()) outer = name;
  return printable(outer.substr(0, longest)) + (outer.size() > longest ? "…" : "");
}

}  // namespace layerheat::traces
