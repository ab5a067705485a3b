// Binds the user's options to one pass of a decoder, and makes its analysis.
#include <algorithm>
#include <set>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/costs/liveness.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/phases.h"
#include "core/sources/decoders/open.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

constexpr std::int64_t usual_prompt = 512;
constexpr std::int64_t most_params = 1'000'000'000'000'000;

/// Every size in a pass is linear in its length, so two short passes give the live memory at each
/// node for any length. Layers that repeat an earlier one are left out, since they add nothing.
std::vector<Growth> activation_growth(const Decoder& decoder, const std::vector<ModelInput>& inputs,
                                      Decoding sizes, Choices choices) {
  choices.weights.reset();
  std::vector<std::size_t> distinct;
  std::set<Layer> seen;
  for (std::size_t index = 0; index < decoder.layers.size(); ++index) {
    if (seen.insert(decoder.layers[index]).second || index + 1 == decoder.layers.size())
      distinct.push_back(index);
  }
  // With a sliding window, the expanded latent keys stop growing, so the growth is not linear.
  if (decoder.latent && decoder.window > 0 && !choices.served) return {};
  std::int64_t& length = sizes.is_prompt() ? sizes.tokens : sizes.context;
  const auto live_at = [&](std::int64_t wanted) {
    length = wanted;
    Pass pass(decoder, sizes, choices);
    write_pass(pass, inputs, distinct);
    return live_bytes(pass.builder().graph());
  };
  const auto at_one = live_at(1);
  const auto at_two = live_at(2);
  std::vector<Growth> lines;
  for (const auto [one, two] : std::views::zip(at_one, at_two)) {
    if (!one.exact || !two.exact) return {};
    const std::int64_t step = two.value - one.value;
    lines.push_back({one.value - step, step});
  }
  return upper_lines(std::move(lines));
}

std::optional<Requests> requests_of(const Decoder& decoder, const PhaseOptions& phase) {
  if (!phase.generate) return std::nullopt;
  return Requests{phase.prompt.value_or(std::min(usual_prompt, decoder.most_positions / 2)),
                  *phase.generate};
}

/// Returns the peak activation memory of a request's prompt.
Count prompt_bytes(const Decoder& decoder, const std::vector<ModelInput>& inputs,
                   std::int64_t tokens, const Choices& choices) {
  Decoding prompt{.tokens = tokens};
  prompt.activations = activation_growth(decoder, inputs, prompt, choices);
  if (choices.served) prompt.served.emplace();
  const Sum bytes = memory_at(prompt, {}, load_of(prompt)).activations;
  return bytes.exact ? Count(bytes.value) : Count::unknown();
}

/// Returns the numbers of GPUs that a server can divide the heads among. A head of keys and values
/// is copied to several GPUs if there are too few.
std::vector<int> gpu_counts(const Decoder& decoder) {
  std::vector<int> counts;
  for (int gpus = 1; gpus <= most_gpus; gpus += gpus < gpus_in_a_machine ? 1 : gpus_in_a_machine) {
    const auto divides = [&](const Layer& layer) {
      if (layer.mixer == Mixer::none) return true;
      if (layer.mixer == Mixer::short_convolution) return decoder.width % gpus == 0;
      const bool attends = layer.mixer <= Mixer::sparse_attention;
      const std::int64_t groups = attends ? layer.kv_heads : decoder.recurrence.key_heads;
      return (attends ? decoder.heads : decoder.recurrence.heads) % gpus == 0 &&
             (groups % gpus == 0 || gpus % groups == 0);
    };
    if (std::ranges::all_of(decoder.layers, divides)) counts.push_back(gpus);
  }
  return counts;
}

void check_training(const InputOptions& options, const Decoding& sizes) {
  const TrainingOptions& training = options.training;
  if (!training.method && training != TrainingOptions())
    fail(Fault::usage, say("An optimizer, checkpointing and a rank apply only to a training step."),
         by_place(for_command_line("Add {} or {}.", option_with("--train", "full"),
                                   option_with("--train", "lora")),
                  say("Leave that option out.")));
  if (training.lora_rank && training.method != TrainingOptions::Method::lora)
    fail(Fault::usage, say("Full tuning has no rank."), say("Leave that option out."));
  if (training.method && (!sizes.is_prompt() || options.cache))
    fail(Fault::usage, say("A training step has no cache, and generates nothing."),
         say("Give its length as that of a prompt."));
}

