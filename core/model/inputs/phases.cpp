#include "core/model/inputs/phases.h"

#include <algorithm>

#include "core/base/advice.h"
#include "core/base/name_table.h"
#include "core/model/inputs/dimensions.h"
#include "core/model/inputs/formula.h"

namespace layerheat {
namespace {

enum class Counted : std::uint8_t { sequences, new_tokens, cached_tokens, all_tokens };

struct TokenAxis {
  std::size_t input;
  std::size_t axis;
  Counted counts;
};

constexpr std::string_view branch_input = "use_cache_branch";

bool is_open(const ModelInput& input, std::size_t axis) {
  return axis < input.symbols.size() && !input.symbols[axis].empty();
}

bool is_cache(const ModelInput& input) {
  const std::string name = lower(input.name);
  return input.type.rank() >= 3 && (name.contains("past") || name.contains("cache"));
}

std::optional<std::size_t> tokens_input(const std::vector<ModelInput>& inputs) {
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    if (inputs[index].type.rank() >= 2 &&
        one_of(lower(inputs[index].name), "input_ids decoder_input_ids inputs_embeds ids tokens"))
      return index;
  }
  return std::nullopt;
}

/// A cache's axes are taken to be batch × heads × tokens × width, unless their names say otherwise.
void add_cache_axes(const ModelInput& input, std::size_t index, const std::string& batch_name,
                    std::vector<TokenAxis>& axes) {
  const std::vector<std::string>& symbols = input.symbols;
  std::vector<std::size_t> open;
  for (std::size_t axis = 0; axis < symbols.size(); ++axis) {
    if (is_open(input, axis)) open.push_back(axis);
  }
  auto batch = std::ranges::find_if(open, [&](std::size_t axis) {
    return (symbols[axis] == batch_name && batch_name != "?") || symbols[axis].contains("batch");
  });
  if (batch == open.end() && open.size() > 1 && !batch_name.empty()) batch = open.begin();
  if (batch != open.end()) {
    axes.push_back({index, *batch, Counted::sequences});
    open.erase(batch);
  }
  // The cache of an encoder's output does not grow.
  if (open.empty() || input.name.contains("encoder") || input.name.contains("cross")) return;
  auto length = std::ranges::find_if(open, [&](std::size_t axis) {
    return symbols[axis].contains("past") || symbols[axis].contains("seq");
  });
  if (length == open.end()) length = std::ranges::find(open, symbols.size() - 2);
  axes.push_back({index, length == open.end() ? open[0] : *length, Counted::cached_tokens});
}

/// Returns the axes that count sequences or tokens; none if no input takes tokens.
std::vector<TokenAxis> token_axes(const std::vector<ModelInput>& inputs) {
  const auto lead = tokens_input(inputs);
  if (!lead) return {};
  std::vector<TokenAxis> axes{{*lead, 0, Counted::sequences}, {*lead, 1, Counted::new_tokens}};
  const std::string batch_name = is_open(inputs[*lead], 0) ? inputs[*lead].symbols[0] : "";
  for (std::size_t index = 0; index < inputs.size(); ++index) {
    const ModelInput& input = inputs[index];
    const auto rank = static_cast<std::size_t>(std::max(input.type.rank(), 0));
    const std::string name = lower(input.name);
    if (is_cache(input)) add_cache_axes(input, index, batch_name, axes);
    if (rank == 0 || index == *lead) continue;
    if (one_of(name, "position_ids cache_position token_type_ids")) {
      if (rank > 1 && is_open(input, rank - 2))
        axes.push_back({index, rank - 2, Counted::sequences});
      axes.push_back({index, rank - 1, Counted::new_tokens});
    }
    if (one_of(name, "attention_mask decoder_attention_mask mask") && rank > 1) {
      if (is_open(input, 0)) axes.push_back({index, 0, Counted::sequences});
      if (rank > 2 && is_open(input, rank - 2))
        axes.push_back({index, rank - 2, Counted::new_tokens});
      axes.push_back({index, rank - 1, Counted::all_tokens});
    }
  }
  return axes;
}

bool grows(const std::vector<TokenAxis>& axes) {
  return std::ranges::count(axes, Counted::cached_tokens, &TokenAxis::counts) > 0;
}

}  // namespace

Error takes_no_tokens() {
  return {Fault::usage,
          say("A prompt or a context applies to a language model's folder, a GGUF file, or an "
              "exported decoder with the input input_ids.")
              .with(say("Leave that option out, and give the sizes of the inputs."))};
}

