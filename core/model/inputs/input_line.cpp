#include "core/model/inputs/input_line.h"

#include <algorithm>
#include <format>

#include "core/base/text.h"
#include "core/model/graph/patterns.h"
#include "core/model/inputs/dimensions.h"
#include "core/model/inputs/phases.h"
#include "core/model/inputs/resize.h"
#include "core/model/inputs/shape_text.h"

namespace layerheat {
namespace {

/// Returns the input with that name, or else the inputs that match the name as a pattern.
std::vector<const ModelInput*> inputs_called(const std::string& name,
                                             const std::vector<ModelInput>& known) {
  std::vector<const ModelInput*> found;
  for (const ModelInput& input : known) {
    if (input.name == name) return {&input};
    if (fits_pattern(input.name, name)) found.push_back(&input);
  }
  return found;
}

Result<> set_input(const ModelInput& input, const std::string& text, InputOptions& options) {
  if (!input.tensor || !input.value.empty() || input.type.rank() == 0) {
    options.values[input.name] = text;
    return {};
  }
  LH_TRY(spec, parse_input(text));
  spec.name = input.name;
  options.tensors.push_back(std::move(spec));
  return {};
}

/// Applies the dimensions that the user typed to the shapes that the user left unedited.
void follow_dimensions(const std::vector<ModelInput>& known, InputOptions& options) {
  std::vector<Dimension> dimensions = dimensions_of(known);
  for (Dimension& each : dimensions) {
    if (options.dims.contains(each.name)) each.size = options.dims.at(each.name);
  }
  const auto is_typed = [&](const std::string& name) { return options.dims.contains(name); };
  for (InputSpec& spec : options.tensors) {
    const auto input = std::ranges::find(known, spec.name, &ModelInput::name);
    if (input == known.end() || input->type.shape != spec.type.shape) continue;
    for (std::size_t axis = 0; axis < input->symbols.size(); ++axis) {
      const std::string& symbol = input->symbols[axis];
      std::int64_t& size = (*spec.type.shape)[axis];
      if (std::ranges::any_of(names_in(symbol), is_typed))
        size = size_from(symbol, dimensions).value_or(size);
      if (is_typed(symbol)) size = options.dims.at(symbol);
    }
  }
}

}  // namespace

std::string input_text(const ModelInput& input) {
  if (!input.value.empty()) return input.value;
  if (!input.tensor || input.type.rank() <= 0) return "?";
  const bool usual = input.type.dtype == DType::float32 || input.type.dtype == DType::unknown;
  return usual ? input.type.text()
               : std::format("{}:{}", input.type.text(), name_of(input.type.dtype));
}

std::string input_line(const std::vector<ModelInput>& inputs) {
  constexpr std::size_t most_in_full = 4;
  const bool many = inputs.size() > most_in_full;
  std::vector<std::string> items;
  const std::vector<Dimension> dimensions = many ? dimensions_of(inputs) : std::vector<Dimension>();
  items.reserve(dimensions.size());
  for (const Dimension& each : dimensions)
    items.push_back(std::format("{}={}", each.name, each.size));
  for (const InputGroup& group : group_inputs(inputs)) {
    if (dimensions.empty() || !group.follows_from(dimensions))
      items.push_back(std::format("{}={}", group.name, input_text(group.first())));
  }
  return join(items, "; ");
}

Result<InputOptions> parse_input_line(std::string_view line, const std::vector<ModelInput>& known) {
  InputOptions options;
  const std::vector<Dimension> dimensions = dimensions_of(known);
  for (const std::string& item : split(as_ascii(line), ';')) {
    if (trim(item).empty()) continue;
    const auto pair = parse_assignment(item, "");
    if (pair && pair->second == "?") continue;
    const auto named = pair ? inputs_called(pair->first, known) : std::vector<const ModelInput*>();
    const auto has_symbol = [&](const ModelInput& each) {
      return std::ranges::count(each.symbols, pair->first) > 0;
    };
    if (!named.empty()) {
      for (const ModelInput* input : named) LH_CHECK(set_input(*input, pair->second, options));
    } else if (pair && (std::ranges::count(dimensions, pair->first, &Dimension::name) > 0 ||
                        std::ranges::any_of(known, has_symbol))) {
      LH_TRY(dim, parse_dim(item));
      options.dims[dim.first] = dim.second;
    } else {
      LH_TRY(spec, parse_input(item));
      options.tensors.push_back(std::move(spec));
    }
  }
  follow_dimensions(known, options);
  return options;
}

Result<> apply_input_line(std::string_view line, const std::vector<ModelInput>& known,
                          InputOptions& options) {
  if (line == input_line(known)) return {};
  LH_TRY(typed, parse_input_line(line, known));
  options.tensors = std::move(typed.tensors);
  options.dims = std::move(typed.dims);
  options.values = std::move(typed.values);
  options.phase = {};
  return {};
}

Result<> apply_input_edit(const InputEdit& edit, const std::vector<ModelInput>& known,
                          InputOptions& options) {
  options = without_phase(known, std::move(options));
  if (edit.is_dimension) {
    const auto size = parse_integer(as_ascii(edit.text));
    if (!size || *size < 0)
      return error(Fault::usage, say("'{}' is not a size.", printable(edit.text)),
                   say("Type a whole number, such as 8."));
    LH_TRY(changed, with_dimension(known, options, edit.name, *size));
    options = std::move(changed);
    return {};
  }
  LH_TRY(changed, with_named_shapes(known, options));
  for (const ModelInput* input : inputs_called(edit.name, known)) {
    std::erase_if(changed.tensors, [&](const InputSpec& spec) { return spec.name == input->name; });
    changed.values.erase(input->name);
    if (trim(edit.text).empty() || trim(edit.text) == "?") continue;
    // The input's new shape overrides its named dimensions.
    for (const std::string& symbol : input->symbols) changed.dims.erase(symbol);
    LH_CHECK(set_input(*input, as_ascii(edit.text), changed));
  }
  options = std::move(changed);
  return {};
}

}  // namespace layerheat
