#include "core/model/inputs/generate.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/shape_text.h"
#include "core/model/values/values.h"

namespace layerheat {
namespace {

using Source = std::function<long double(std::size_t)>;
constexpr std::int64_t most_input_bytes = std::int64_t{8} << 30;

/// The standard defines mt19937's output but not that of its distributions. The distributions are
/// written out here, so that the values are the same on every platform.
Source generated(const std::vector<ModelInput>& inputs, std::size_t index, std::int64_t limit) {
  const ModelInput& input = inputs[index];
  const std::string name = lower(input.name);
  const auto constant = [](long double value) { return [value](std::size_t) { return value; }; };
  std::mt19937 random(static_cast<std::uint32_t>(index));
  if (name.contains("mask")) return constant(name.contains("padding") ? 0 : 1);
  if (is_float(input.type.dtype)) {
    if (input.type.rank() == 0 || (input.type.rank() == 1 && input.type.elements().value() <= 4))
      return constant(1);  // An input this small is probably a scale or a rate.
    return [random](std::size_t) mutable {
      const auto unit = [&] { return (static_cast<double>(random()) + 1) / 4294967296.0; };
      const double radius = std::sqrt(-2 * std::log(unit()));
      return radius * std::cos(2 * std::numbers::pi * unit());
    };
  }
  if (input.type.dtype == DType::boolean) return constant(input.type.rank() > 1 ? 1 : 0);
  if (name.contains("type") || name.contains("segment")) return constant(0);
  if (name.contains("position")) {
    const auto length =
        static_cast<std::size_t>(std::max<std::int64_t>(input.type.size(-1).value(), 1));
    return [length](std::size_t at) { return static_cast<long double>(at % length); };
  }
  if (limit == 0 && name.contains("len") && index > 0 && inputs[0].type.rank() > 0) {
    // A length input gets the first input's longest axis, which is nearly always time.
    return constant(static_cast<long double>(std::ranges::max(*inputs[0].type.shape)));
  }
  // 8-bit inputs are probably pixels.
  if (limit == 0 && bits_of(input.type.dtype) == 8) limit = 128;
  if (limit == 0) return constant(1);
  return [random, limit](std::size_t) mutable {
    return static_cast<long double>(random() % static_cast<std::uint64_t>(limit));
  };
}

}  // namespace

std::int64_t index_limit(const Graph& graph, TensorId input) {
  IdVector<TensorId, bool> same_values(graph.tensors.size());
  same_values[input] = true;
  std::int64_t limit = 0;
  for (const Node& node : graph.nodes) {
    if (node.kind() == Kind::embedding && node.inputs.size() >= 2 && same_values[node.inputs[1]]) {
      const std::int64_t rows = graph.tensors[node.inputs[0]].type.size(0).or_zero();
      limit = limit == 0 ? rows : std::min(limit, rows);
    }
    if ((node.kind() == Kind::view || node.kind() == Kind::movement) && !node.inputs.empty() &&
        same_values[node.inputs[0]]) {
      for (const TensorId output : node.outputs) same_values[output] = true;
    }
  }
  return limit;
}

Result<HostTensor> make_input(const std::vector<ModelInput>& inputs, std::size_t index,
                              const InputSpec* given, std::int64_t limit) {
  const ModelInput& input = inputs[index];
  HostTensor tensor{input.name, input.type, {}};
  const bool has_data = given != nullptr && given->bytes;
  if (has_data && given->type.dtype == input.type.dtype) {
    tensor.bytes = *given->bytes;
    return tensor;
  }
  if (!input.type.complete())
    return error(Fault::usage, say("The shape of input '{}' is not known.", input.name),
                 advice::give_shape_for_run(input.name));
  if (is_complex(input.type.dtype) && !has_data) {  // Each element is a pair of floats.
    std::vector<ModelInput> as_floats = inputs;
    ModelInput& pairs = as_floats[index];
    pairs.type.dtype = input.type.dtype == DType::complex64 ? DType::float32 : DType::float64;
    pairs.type.shape->push_back(2);
    LH_TRY(parts, make_input(as_floats, index, nullptr, 0));
    tensor.bytes = std::move(parts.bytes);
    return tensor;
  }
  const Count bytes = input.type.bytes();
  if (is_numeric(input.type.dtype) && (!bytes.known() || bytes.value() > most_input_bytes)) {
    return error(Fault::cannot_run,
                 say("Input '{}' of {} is past the limit of {} for a run.", input.name,
                     input.type.text(), bytes_text(most_input_bytes)),
                 say("Use smaller sizes."));
  }
  Source source;
  if (has_data) {
    if (is_float(given->type.dtype) && !is_float(input.type.dtype)) {
      return error(Fault::usage,
                   say("Input '{}' is {}, but its data is {}.", input.name,
                       name_of(input.type.dtype), name_of(given->type.dtype)),
                   say("Save the data as {}.", name_of(input.type.dtype)));
    }
    source = [given](std::size_t at) { return read_element(*given->bytes, given->type.dtype, at); };
  } else if (!input.value.empty()) {
    LH_TRY(numbers, parse_numbers(input.value));
    source = [numbers](std::size_t at) {
      return numbers.empty() ? 0 : numbers[at % numbers.size()];
    };
  } else {
    source = generated(inputs, index, limit);
  }
  tensor.bytes.reserve(static_cast<std::size_t>(bytes.or_zero()));
  for (std::size_t at = 0; std::cmp_less(at, input.type.elements().value()); ++at) {
    if (!append_element(tensor.bytes, input.type.dtype, source(at))) {
      return error(Fault::cannot_run, say("Input '{}' is of type {}, for which no values can be "
                                          "made. The model can be counted, but not run.",
                                          input.name, name_of(input.type.dtype)));
    }
  }
  return tensor;
}

Result<std::vector<HostTensor>> make_inputs(const Graph& graph, const InputOptions& options) {
  std::vector<std::string> names;
  names.reserve(graph.inputs.size());
  for (const ModelInput& input : graph.inputs) names.push_back(input.name);
  LH_TRY(specs, match_specs(names, options));
  std::vector<HostTensor> tensors;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const ModelInput& input = graph.inputs[index];
    const std::int64_t limit =
        is_integer(input.type.dtype) && input.tensor ? index_limit(graph, input.tensor) : 0;
    LH_TRY(tensor, make_input(graph.inputs, index, specs[index], limit));
    tensors.push_back(std::move(tensor));
  }
  return tensors;
}

}  // namespace layerheat