Result<> apply_phase(const PhaseOptions& phase, std::vector<ModelInput>& inputs,
                     const std::vector<const InputSpec*>& given,
                     std::map<std::string, std::int64_t>& dims) {
  const std::vector<TokenAxis> axes = token_axes(inputs);
  if (axes.empty()) return std::unexpected(takes_no_tokens());
  const std::int64_t cached = phase.context.value_or(0);
  if (cached > 0 && !grows(axes))
    return error(Fault::usage, say("The model has no inputs for a KV cache of dynamic length."),
                 say("Export it with its past keys and values, and their length dynamic."));
  const auto named = dims;
  const ModelInput& lead = inputs[axes[0].input];
  const std::int64_t own_batch = is_open(lead, 0) && named.contains(lead.symbols[0])
                                     ? named.at(lead.symbols[0])
                                     : std::max<std::int64_t>(lead.type.size(0).value(), 1);
  const std::int64_t fresh = phase.prompt.value_or(1);
  const std::array sizes{phase.batch.value_or(own_batch), fresh, cached, cached + fresh};
  for (const auto [index, axis, counts] : axes) {
    ModelInput& input = inputs[index];
    const std::int64_t wanted = sizes.at(std::to_underlying(counts));
    std::int64_t& size = (*input.type.shape)[axis];
    if (!is_open(input, axis) && size != wanted)
      return error(Fault::usage,
                   say("The file fixes axis {} of input '{}' at {}, but this pass needs {}.", axis,
                       printable(input.name), size, wanted),
                   say("Export the model with that axis dynamic, or at the size you want."));
    if (!is_open(input, axis)) continue;
    const std::string& symbol = input.symbols[axis];
    if ((given[index] != nullptr && size != wanted) ||
        (named.contains(symbol) && named.at(symbol) != wanted))
      return error(Fault::usage,
                   say("Two options give different values for {}.", printable(input.name)),
                   say("Give that size once."));
    size = wanted;
    if (symbol != "?" && names_in(symbol) == std::vector{symbol}) dims.try_emplace(symbol, wanted);
  }
  // A file that holds both phases has an input that selects one.
  for (ModelInput& input : inputs) {
    if (input.name == branch_input) input.value = cached > 0 ? "1" : "0";
  }
  return {};
}

std::optional<Decoding> decoding_of(const Graph& graph) {
  const std::vector<TokenAxis> axes = token_axes(graph.inputs);
  if (!grows(axes)) return std::nullopt;
  const TensorType& ids = graph.inputs[axes[0].input].type;
  Decoding decoding{.batch = ids.size(0).value(), .tokens = ids.size(1).value(), .cache = {{}}};
  for (const auto [index, axis, counts] : axes) {
    if (counts != Counted::cached_tokens) continue;
    const TensorType& type = graph.inputs[index].type;
    const auto at = static_cast<int>(axis);
    decoding.context = type.size(at).value();
    decoding.cache[0].bytes_per_token +=
        type.span(0, at) * type.span(at + 1) * bits_of(type.dtype) / 8 / decoding.batch;
  }
  // An exported graph does not say which experts a router skips.
  if (std::ranges::any_of(graph.nodes, [](const Node& node) {
        return node.op.contains("MoE") || lower(node.op).contains("topk");
      }))
    decoding.idle_params = Count::unknown();
  return decoding.valid() ? std::optional(decoding) : std::nullopt;
}

InputOptions with_phase(const std::vector<ModelInput>& bound, InputOptions options,
                        const PhaseOptions& phase) {
  for (const auto [index, axis, counts] : token_axes(bound)) {
    const ModelInput& input = bound[index];
    std::erase_if(options.tensors, [&](const InputSpec& spec) {
      return spec.name.empty() || spec.name == input.name;
    });
    if (!is_open(input, axis)) continue;
    options.dims.erase(input.symbols[axis]);
    for (const std::string& name : names_in(input.symbols[axis])) options.dims.erase(name);
  }
  options.values.erase(cached_tokens_input);
  options.values.erase(std::string(branch_input));
  options.phase = phase;
  return options;
}

InputOptions without_phase(const std::vector<ModelInput>& bound, InputOptions options) {
  if (std::exchange(options.phase, {}) == PhaseOptions{}) return options;
  for (const Dimension& each : dimensions_of(bound, options)) {
    if (each.origin != SizeOrigin::assumed) options.dims[each.name] = each.size;
  }
  for (const ModelInput& input : bound) {
    if (!input.value.empty()) options.values[input.name] = input.value;
  }
  return options;
}

}  // namespace layerheat
