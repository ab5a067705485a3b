#include "core/inputs/batch.h"

#include <algorithm>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/inputs/binding.h"

namespace layerheat {
namespace {

bool has_axes(const ModelInput& input) { return input.type.rank() > 0 && input.value.empty(); }

/// Axes that are called by the same number need have nothing else in common.
bool is_name(const std::string& symbol) { return symbol != "?" && !parse_integer(symbol); }

/// The axes that carry the batch's name; failing those, the first, if it is open and as long as the
/// batch.
std::vector<std::size_t> batch_axes(const ModelInput& input, const ModelInput& lead) {
  std::vector<std::size_t> axes;
  if (!has_axes(input)) return axes;
  for (std::size_t axis = 0; axis < input.symbols.size() && !lead.symbols.empty(); ++axis) {
    if (input.symbols[axis] == lead.symbols[0] && is_name(lead.symbols[0])) axes.push_back(axis);
  }
  const bool open = input.symbols.empty() || !input.symbols[0].empty();
  if (axes.empty() && open && input.type.size(0) == lead.type.size(0)) axes.push_back(0);
  return axes;
}

void resize(InputSpec& spec, std::size_t axis, std::int64_t size) {
  Shape& shape = *spec.type.shape;
  if (spec.bytes && !spec.bytes->empty()) {
    const auto blocks = static_cast<std::size_t>(spec.type.span(0, static_cast<int>(axis)).value());
    const auto old = static_cast<std::size_t>(shape[axis]);
    const std::size_t row = spec.bytes->size() / blocks / old;
    std::string bytes;
    for (std::size_t block = 0; block < blocks; ++block) {
      for (std::size_t index = 0; std::cmp_less(index, size); ++index)
        bytes.append(*spec.bytes, ((block * old) + (index % old)) * row, row);
    }
    spec.bytes = std::move(bytes);
  }
  shape[axis] = size;
}

}  // namespace

std::int64_t batch_of(const std::vector<ModelInput>& inputs) {
  const auto lead = std::ranges::find_if(inputs, has_axes);
  return lead == inputs.end() ? 1 : lead->type.size(0).or_zero();
}

Result<InputOptions> with_batch(const std::vector<ModelInput>& bound, const InputOptions& options,
                                std::int64_t batch) {
  const auto lead = std::ranges::find_if(bound, has_axes);
  if (lead == bound.end())
    return error(Fault::usage, say("No input of the model has a known shape with a batch axis."),
                 advice::give_shapes_or_drop_batches());
  if (!lead->symbols.empty() && lead->symbols[0].empty()) {
    if (lead->type.size(0) == batch) return options;
    return error(
        Fault::usage,
        say("The file fixes the batch size of input '{}' at {}, so it cannot run a batch of {}.",
            lead->name, lead->type.size(0).value(), batch),
        advice::export_dynamic_or_drop_batches());
  }

  std::vector<std::string> names;
  InputOptions matching = options;
  for (const ModelInput& input : bound) {
    names.push_back(input.name);
    if (!input.tensor) matching.values.try_emplace(input.name);
  }
  // A list whose name was repeated has numbered items now, which come in the same order.
  for (InputSpec& spec : matching.tensors) {
    if (std::ranges::count(names, spec.name) == 0 && !spec.optional) spec.name.clear();
  }
  LH_TRY(given, match_specs(names, matching));

  InputOptions result = options;
  result.tensors.clear();
  for (std::size_t index = 0; index < bound.size(); ++index) {
    const ModelInput& input = bound[index];
    InputSpec spec = given[index] != nullptr ? *given[index] : InputSpec{.type = input.type};
    spec.name = input.name;
    spec.optional = false;
    // A dimension's name is enough where it has one; the other sizes then stay marked as assumed.
    bool needs_spec = given[index] != nullptr;
    for (const std::size_t axis : batch_axes(input, *lead)) {
      resize(spec, axis, batch);
      const bool named = !input.symbols.empty() && is_name(input.symbols[axis]);
      if (named) result.dims[input.symbols[axis]] = batch;
      needs_spec = needs_spec || !named;
    }
    if (needs_spec) result.tensors.push_back(std::move(spec));
  }
  return result;
}

Result<std::vector<std::int64_t>> parse_batches(std::string_view text) {
  constexpr std::int64_t largest = 1'000'000;
  std::vector<std::int64_t> batches;
  for (const std::string& word : split(replace_all(std::string(text), " ", ","), ',')) {
    const auto batch = parse_integer(word);
    if (!batch || *batch < 1 || *batch > largest)
      return error(Fault::usage,
                   say("'{}' is not a batch size from 1 to {}.", printable(word), grouped(largest)),
                   say("Write the sizes as 1,8,32."));
    if (std::ranges::count(batches, *batch) == 0) batches.push_back(*batch);
  }
  if (batches.empty())
    return error(Fault::usage, say("No batch size is given."), say("Write the sizes as 1,8,32."));
  return batches;
}

}  // namespace layerheat
