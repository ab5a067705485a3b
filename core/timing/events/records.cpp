#include "core/timing/events/records.h"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/timing/events/attribution.h"

namespace layerheat {
namespace {

std::int32_t own_thread(Events& events, std::int64_t thread) {
  if (events.processes.empty()) events.processes = {std::to_string(getpid())};
  return events.track(events.processes[0], "", std::to_string(thread));
}

Result<> check_kernels(const Events& events, const std::vector<Event>& runs) {
  std::set<StepIndex> with_work;
  for (const Event& work : events.device) with_work.insert(step_of(events, runs, work));
  with_work.erase(-1);
  if (with_work.empty())
    return error(Fault::cannot_run, say("The profiler saw no work on the GPU."),
                 advice::check_cupti_or_use_cpu());
  if (with_work.size() == runs.size()) return {};
  // Kineto stops without a word when its buffers are full.
  return error(Fault::cannot_run,
               say("The profiler dropped the GPU's records of {} of {} runs, so the times per "
                   "node would be too low.",
                   runs.size() - with_work.size(), runs.size()),
               advice::ask_for_fewer_runs());
}

}  // namespace

// NOLINTNEXTLINE(misc-use-internal-linkage): the library finds it by argument-dependent look-up.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NodeOutline, name, op, domain, inputs, outputs)

void Records::add_run(std::int64_t thread, Period period) {
  events.add(
      {period.first, period.second, -1, {}, {}, own_thread(events, thread), Event::Type::step});
}

void Records::add_call(std::int32_t unit, std::string_view name, std::int64_t thread,
                       Period period) {
  events.add(
      {period.first, period.second, unit, events.texts.add(name), {}, own_thread(events, thread)});
}

void Records::add_launch(std::int64_t correlation, std::int64_t thread, std::int64_t time_ns) {
  events.add(
      {time_ns, time_ns, correlation, {}, {}, own_thread(events, thread), Event::Type::launch});
}

void Records::add_work(Event::Type type, std::int64_t correlation, std::string_view name,
                       Period period, std::int64_t gpu, std::int64_t stream) {
  const std::int32_t track = events.track("", std::to_string(gpu), std::to_string(stream));
  events.add({period.first, period.second, correlation, events.texts.add(name), {}, track, type});
}

Result<Times> attribute_runs(Records& records) {
  Events& events = records.events;
  if (events.lost > 0)
    return error(Fault::cannot_run,
                 say("The profiler dropped {} records, so the times per node would be too low.",
                     events.lost),
                 advice::ask_for_fewer_runs());
  events.sort();
  events.link();
  Assignment assignment{.steps = find_steps(events), .steps_are_calls = true};
  if (records.on_gpu) LH_CHECK(check_kernels(events, assignment.steps));
  const auto on_host = [&](std::int32_t unit) {
    return !records.on_gpu || records.host_units.contains(unit);
  };
  const std::size_t runs = assignment.steps.size();
  std::vector<std::uint64_t> calls_in_run(runs);
  std::map<std::int32_t, double> calls_of_unit;
  for (const Event& call : events.host) {
    const StepIndex run = step_of(events, assignment.steps, call);
    if (call.type != Event::Type::operator_call || run < 0) continue;
    const auto unit = static_cast<std::int32_t>(call.link);
    assignment.calls.push_back({&call, unit, on_host(unit)});
    ++calls_in_run[static_cast<std::size_t>(run)];
    ++calls_of_unit[unit];
  }
  assignment.used.assign(runs, true);
  assignment.shown = typical_step(assignment.steps, assignment.used, calls_in_run).index;
  Times times = attribute(events, assignment);
  for (const auto& [unit, calls] : calls_of_unit) {
    UnitSamples& samples = times.units[unit];
    samples.time.resize(runs);  // No record is missing, so a unit that has no work took no time.
    samples.calls = calls / static_cast<double>(runs);
    samples.on_host = on_host(unit);
  }
  constexpr std::size_t most_bars = 100'000;  // A long loop would swell every saved analysis.
  if (times.bar_units.size() > most_bars) {
    times.timeline = {};
    times.bar_units = {};
  }
  return times;
}

void keep_records(const Records& records) {
  using Json = nlohmann::json;
  const char* path = std::getenv("LAYERHEAT_RECORDS");
  if (path == nullptr) return;
  const Events& events = records.events;
  Json kept{{"on_gpu", records.on_gpu},
            {"host_units", records.host_units},
            {"dropped_records", events.lost}};
  for (const Event& each : events.host) {
    const bool is_launch = each.type == Event::Type::launch;
    const char* spans = each.type == Event::Type::step ? "runs" : "calls";
    kept[is_launch ? "launches" : spans].push_back(
        {{is_launch ? "correlation" : "unit", each.link},
         {"thread", parse_integer(events.track_of(each).thread).value_or(0)},
         {"start_ns", each.start_ns},
         {"end_ns", each.end_ns}});
  }
  for (const Event& each : events.device)
    kept["work"].push_back({{"type", each.type == Event::Type::transfer ? 1 : 0},
                            {"correlation", each.link},
                            {"name", events.texts[each.name]},
                            {"start_ns", each.start_ns},
                            {"end_ns", each.end_ns}});
  std::ofstream file(path, std::ios::app);
  file << Json{{"timeline", kept}, {"executed", records.executed}} << '\n' << std::flush;
  if (!file)
    fail(Fault::cannot_run, say("The records cannot be written to {}.", printable(path)),
         say("Check LAYERHEAT_RECORDS."));
}

Records read_records(std::string_view line) {
  using Json = nlohmann::json;
  Json json = Json::parse(line);
  Json& kept = json.at("timeline");
  const auto period = [](const Json& each) {
    return Period(each.at("start_ns"), each.at("end_ns"));
  };
  Records records{kept.at("on_gpu"), kept.at("host_units"), json.at("executed")};
  records.events.lost = kept.at("dropped_records");
  for (const Json& run : kept["runs"]) records.add_run(run.at("thread"), period(run));
  for (const Json& call : kept["calls"])
    records.add_call(call.at("unit"), "", call.at("thread"), period(call));
  for (const Json& launch : kept["launches"])
    records.add_launch(launch.at("correlation"), launch.at("thread"), launch.at("start_ns"));
  for (const Json& work : kept["work"])
    records.add_work(work.at("type") == 1 ? Event::Type::transfer : Event::Type::kernel,
                     work.at("correlation"), work.at("name").get<std::string>(), period(work));
  return records;
}

}  // namespace layerheat