void check_gpus(const Decoder& decoder, const InputOptions& options) {
  if (options.gpus.value_or(1) == 1 || options.training.method) return;
  if (options.eager)
    fail(Fault::usage, say("Eager mode does not split a layer over several GPUs."),
         say("Leave out one of the two options."));
  const std::vector<int> counts = gpu_counts(decoder);
  const auto text = [](int count) { return std::to_string(count); };
  if (!std::ranges::contains(counts, *options.gpus))
    fail(Fault::usage, say("The model's heads cannot be divided among {} GPUs.", *options.gpus),
         say("Choose one of: {}.",
             join({std::from_range, counts | std::views::transform(text)}, ", ")));
}

std::vector<ModelInput> bound_inputs(const Decoder& decoder, InputOptions options) {
  PhaseOptions phase = std::exchange(options.phase, {});
  if (const auto requests = requests_of(decoder, phase))
    phase = {.context = requests->prompt + (requests->generate / 2), .batch = phase.batch};
  const auto set_once = [](auto& settings, const char* name, const auto& value) {
    if (settings.try_emplace(name, value).first->second != value)
      fail(Fault::usage, say("Two options give different values for {}.", name),
           say("Give that size once."));
  };
  if (phase.batch) set_once(options.dims, "batch", *phase.batch);
  if (phase.any_length()) {
    set_once(options.dims, "tokens", phase.prompt.value_or(1));
    set_once(options.values, cached_tokens_input, std::to_string(phase.context.value_or(0)));
  }
  const bool decodes = options.values.try_emplace(cached_tokens_input, "0").first->second != "0";
  const std::vector<ModelInput> declared{
      {"input_ids", {DType::int64, Shape{-1, -1}}, {"batch", "tokens"}},
      {cached_tokens_input, {DType::int64, Shape{}}}};
  Binding binding = or_fail(bind_inputs(
      declared, options, {{1, decodes ? 1 : std::min(usual_prompt, decoder.most_positions)}}));
  binding.inputs[0].assumed = !binding.dims.contains("tokens") && !decodes;
  return std::move(binding.inputs);
}

/// Returns the tokens at the end of the pass, or of the answer that it is a part of.
std::int64_t last_length(const Decoding& sizes) {
  return sizes.requests ? sizes.requests->prompt + sizes.requests->generate : sizes.length();
}

Decoding sizes_of(const Decoder& decoder, const std::vector<ModelInput>& inputs,
                  std::optional<Requests> requests) {
  const Decoding sizes{.batch = inputs[0].type.size(0).value(),
                       .tokens = inputs[0].type.size(1).value(),
                       .context = parse_integer(inputs[1].value).value_or(-1),
                       .most_positions = decoder.most_positions,
                       .requests = requests};
  if (sizes.batch < 1 || sizes.batch > largest_batch || sizes.tokens < 1 ||
      sizes.tokens > longest_context || sizes.context < 0 || sizes.context > longest_context)
    fail(Fault::usage,
         say("The batch must be 1 to {} sequences, with 1 to {} new tokens each. The same maximum "
             "applies to cached tokens.",
             grouped(largest_batch), grouped(longest_context)),
         say("Choose other sizes."));
  if (!decoder.family->names.positions.empty() && last_length(sizes) > decoder.most_positions)
    fail(Fault::usage,
         say("This pass ends at {} tokens, but the model has learned only {} positions.",
             grouped(last_length(sizes)), grouped(decoder.most_positions)),
         say("Use smaller sizes."));
  return sizes;
}

