#include "core/timing/analysis/view.h"

#include "core/timing/roofline/arithmetic.h"
#include "core/timing/timings/dequantized.h"

namespace layerheat {

std::optional<double> View::other_phase_us() const {
  return is_predicted() ? prediction()->other_phase_us : std::nullopt;
}

MemoryUse View::memory() const {
  const bool is_followed =
      step_peak() != nullptr && (analysis_->counts.trains || analysis_->graph.unlinked);
  return is_predicted() && !is_followed ? prediction()->memory : analysis_->counted_memory();
}

const MemoryAt* View::step_peak() const {
  const bool converted = is_predicted() && analysis_->is_converted_by(prediction()->precision);
  return analysis_->counts.step_peak && !converted ? &*analysis_->counts.step_peak : nullptr;
}

std::optional<double> View::time_per_token_us() const {
  if (!tokens_per_second() || !analysis_->generates()) return std::nullopt;
  if (serving() != nullptr) return serving()->time_per_token_us;
  const Decoding& pass = *analysis_->decoding;
  return pass.is_prompt() ? other_phase_us()
                          : timings->latency.median / static_cast<double>(pass.tokens);
}

std::optional<double> View::tokens_per_second_per_user() const {
  return time_per_token_us().transform([](double time_us) { return 1e6 / time_us; });
}

std::optional<double> View::decoding_tokens_per_second() const {
  return time_per_token_us().transform([&](double time_us) {
    return static_cast<double>(analysis_->decoding->batch) * 1e6 / time_us;
  });
}

std::optional<double> View::time_to_first_token_us() const {
  if (!tokens_per_second() || !analysis_->generates()) return std::nullopt;
  if (serving() != nullptr) return serving()->first_token_us;
  return analysis_->decoding->is_prompt() ? timings->latency.median : other_phase_us();
}

std::optional<double> View::tokens_per_second() const {
  if (!analysis_->decoding) return std::nullopt;
  return samples_per_second().transform(
      [&](double rate) { return rate * static_cast<double>(analysis_->decoding->tokens); });
}

std::vector<Message> View::caveats() const {
  const Graph& graph = analysis_->graph;
  std::vector<Message> notes = layerheat::caveats(graph, analysis_->counts);
  if (!timed_now()) return merge_repeats(notes);
  std::int64_t quantized = 0;
  std::vector<std::string> in_float;
  for (const NodeId id : graph.nodes.ids()) {
    quantized += has_dequantized_weight(graph, id) ? 1 : 0;
    if (ran_dequantized(graph, *timings, id)) in_float.push_back(graph.nodes[id].name);
  }
  if (!in_float.empty())
    notes.push_back(
        say("Of the {} quantized layers, {} ran in floating point, because the runtime fused no "
            "integer kernel there: {}.",
            quantized, in_float.size(), listed(in_float, 3)));
  std::ranges::copy(timings->caveats(), std::back_inserter(notes));
  return merge_repeats(notes);
}

std::optional<double> View::frames_per_second() const {
  return samples_per_second().transform(
      [&](double rate) { return rate * analysis_->frames_per_sample; });
}

std::optional<double> View::samples_per_second() const {
  if (!timed_now() || timings->latency.median <= 0 || !analysis_->batch().known() ||
      (is_predicted() && prediction()->lacks_memory))
    return std::nullopt;
  return static_cast<double>(analysis_->batch().value()) * 1e6 / timings->latency.median;
}

std::shared_ptr<const View> shared_view(std::shared_ptr<const Analysis> analysis,
                                        std::shared_ptr<const Timings> timings,
                                        std::optional<std::string> stale_sizes) {
  struct Owner {
    std::shared_ptr<const Analysis> analysis;
    std::shared_ptr<const Timings> timings;
    std::optional<std::string> stale;
    View view{*analysis, timings ? timings.get() : analysis->first_timings(),
              stale ? &*stale : nullptr};
  };
  const auto owner = std::make_shared<const Owner>(std::move(analysis), std::move(timings),
                                                   std::move(stale_sizes));
  return {owner, &owner->view};
}

}  // namespace layerheat
