// The whole graph of a decoder, from its tokens to the logits of the last one.
#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/model/costs/liveness.h"
#include "core/model/costs/rules.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/phases.h"
#include "core/sources/decoders/open.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

constexpr std::int64_t usual_prompt = 512;
constexpr std::int64_t most_params = 1'000'000'000'000'000;

Operand looked_up(Pass& pass, GroupId module, const Operand& table, const Operand& ids,
                  std::int64_t batch) {
  const Operand rows = pass.add(module, {"aten::embedding",
                                         {.kind = Kind::embedding},
                                         {table, ids},
                                         {batch, pass.tokens, pass.decoder.width}});
  pass.builder().graph().nodes.back().bytes_read =
      (table.type.bytes() / table.type.size(0) * batch * pass.tokens) + ids.type.bytes();
  return rows;
}

Angles angles_of(Pass& pass, GroupId body, const Operand& ids, const std::string& prefix) {
  constexpr int kernels = 9;
  const GroupId module = pass.module(body, "rotary_emb", "*RotaryEmbedding");
  const std::int64_t width = pass.decoder.rotary_width;
  const Shape pairs{(width + 1) / 2};
  const Operand frequencies = pass.buffer(module, prefix + "inv_freq", pairs);
  pass.buffer(module, prefix + "original_inv_freq", pairs);
  const Operand angles = pass.add(module, {"rotary_angles",
                                           rules::elementwise(Count(pass.tokens) * pairs[0]),
                                           {frequencies, ids},
                                           {1, pass.tokens, width},
                                           kernels});
  return {pass.elementwise(module, "aten::cos", {angles}),
          pass.elementwise(module, "aten::sin", {angles})};
}

Operand layer_pass(Pass& pass, GroupId module, const Operand& input, const Angles& angles,
                   const Layer& layer) {
  const Names& names = pass.decoder.family->names;
  Operand change = attention(pass, module, pass.norm(module, names.before_attention, input), angles,
                             layer.slides);
  if (!names.after_attention.empty()) change = pass.norm(module, names.after_attention, change);
  const Operand hidden = pass.elementwise(module, "aten::add", {input, change});
  change = feed_forward(pass, module, pass.norm(module, names.before_feed_forward, hidden),
                        layer.has_experts);
  if (!names.after_feed_forward.empty())
    change = pass.norm(module, names.after_feed_forward, change);
  return pass.elementwise(module, "aten::add", {hidden, change});
}

Operand logits_of(Pass& pass, const Operand& hidden, const Operand& table) {
  const Decoder& decoder = pass.decoder;
  const Operand last = pass.add(
      root_group, {"aten::slice", {.kind = Kind::view}, {hidden}, {pass.batch, 1, decoder.width}});
  const Operand logits =
      decoder.tied
          ? pass.add(pass.module(root_group, "lm_head", "Linear"),
                     {"aten::linear",
                      rules::product(Count(pass.batch) * decoder.vocabulary, decoder.width),
                      {last, table},
                      {pass.batch, 1, decoder.vocabulary}})
          : pass.linear(root_group, "lm_head", last, decoder.vocabulary, false, Use::head);
  return decoder.caps_logits ? pass.elementwise(root_group, "soft_cap", {logits}, 3, 3) : logits;
}

/// Adds one pass to the graph, with only the layers whose indices are in `layers`.
void write_pass(Pass& pass, const std::vector<ModelInput>& inputs,
                const std::vector<std::size_t>& layers) {
  const Decoder& decoder = pass.decoder;
  const Family& family = *decoder.family;
  const Names& names = family.names;
  GraphBuilder& builder = pass.builder();
  builder.reserve(layers.size() * 32, layers.size() * 56);
  builder.set_type(root_group, std::format("{}{}", family.prefix, family.classes.model));
  const TensorType ids_type{DType::int64, Shape{pass.batch, pass.tokens}};
  const Operand ids{builder.add_input(inputs[0]), ids_type};
  builder.add_input(inputs[1], false);

  const GroupId body = pass.module(root_group, decoder.body, "*Model");
  const GroupId tokens = pass.module(body, names.tokens, "Embedding");
  const Operand table =
      pass.weight(tokens, "weight", {decoder.vocabulary, decoder.width}, Use::embedding);
  Operand hidden = looked_up(pass, tokens, table, ids, pass.batch);
  if (family.scales_tokens)
    hidden =
        pass.elementwise(tokens, "aten::mul", {hidden, pass.buffer(tokens, "embed_scale", {})});
  // Gemma 3 has different rotary frequencies in its sliding-window layers and its other layers.
  std::map<bool, Angles> angles;
  const auto kind_of = [&](const Layer& layer) {
    return family.sliding == Sliding::most && layer.slides;
  };
  if (names.positions.empty()) {
    for (const Layer& layer : decoder.layers) {
      if (angles.contains(kind_of(layer))) continue;
      const char* kind = layer.slides ? "sliding_attention_" : "full_attention_";
      angles[kind_of(layer)] =
          angles_of(pass, body, ids, family.sliding == Sliding::most ? kind : "");
    }
  } else {
    const GroupId module = pass.module(body, names.positions, "Embedding");
    const Operand positions =
        pass.weight(module, "weight", {decoder.most_positions, decoder.width});
    hidden =
        pass.elementwise(body, "aten::add", {hidden, looked_up(pass, module, positions, ids, 1)});
  }

  const GroupId list = pass.module(body, names.layers, "ModuleList");
  const std::string layer_class = std::string("*").append(family.classes.layer);
  for (const std::size_t index : layers) {
    const Layer& layer = decoder.layers[index];
    hidden = layer_pass(pass, pass.module(list, std::to_string(index), layer_class), hidden,
                        angles[kind_of(layer)], layer);
  }
  const Operand logits = logits_of(pass, pass.norm(body, names.last_norm, hidden), table);
  builder.graph().tensors[logits.id].name = "logits";
  builder.end({&logits, 1});
}