void add_notes(Pass& pass, const Decoding& sizes, bool cache_is_set) {
  const Decoder& decoder = pass.decoder;
  std::vector<Message>& notes = pass.builder().graph().warnings;
  notes.append_range(decoder.notes);
  notes.append_range(pass.weights().notes());
  if (last_length(sizes) > decoder.most_positions)
    notes.push_back(say("This pass ends at {} tokens, past the model's maximum context of {}.",
                        grouped(last_length(sizes)), grouped(decoder.most_positions)));
  if (!cache_is_set && bits_of(decoder.dtype) != 16)
    notes.push_back(say("The cache is counted in 16 bits, as servers keep it, and not as {}.",
                        name_of(decoder.dtype)));
  if (decoder.latent && !sizes.is_prompt() && !pass.choices.served && decoder.indexer.heads == 0)
    notes.push_back(
        say("As in transformers, kv_b_proj expands every cached token in each step. Servers fold "
            "it into the queries, and need far fewer MACs."));
}

Analysis analysis_of(const Decoder& decoder, const InputOptions& options) {
  const std::vector<ModelInput> inputs = bound_inputs(decoder, options);
  Decoding decoding = sizes_of(decoder, inputs, requests_of(decoder, options.phase));
  check_training(options, decoding);
  check_gpus(decoder, options);
  const bool trains = options.training.method.has_value();
  const bool converts = trains && options.weights && bits_of(*options.weights).value() >= 16;
  const Choices choices{
      options.weights,
      converts ? options.weights : options.float_type,
      options.cache.value_or(decoder.dtype == DType::float16 ? DType::float16 : DType::bfloat16),
      !options.eager && !trains,
      !trains && (options.has_all_reduces || options.gpus > 1),
      options.training};
  Pass pass(decoder, decoding, choices);
  write_pass(pass, inputs, {std::from_range, std::views::iota(0UZ, decoder.layers.size())});
  Graph& graph = pass.builder().graph();
  Count params;
  for (const Tensor& tensor : graph.tensors)
    params += tensor.role == Role::param ? tensor.type.span(0) : 0;
  if (!params.known() || params.value() > most_params)
    fail(Fault::bad_file, say("Its sizes come to more than the limit of 10¹⁵ params."),
         say("Correct the configuration, or download it again."));
  add_notes(pass, decoding, options.cache || trains);
  if (decoding.requests && !options.phase.prompt)
    graph.warnings.push_back(say("Assuming prompts of {} tokens.", decoding.requests->prompt)
                                 .with(advice::choose_phase()));
  if (!trains) decoding.activations = activation_growth(decoder, inputs, decoding, choices);
  if (auto& requests = decoding.requests)
    requests->prompt_bytes = prompt_bytes(decoder, inputs, requests->prompt, choices);
  if (choices.served) {
    decoding.served = std::move(pass.plan).finish(graph, decoding.batch, decoding.tokens);
    decoding.served->gpu_counts = gpu_counts(decoder);
    decoding.served->gpus = options.gpus;
  }
  decoding.idle_params = pass.idle_params;
  decoding.cache = pass.cache();
  decoding.unexplained = pass.weights().unexplained();
  graph.truncated = pass.weights().lacks_work();
  graph.lacks_weights = graph.truncated || pass.weights().is_tie_uncertain();
  graph.residents.other_bytes = pass.weights().other_bytes();
  if (trains) {
    graph.memory->gpus = options.gpus.value_or(1);
    graph.memory->exact &= !graph.lacks_weights;
  }
  return {.graph = std::move(graph), .decoding = std::move(decoding)};
}

}  // namespace

Result<Analysis> build(std::shared_ptr<const Decoder> decoder, const InputOptions& options) {
  if (!options.method.empty() || !options.ops_libraries.empty())
    return error(Fault::usage, say("A configuration has no methods and no custom operators."),
                 say("Leave that option out."));
  LH_TRY(analysis, guarded(Fault::bad_file, [&] { return analysis_of(*decoder, options); }));
  analysis.origin.type = Origin::Type::configuration;
  analysis.graph.metadata = decoder->metadata;
  analysis.decoder = std::move(decoder);
  return std::move(analysis);
}

}  // namespace layerheat::decoders
