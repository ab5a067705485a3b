#include "core/insight/differences/tuning.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace layerheat::compare {

Speedup Variant::speedup() const {
  Both<Samples> logs;
  for (const std::size_t side : {0U, 1U}) {
    for (const double run_us : comparison->timings(side).recording.plain_runs)
      logs[side].push_back(std::log(std::max(run_us, 1e-3)));
  }
  const Estimate slowing = difference_of(logs[0], logs[1], comparison->paired);
  if (!slowing.margin) return {std::exp(-slowing.value)};
  // Each side drifts by itself in another process, where its memory lies elsewhere.
  // On a CPU, a run also pays for the pages that malloc gave back after the run before. That
  // depends on what the process has allocated earlier, and a variant that moves fewer bytes pays
  // less of it.
  constexpr double paging_share = 0.2;
  const double paging =
      comparison->timings(0).environment().on_gpu() ? 0 : paging_share * slowing.value;
  const double margin = std::hypot(*slowing.margin, std::hypot(least_drift, least_drift, paging));
  return {std::exp(-slowing.value),
          Both<double>{std::exp(-slowing.value - margin), std::exp(-slowing.value + margin)}};
}

Verdict Variant::verdict() const {
  const auto interval = speedup().interval;
  if (interval && (*interval)[1] < 1) return Verdict::slower;
  return interval && (*interval)[0] > 1 && comparison->latency->verdict == Verdict::faster
             ? Verdict::faster
             : Verdict::within_noise;
}

Deviation Variant::worst_output() const {
  std::optional<Deviation> worst;
  for (const OutputCheck& check : comparison->outputs->outputs) {
    const std::optional<Deviation>& own = check.deviation;
    if (own && !std::isfinite(own->absolute)) return *own;
    if (own && (!worst || own->noise > worst->noise)) worst = own;
  }
  return worst.value_or(Deviation{});
}

bool Variant::helps() const {
  return comparison && verdict() == Verdict::faster && comparison->outputs->within();
}

const Variant* Tuning::best() const {
  const Variant* found = nullptr;
  for (const Variant& each : variants) {
    if (each.helps() && (found == nullptr || each.speedup().value > found->speedup().value))
      found = &each;
  }
  return found;
}

const Timings* Tuning::baseline() const {
  if (const Variant* chosen = best()) return &chosen->comparison->timings(0);
  const auto first =
      std::ranges::find_if(variants, [](const Variant& each) { return !!each.comparison; });
  return first != variants.end() ? &first->comparison->timings(0) : nullptr;
}

Message Tuning::summary() const {
  const auto left_out = std::ranges::count_if(variants, [](const Variant& each) {
    return each.problem.text() == out_of_time().text() ||
           each.problem.text() == stopped_by_user().text();
  });
  const Message rest =
      left_out > 0 ? say("Variants that were not measured: {}.", left_out) : Message();
  if (variants.empty()) return say("Keep the model as it is: there is no variant left to try.");
  if (baseline() == nullptr) return say("No variant could be measured.");
  const Variant* chosen = best();
  if (chosen == nullptr) {
    const bool any_faster = std::ranges::any_of(variants, [](const Variant& each) {
      return each.comparison && each.verdict() == Verdict::faster;
    });
    return joined({any_faster
                       ? say("Keep the model as it is: the faster variants change its outputs.")
                       : say("Keep the model as it is: no variant is faster beyond noise."),
                   rest});
  }
  const auto times = [](double ratio) { return std::format("{:.2f}", ratio); };
  const auto [value, interval] = chosen->speedup();
  return joined({say("{} is {} times as fast (measured, between {} and {}), and its outputs agree.",
                     chosen->name, times(value), times((*interval)[0]), times((*interval)[1])),
                 rest});
}

std::vector<Message> Tuning::notes() const {
  std::vector<Message> all;
  if (baseline() != nullptr && baseline()->busy())
    all.push_back(say("The machine was busy. On an idle one, the speed-ups may differ."));
  if (baseline() != nullptr && baseline()->recording.plain_runs.size() < 5)
    all.push_back(say("There are too few runs for a confidence interval.")
                      .with(say("Measure at least five.")));
  if (const Variant* chosen = best();
      chosen != nullptr && chosen->comparison->outputs->tolerance.precision > Coarseness::tf32)
    all.push_back(say(
        "The outputs were compared on one input. Check the model's accuracy on your own data."));
  return all;
}

Message out_of_time() { return say("Not measured: the budget of time was used up."); }
Message stopped_by_user() { return say("Not measured: tuning was stopped."); }

}  // namespace layerheat::compare