/// Every size in a pass is linear in its length, so two short passes give the live memory at each
/// node for any length. Layers that repeat an earlier one are left out, since they add nothing.
std::vector<Growth> activation_growth(const Decoder& decoder, const std::vector<ModelInput>& inputs,
                                      Decoding sizes, DType cache) {
  std::vector<std::size_t> distinct;
  std::set<Layer> seen;
  for (std::size_t index = 0; index < decoder.layers.size(); ++index) {
    if (seen.insert(decoder.layers[index]).second || index + 1 == decoder.layers.size())
      distinct.push_back(index);
  }
  // With a sliding window, the expanded latent keys stop growing, so the growth is not linear.
  if (decoder.latent && decoder.window > 0) return {};
  std::int64_t& length = sizes.is_prompt() ? sizes.tokens : sizes.context;
  const auto live_at = [&](std::int64_t wanted) {
    length = wanted;
    Pass pass(decoder, sizes, std::nullopt, cache);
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

std::vector<ModelInput> bound_inputs(const Decoder& decoder, InputOptions options) {
  const PhaseOptions phase = std::exchange(options.phase, {});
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

Decoding sizes_of(const Decoder& decoder, const std::vector<ModelInput>& inputs) {
  const Decoding sizes{.batch = inputs[0].type.size(0).value(),
                       .tokens = inputs[0].type.size(1).value(),
                       .context = parse_integer(inputs[1].value).value_or(-1),
                       .most_positions = decoder.most_positions};
  if (sizes.batch < 1 || sizes.batch > largest_batch || sizes.tokens < 1 ||
      sizes.tokens > longest_context || sizes.context < 0 || sizes.context > longest_context)
    fail(Fault::usage,
         say("The batch must be 1 to {} sequences, with 1 to {} new tokens each. The same maximum "
             "applies to cached tokens.",
             grouped(largest_batch), grouped(longest_context)),
         say("Choose other sizes."));
  if (!decoder.family->names.positions.empty() && sizes.length() > decoder.most_positions)
    fail(Fault::usage,
         say("This pass ends at {} tokens, but the model has learned only {} positions.",
             grouped(sizes.length()), grouped(decoder.most_positions)),
         say("Use smaller sizes."));
  return sizes;
}

void add_notes(Pass& pass, const Decoding& sizes, bool cache_is_set) {
  const Decoder& decoder = pass.decoder;
  std::vector<Message>& notes = pass.builder().graph().warnings;
  notes.append_range(decoder.notes);
  notes.append_range(pass.weights().notes());
  if (sizes.length() > decoder.most_positions)
    notes.push_back(say("This pass ends at {} tokens, past the model's maximum context of {}.",
                        grouped(sizes.length()), grouped(decoder.most_positions)));
  if (!cache_is_set && bits_of(decoder.dtype) != 16)
    notes.push_back(say("The cache is counted in 16 bits, as servers keep it, and not as {}.",
                        name_of(decoder.dtype)));
  if (decoder.latent && !sizes.is_prompt())
    notes.push_back(
        say("As in transformers, kv_b_proj expands every cached token in each step. Servers fold "
            "it into the queries, and need far fewer MACs."));
}

Analysis analysis_of(const Decoder& decoder, const InputOptions& options) {
  const std::vector<ModelInput> inputs = bound_inputs(decoder, options);
  Decoding decoding = sizes_of(decoder, inputs);
  const DType cache =
      options.cache.value_or(decoder.dtype == DType::float16 ? DType::float16 : DType::bfloat16);
  Pass pass(decoder, decoding, options.weights, cache);
  write_pass(pass, inputs, {std::from_range, std::views::iota(0UZ, decoder.layers.size())});
  Graph& graph = pass.builder().graph();
  Count params;
  for (const Tensor& tensor : graph.tensors)
    params += tensor.role == Role::param ? tensor.type.span(0) : 0;
  if (!params.known() || params.value() > most_params)
    fail(Fault::bad_file, say("Its sizes come to more than the limit of 10¹⁵ params."),
         say("Correct the configuration, or download it again."));
  add_notes(pass, decoding, options.cache.has_value());
  decoding.activations = activation_growth(decoder, inputs, decoding, cache);
  decoding.idle_params = pass.idle_params;
  decoding.cache = pass.cache();
  decoding.unexplained = pass.weights().unexplained();
  graph.truncated = pass.weights().lacks_work();
  graph.lacks_weights = graph.truncated || pass.weights().is_tie_uncertain();
  graph.residents.other_bytes = pass.weights().other_bytes();
  return {.graph = std::move(graph), .decoding = std::move(decoding)};
}

}  // namespace

Result<Analysis> build(std::shared_ptr<const Decoder> decoder, const InputOptions& options) {
  if (!options.method.empty() || !options.ops_libraries.empty())
    return error(Fault::usage, say("A configuration has no methods and no custom operators."),
                 say("Leave that option out."));
  LH_TRY(analysis, guarded(Fault::bad_file, [&] { return analysis_of(*decoder, options); }));
  analysis.origin.type = Origin::Type::configuration;
  analysis.decoder = std::move(decoder);
  return std::move(analysis);
}

}  // namespace layerheat::decoders
