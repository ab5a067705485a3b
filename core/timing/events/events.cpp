#include "core/timing/events/events.h"

#include <algorithm>
#include <array>

#include "core/base/meanwhile.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat {

Event::Type work_type(std::string_view name) {
  constexpr std::array directions{"HtoD", "DtoH", "HostToDevice", "DeviceToHost",
                                  "H2D",  "D2H",  "M2D",          "D2M"};
  const bool crosses =
      name.contains("emcpy") &&
      std::ranges::any_of(directions, [&](const char* each) { return name.contains(each); });
  return crosses ? Event::Type::transfer : Event::Type::kernel;
}

PythonFunction python_function(std::string_view call_name) {
  const auto close = call_name.rfind("): ");
  const auto open = call_name.rfind('(', close);
  if (close == std::string_view::npos || open == std::string_view::npos) return {call_name};
  return {call_name.substr(close + 3), call_name.substr(0, open),
          parse_integer(call_name.substr(open + 1, close - open - 1))};
}

double covered_us(std::vector<Period> periods) {
  std::ranges::sort(periods);
  std::int64_t covered = 0;
  for (std::int64_t until = 0; const auto& [start, end] : periods) {
    covered += std::max(end, until) - std::max(start, until);
    until = std::max(until, end);
  }
  return in_us(covered);
}

std::int32_t Events::track(std::string_view process, std::string_view gpu,
                           std::string_view thread) {
  const auto is_it = [&](const Track& known) {
    return known.thread == thread && known.process == process && known.device == gpu;
  };
  // Most events lie on the track of the event before them.
  if (!tracks.empty() && is_it(tracks[latest_track.index()])) return latest_track.value;
  latest_track = track_keys.add(
      std::string(process).append(1, '\n').append(gpu).append(1, '\n').append(thread));
  if (latest_track.index() == tracks.size())
    tracks.push_back({printable(process), printable(gpu), printable(thread)});
  return latest_track.value;
}

void Events::add(const Event& event) {
  constexpr std::size_t most_events = 50'000'000;
  if (host.size() + device.size() + device_labels.size() >= most_events)
    fail(Fault::bad_file,
         say("The trace has more than the limit of {} events.", grouped(most_events)),
         say("Record fewer steps."));
  std::vector<Event>& list = event.on_device() ? device : host;
  // Doubling would copy each event once more, and pages that stay unused take no memory.
  if (list.size() == list.capacity()) list.reserve(std::min(8 * list.size(), most_events));
  list.push_back(event);
}

void Events::sort() {
  // If two events start together, a launch is the inner one, even if rounding made it longer.
  const auto order = [](const Event& each) {
    return std::tuple(each.start_ns, each.type == Event::Type::launch, -each.end_ns, each.type);
  };
  const auto middle = host.begin() + (std::ssize(host) / 2);
  auto first_half =
      meanwhile(host.size(), [&] { std::ranges::stable_sort(host.begin(), middle, {}, order); });
  std::ranges::stable_sort(middle, host.end(), {}, order);
  first_half.get();
  auto merged =
      meanwhile(host.size(), [&] { std::ranges::inplace_merge(host, middle, {}, order); });
  std::ranges::stable_sort(device, {}, &Event::start_ns);
  std::ranges::stable_sort(device_labels, {}, &Event::start_ns);
  merged.get();
}

void Events::link() {
  std::vector<std::vector<std::int32_t>> open(tracks.size());
  std::unordered_map<std::int64_t, std::int32_t> launches;
  launches.reserve(device.size());
  host_callers.assign(host.size(), -1);
  for (const Event& event : host) {
    if (event.type == Event::Type::step) continue;
    const bool is_launch = event.type == Event::Type::launch;
    const auto has_ended = [&](std::int32_t index) {
      const std::int64_t end_ns = host[static_cast<std::size_t>(index)].end_ns;
      return end_ns < event.start_ns ||
             (end_ns == event.start_ns && event.end_ns > end_ns && !is_launch);
    };
    std::vector<std::int32_t>& around = open[static_cast<std::size_t>(event.track)];
    while (!around.empty() && has_ended(around.back())) around.pop_back();
    if (!around.empty()) host_callers[index_of(event)] = around.back();
    (is_launch ? launches[event.link] : around.emplace_back()) =
        static_cast<std::int32_t>(index_of(event));
  }
  has_launches = !launches.empty();
  device_callers.assign(device.size(), -1);
  for (const Event& work : device) {
    if (const auto launch = launches.find(work.link); work.link >= 0 && launch != launches.end())
      device_callers[index_of(work)] = launch->second;
  }
}

}  // namespace layerheat
