#include "app/engine/prediction.h"

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/inputs/phases.h"
#include "core/predict/predict.h"
#include "core/predict/served.h"

namespace layerheat {
namespace {

using Gpus = std::vector<predict::GpuSpec>;

Result<> add_sweep(Session& session, const Gpus& gpus, std::vector<Recording>& recordings) {
  const PredictionPlan& plan = *session.request().prediction;
  const Analysis& first = session.analysis();
  for (const std::int64_t size : plan.sweep.sizes) {
    std::optional<Analysis> other;
    if (size != plan.sweep.sizes[0]) {
      LH_TRY(counted, plan.sweep.at(size, first.graph.inputs, session.request().inputs)
                          .and_then([&](const InputOptions& inputs) {
                            return session.counted_with(inputs);
                          }));
      other = std::move(counted);
    }
    for (auto [gpu, recording] : std::views::zip(gpus, recordings)) {
      recording.swept = printable(plan.sweep.dimension);
      if (!other) {
        recording.sweep.push_back(recording.as_point(first.batch().value(), size));
        continue;
      }
      LH_TRY(own, predict::forecast(*other, gpu, plan.precision));
      recording.sweep.push_back(own.as_point(other->batch().value(), size));
    }
  }
  return {};
}

/// Predicts the other phase too. If the model refuses that phase's length, the figure is absent.
Result<> add_other_phase(Session& session, const Gpus& gpus, std::vector<Recording>& recordings) {
  const Analysis& analysis = session.analysis();
  const Decoding& pass = *analysis.decoding;
  PhaseOptions phase{.batch = pass.batch};
  (pass.is_prompt() ? phase.context : phase.prompt) = pass.prompt_length();
  const Result<Analysis> other =
      session.counted_with(with_phase(analysis.graph.inputs, session.request().inputs, phase));
  if (!other)
    return other.error().fault == Fault::cancelled ? std::unexpected(other.error()) : Result<>();
  for (auto [gpu, recording] : std::views::zip(gpus, recordings)) {
    const Result<Recording> own =
        predict::forecast(*other, gpu, session.request().prediction->precision);
    if (!own || own->is_lower_bound()) continue;
    auto& shown = std::get<Predicted>(recording.source);
    shown.other_phase_us = own->plain_runs[0];
    if (own->predicted()->memory.total().value > gpu.memory_bytes &&
        shown.memory.total().value <= gpu.memory_bytes && !pass.is_prompt())
      recording.warnings.push_back(
          say("The prompt fits the {} only with chunked prefill. The time to the first token "
              "assumes a single pass.",
              gpu.name));
  }
  return {};
}

/// Returns a note if the precision overrides the chosen weight type. Quantized types are kept.
Message overruled_weights(const InputOptions& inputs, Precision precision) {
  const DType converted = dtype_of(precision);
  if (!inputs.weights || bits_of(*inputs.weights).value() < 16 || converted == DType::unknown ||
      converted == *inputs.weights)
    return {};
  return say(
      "The weights are counted as {}, but the precision converts them: times and memory are "
      "for {}.",
      name_of(*inputs.weights), name_of(converted));
}

}  // namespace

std::optional<DType> served_float_type(const ModelRequest& request) {
  if (!request.prediction || request.inputs.eager || request.inputs.training.method)
    return std::nullopt;
  const Precision precision = request.prediction->precision;
  if (precision == Precision::as_saved) return std::nullopt;
  if (precision == Precision::amp) return DType::float16;
  return precision == Precision::tf32 ? DType::float32 : dtype_of(precision);
}

bool needs_all_reduces(const Analysis& analysis, const ModelRequest& request) {
  if (!request.prediction || !analysis.decoder || !analysis.decoding->served ||
      request.inputs.gpus || request.inputs.has_all_reduces)
    return false;
  const auto takes_several = [&](const predict::GpuSpec& gpu) {
    return predict::gpus_to_serve(analysis, gpu) > 1;
  };
  return takes_several(request.gpu.value()) ||
         std::ranges::any_of(request.prediction->more_gpus, takes_several);
}

Result<> add_predictions(Session& session) {
  const PredictionPlan& plan = *session.request().prediction;
  Analysis& analysis = session.analysis();
  if (plan.unless_timed && !analysis.timings.empty()) return {};
  if (analysis.decoding && analysis.decoding->served && !analysis.decoder &&
      plan.precision != Precision::as_saved)
    return error(Fault::usage,
                 say("A saved language model keeps the types that it was saved with."),
                 say("Open the language model's folder."));
  if (analysis.decoding && analysis.counts.trains && analysis.is_converted_by(plan.precision))
    return error(
        Fault::usage, say("A language model's folder is trained in the type of its weights."),
        by_place(for_command_line("Choose another type with {}.", option_name("--weights")),
                 say("Choose another type under Weights.")));
  Gpus gpus{session.request().gpu.value()};
  gpus.append_range(plan.more_gpus);
  std::vector<Recording> recordings;
  for (const predict::GpuSpec& gpu : gpus) {
    LH_TRY(recording, predict::forecast(analysis, gpu, plan.precision));
    if (Message note = overruled_weights(session.request().inputs, plan.precision); !note.empty())
      recording.warnings.push_back(std::move(note));
    recordings.push_back(std::move(recording));
  }
  LH_CHECK(add_sweep(session, gpus, recordings));
  if (analysis.generates() && !analysis.decoding->served && analysis.origin.has_model())
    LH_CHECK(add_other_phase(session, gpus, recordings));
  for (auto place = analysis.timings.begin(); Recording& recording : recordings)
    place = analysis.timings.insert(
                place, summarize(analysis.graph, analysis.counts, std::move(recording))) +
            1;
  return {};
}

}  // namespace layerheat
