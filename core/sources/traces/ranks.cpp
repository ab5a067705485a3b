#include "core/sources/traces/ranks.h"

#include <algorithm>
#include <set>

#include "core/base/advice.h"
#include "core/base/result.h"
#include "core/base/text.h"

namespace layerheat::traces {
namespace {

struct Rank {
  std::uint16_t process = 0;
  std::string gpu;     ///< Empty if the process launched nothing.
  double busy_us = 0;  ///< The time in its kernels, or in its operators if there are no kernels.
};

[[noreturn]] void refuse_mixed_ranks() {
  fail(Fault::bad_file,
       say("This trace is merged from several ranks, and does not tell which process an event "
           "belongs to."),
       say("Open the file that one rank wrote."));
}

/// Processes in containers can have the same number. A merged file then has each step twice at
/// once.
void check_steps(const Events& events) {
  std::map<std::pair<std::uint16_t, std::int64_t>, const Event*> latest;
  for (const Event& event : events.host) {
    if (event.type != Event::Type::step || event.link < 0) continue;
    const Event* before = std::exchange(latest[{event.process, event.link}], &event);
    if (before != nullptr && before->end_ns > event.start_ns) refuse_mixed_ranks();
  }
}

/// Each process numbers its launches by itself. Where the numbers collide, only the order in the
/// file tells whose kernel it is.
void find_owners(Events& events) {
  std::unordered_map<std::int64_t, std::uint16_t> owners;
  bool collide = false;
  for (const Event& event : events.host) {
    if (event.type == Event::Type::launch && event.link >= 0)
      collide |= owners.try_emplace(event.link, event.process).first->second != event.process;
  }
  if (collide && !events.knows_owners) refuse_mixed_ranks();
  if (collide) return;
  for (Event& work : events.device) {
    if (const auto found = owners.find(work.link); found != owners.end())
      work.process = found->second;
  }
}

double host_us(const Events& events, std::uint16_t process) {
  std::vector<Period> calls;
  for (const Event& each : events.host) {
    if (each.process == process && each.type == Event::Type::operator_call)
      calls.emplace_back(each.start_ns, each.end_ns);
  }
  return covered_us(std::move(calls));
}

/// Refuses a launch that occurs twice or has two kernels, since it mixes two ranks. Only a graph's
/// launch may have several kernels.
void check_owners(const Events& events) {
  struct Launch {
    TextId name;
    bool again = false;
    int kernels = 0;
  };
  std::unordered_map<std::uint64_t, Launch> launches;
  launches.reserve(events.device.size());
  const auto key = [](const Event& each) {
    return (static_cast<std::uint64_t>(each.link) << 12U) | each.process;
  };
  for (const Event& event : events.host) {
    if (event.type != Event::Type::launch || event.link <= 0) continue;
    const auto [found, is_new] = launches.try_emplace(key(event), event.name);
    found->second.again |= !is_new && found->second.name == event.name;
  }
  for (const Event& work : events.device) {
    const auto found = launches.find(key(work));
    if (work.link <= 0 || found == launches.end() || ++found->second.kernels < 2) continue;
    if (found->second.again ||
        (events.processes.size() > 1 && events.texts[found->second.name].contains("LaunchKernel")))
      refuse_mixed_ranks();
  }
}

std::vector<Rank> ranks_of(const Events& events, const std::set<std::uint16_t>& processes) {
  std::map<std::pair<std::uint16_t, std::string>, std::vector<Period>> work;
  for (const Event& each : events.device) {
    if (each.type == Event::Type::kernel && processes.contains(each.process))
      work[{each.process, events.track_of(each).device}].emplace_back(each.start_ns, each.end_ns);
  }
  std::vector<Rank> ranks;
  for (const std::uint16_t process : processes) {
    const std::size_t before = ranks.size();
    for (auto at = work.lower_bound({process, ""}); at != work.end() && at->first.first == process;
         ++at)
      ranks.push_back({process, at->first.second, covered_us(std::move(at->second))});
    if (ranks.size() == before)
      ranks.push_back({process, "", work.empty() ? host_us(events, process) : 0});
  }
  return ranks;
}

bool take_turns(const Events& events, const std::vector<Rank>& ranks) {
  std::vector<Period> all;
  for (const Event& each : events.device) {
    if (each.type == Event::Type::kernel) all.emplace_back(each.start_ns, each.end_ns);
  }
  double sum_us = 0;
  for (const Rank& rank : ranks) sum_us += rank.busy_us;
  const double others_us = sum_us - std::ranges::max(ranks, {}, &Rank::busy_us).busy_us;
  return sum_us - covered_us(std::move(all)) <= others_us / 10;
}

std::vector<Message> rank_words(const Events& events, const std::vector<Rank>& ranks) {
  std::vector<Message> words;
  for (const Rank& rank : ranks) {
    const std::string& process = events.processes[rank.process];
    words.push_back(rank.gpu.empty() ? say("{} (process {})", words.size(), process)
                                     : say("{} (process {}, GPU {}, {} of kernels)", words.size(),
                                           process, rank.gpu, time_text(rank.busy_us)));
  }
  return words;
}

void leave_only(Events& events, const Rank& rank, const std::set<std::uint16_t>& processes,
                bool shares_gpu) {
  const auto is_others = [&](const auto& each) {
    return each.process != rank.process && processes.contains(each.process);
  };
  std::erase_if(events.host, is_others);
  std::erase_if(events.device, is_others);
  std::erase_if(events.device, [&](const Event& work) {
    if (events.track_of(work).device == rank.gpu) return false;
    events.launched_elsewhere.insert(work.link);
    return true;
  });
  // A label on a stream has no launch, so only the order in the file tells its process.
  std::erase_if(events.device_labels, [&](const Event& label) {
    return events.track_of(label).device != rank.gpu || (shares_gpu && is_others(label));
  });
  for (Event& label : events.device_labels) label.process = rank.process;
  std::erase_if(events.python_calls, [&](const PythonCall& call) {
    return events.tracks[static_cast<std::size_t>(call.track)].process !=
           events.processes[rank.process];
  });
  const bool spread = !events.launched_elsewhere.empty();
  std::erase_if(events.allocated, [&](const Allocated& each) {
    return is_others(each) || (spread && std::to_string(each.gpu) != rank.gpu);
  });
}

}  // namespace

void keep_one_rank(Events& events, std::optional<std::int64_t> rank) {
  check_steps(events);
  std::set<std::uint16_t> processes;
  for (const Event& event : events.host) {
    if (event.type >= Event::Type::operator_call) processes.insert(event.process);
  }
  if (processes.size() > 1) {
    find_owners(events);
  } else {
    if (processes.empty()) processes = {0};
    for (Event& work : events.device) work.process = *processes.begin();
  }
  check_owners(events);
  events.processes.resize(std::max<std::size_t>(events.processes.size(), 1));
  const auto on_first_gpu = [&](const Event& work) {
    return events.track_of(work).device == events.track_of(events.device[0]).device;
  };
  if (!rank && processes.size() == 1 && std::ranges::all_of(events.device, on_first_gpu)) return;
  const std::vector<Rank> ranks = ranks_of(events, processes);
  if (rank >= std::ssize(ranks))
    fail(Fault::usage, say("The trace has no rank {}.", *rank),
         say("Choose one of: {}.", listed(rank_words(events, ranks), 8)));
  if (ranks.size() == 1 || (!rank && processes.size() == 1 && take_turns(events, ranks))) return;
  // A process may touch a GPU that it does not compute on.
  const double most_us = std::ranges::max(ranks, {}, &Rank::busy_us).busy_us;
  const std::int64_t chosen = rank.value_or(
      std::ranges::find_if(ranks, [&](const Rank& each) { return each.busy_us >= most_us / 2; }) -
      ranks.begin());
  events.notes.push_back(say("The trace holds {} ranks: {}. These figures are for rank {}.",
                             ranks.size(), listed(rank_words(events, ranks), 8), chosen)
                             .with(advice::choose_rank()));
  const Rank& kept = ranks[static_cast<std::size_t>(chosen)];
  leave_only(events, kept, processes, std::ranges::count(ranks, kept.gpu, &Rank::gpu) > 1);
}

}  // namespace layerheat::traces
