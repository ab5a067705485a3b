#include "core/sources/traces/recording.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/sources/traces/traces.h"

namespace layerheat::traces {
namespace {

void name_gpu(const Events& events, Recording& recording) {
  std::set<std::string> gpus;
  for (const Event& work : events.device) gpus.insert(events.track_of(work).device);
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

Recording recording_of(const Events& events, const Assignment& assignment,
                       const std::vector<TimedGroup>& groups) {
  constexpr std::int64_t most_samples = 50'000'000;
  if (std::ranges::count(assignment.used, true) * std::ssize(groups) > most_samples)
    fail(Fault::bad_file,
         say("The trace is too large: steps × nodes is past the limit of {}.",
             grouped(most_samples)),
         say("Record fewer steps."));
  Recording recording{.environment = {"cpu"}};
  if (!events.device.empty()) name_gpu(events, recording);
  recording.add_times(groups, attribute(events, assignment));
  recording.plain_runs = recording.profiled_runs;
  recording.source =
      Imported{.step = assignment.steps[static_cast<std::size_t>(assignment.shown)].link};
  return recording;
}

void note_damage(Events& events) {
  if (events.cut) events.notes.push_back(cut_off_note());
  if (events.lost > 0)
    events.notes.push_back(
        say("Damaged events were left out, so times and counts may be too low: {}.",
            grouped(events.lost)));
}

}  // namespace layerheat::traces
