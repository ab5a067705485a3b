#include "core/insight/differences/cards.h"

#include <algorithm>
#include <cmath>

#include "core/insight/differences/totals.h"

namespace layerheat::compare {
namespace {

Message from_to(const Total& total) {
  return verbatim(total.delta.number() == 0.0 && !total.within_noise
                      ? total.texts[0]
                      : total.texts[0] + " → " + total.texts[1]);
}

/// Returns a change as a factor if it is large, and else as a share of A: "2.5×", or "12%".
std::string change_text(double ratio) {
  const double factor = ratio < 0 ? 1 / (1 + ratio) : 1 + ratio;
  if (factor >= 1.5 && factor < 1e6) return std::format("{:.{}f}×", factor, factor < 10 ? 1 : 0);
  return std::format("{:.{}f}%", 100 * std::abs(ratio), std::abs(ratio) < 0.1 ? 1 : 0);
}

const Total* total_called(const std::vector<Total>& totals, std::string_view key) {
  const auto found = std::ranges::find(totals, key, &Total::key);
  return found != totals.end() ? &*found : nullptr;
}

Message name_of_b(const Comparison& comparison) {
  return verbatim(comparison.names[1].empty() ? "B" : comparison.names[1]);
}

Card speed_card(const Comparison& comparison, const std::vector<Total>& totals) {
  const Message label = say("Speed of {}", name_of_b(comparison));
  if (!comparison.latency)
    return {label, say("Not timed"), say("FLOPs: {}", from_to(*total_called(totals, "flops")))};
  const LatencyDifference& latency = *comparison.latency;
  const Total& time = *total_called(totals, "latency_us");
  const Both<Message> sources{comparison.timings(0).recording.source_words(),
                              comparison.timings(1).recording.source_words()};
  Message how = sources[0] == sources[1] ? sources[0] : joined({sources[0], sources[1]}, " → ");
  if (latency.same_device && sources[0] == sources[1])
    how = say("{} on {}", sources[0], comparison.timings(0).environment().device_words());
  Card card{label, say("Unknown"), joined({from_to(time), how}, ", ")};
  if (latency.partial || latency.may_be_cupti || (latency.busy && !latency.timed_twice))
    return card;
  const std::string change = change_text(time.ratio.number().value_or(0));
  if (latency.verdict == Verdict::within_noise) {
    card.figure = say("No clear difference");
  } else if (latency.verdict == Verdict::faster) {
    card = {label, change.ends_with('%') ? say("{} less time", change) : say("{} as fast", change),
            card.detail, Card::Tone::good};
  } else {
    card = {label, change.ends_with('%') ? say("{} more time", change) : say("{} as slow", change),
            card.detail, Card::Tone::bad};
  }
  return card;
}

Card size_card(const Comparison& comparison, const std::vector<Total>& totals) {
  // A training step, or a trace with measured memory, is as large as its peak.
  const Total* peak = total_called(totals, "memory_bytes");
  const Total& size = peak != nullptr ? *peak : *total_called(totals, "param_bytes");
  Card card{say("Size of {}", name_of_b(comparison)), say("Unknown"),
            peak != nullptr ? say("peak memory: {}", from_to(size))
                            : say("weights: {}; params: {}", from_to(size),
                                  from_to(*total_called(totals, "params")))};
  if (!size.delta.number()) return card;
  const double ratio = size.ratio.number().value_or(0);
  if (size.delta.number() == 0.0) {
    card.figure = say("The same");
  } else if (!size.ratio.number()) {
    card.figure = verbatim(signed_text(size.delta, Unit::bytes));
  } else if (std::abs(ratio) < 0.001) {
    card.figure = say("Almost the same");
  } else {
    card.figure =
        ratio < 0 ? say("{} smaller", change_text(ratio)) : say("{} larger", change_text(ratio));
    if (std::abs(ratio) >= 0.01) card.tone = ratio < 0 ? Card::Tone::good : Card::Tone::bad;
  }
  return card;
}

Card accuracy_card(const Comparison& comparison) {
  const Message label = say("Accuracy of {}", name_of_b(comparison));
  if (!comparison.outputs)
    return {label, say("Not compared"), say("the two have not run on one input")};
  const OutputDifference& outputs = *comparison.outputs;
  std::vector<Message> details;
  if (const auto worst = outputs.noisiest())
    details.push_back(say("signal-to-noise {}, cosine {}",
                          readable(worst->snr_db(), Unit::decibels),
                          number_words(readable(worst->cosine, Unit::cosine))));
  if (const auto row = outputs.first_diverging; row && !outputs.within())
    details.push_back(say("diverges at {}", comparison.name_of(*row)));
  if (details.empty() && outputs.within()) details.push_back(say("on one input"));
  return {label, outputs.within() ? say("Outputs agree") : say("Outputs differ"),
          joined(std::move(details), "; "), outputs.within() ? Card::Tone::good : Card::Tone::bad};
}

}  // namespace

std::vector<Card> cards(const Comparison& comparison) {
  const std::vector<Total> totals = totals_of(comparison);
  return {speed_card(comparison, totals), size_card(comparison, totals), accuracy_card(comparison)};
}

}  // namespace layerheat::compare
