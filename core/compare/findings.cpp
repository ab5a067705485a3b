#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "core/compare/tables.h"

namespace layerheat::compare {
namespace {

Message on_latency(const Comparison& comparison) {
  const LatencyDifference& latency = *comparison.latency;
  const auto [value, margin] = latency.delta;
  const double base = comparison.sides[0]->profile()->latency.median;
  const std::string share = readable(base > 0 ? std::abs(value) / base : 0.0, Unit::share);
  Message verdict =
      say("The difference in latency, {}, is within noise.", signed_text(value, Unit::time));
  if (latency.verdict == Verdict::slower)
    verdict = say("B is slower by {}, or {}.", time_text(value), share);
  if (latency.verdict == Verdict::faster)
    verdict = say("B is faster by {}, or {}.", time_text(-value), share);
  if (!margin) return verdict;
  return joined(
      {verdict, say("The 99% interval is {} to {}.", signed_text(value - *margin, Unit::time),
                    signed_text(value + *margin, Unit::time))});
}

Message on_outputs(const Comparison& comparison) {
  const OutputDifference& outputs = *comparison.outputs;
  Deviation worst;
  std::vector sentences{outputs.within() ? say("The outputs agree.") : say("The outputs differ.")};
  for (const OutputCheck& check : outputs.outputs) {
    const Deviation own = check.deviation.value_or(Deviation{});
    worst = {std::max(worst.absolute, own.absolute), std::max(worst.relative, own.relative)};
    if (!check.deviation)
      sentences.push_back(say("The output {} cannot be compared: {}.",
                              check.names[check.names[0].empty() ? 1 : 0], check.problem));
  }
  if (std::ranges::any_of(outputs.outputs,
                          [](const OutputCheck& check) { return check.deviation.has_value(); }))
    sentences.push_back(say("The largest error is {}, and the largest relative one {}.",
                            std::format("{:.3g}", worst.absolute),
                            std::format("{:.3g}", worst.relative)));
  if (const auto row = outputs.first_diverging)
    sentences.push_back(say("The first layer that diverges is {}.", comparison.name_of(*row)));
  return joined(std::move(sentences));
}

}  // namespace

std::vector<Message> findings(const Comparison& comparison) {
  const auto rows = [&](Change change) {
    return grouped(std::ranges::count(comparison.rows, change, &Row::change));
  };
  std::vector lines{say("Layers: {} the same, {} changed, {} added, {} removed.",
                        rows(Change::same), rows(Change::changed), rows(Change::added),
                        rows(Change::removed))};
  if (comparison.latency) lines.push_back(on_latency(comparison));
  if (comparison.outputs) lines.push_back(on_outputs(comparison));
  return lines;
}

}  // namespace layerheat::compare
