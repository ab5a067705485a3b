#include "core/model/inputs/binding.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/inputs/formula.h"
#include "core/model/inputs/phases.h"
#include "core/model/inputs/shape_text.h"

namespace layerheat {
namespace {

std::string declared_text(const ModelInput& input) {
  std::vector<std::string> sizes;
  for (int axis = 0; axis < input.type.rank(); ++axis) {
    const Count size = input.type.size(axis);
    const std::string& symbol = input.symbols[static_cast<std::size_t>(axis)];
    sizes.push_back(size.known() ? std::to_string(size.value()) : symbol);
  }
  return std::format("[{}]", printable(join(sizes, ", ")));
}

bool is_named(const std::string& symbol) { return !symbol.empty() && symbol != "?"; }

Result<> apply(const InputSpec& spec, ModelInput& input, const InputOptions& options,
               std::map<std::string, std::int64_t>& dims) {
  const std::string name = printable(input.name);
  if (spec.type.dtype != DType::unknown && input.type.dtype != DType::unknown &&
      spec.type.dtype != input.type.dtype && !spec.bytes) {
    return error(Fault::usage,
                 say("Input '{}' is {} in the file, not {}.", name, name_of(input.type.dtype),
                     name_of(spec.type.dtype)),
                 say("Leave the type out."));
  }
  if (input.type.dtype == DType::unknown) input.type.dtype = spec.type.dtype;
  const Shape& given = *spec.type.shape;
  if (!input.type.shape) {
    input.type.shape = given;
    input.symbols.assign(given.size(), "?");
    return {};
  }
  if (input.type.rank() != spec.type.rank()) {
    return error(Fault::usage,
                 say("Input '{}' expects {} axes, {}, but {} has {}.", name, input.type.rank(),
                     declared_text(input), shape_text(given), given.size()));
  }
  for (std::size_t axis = 0; axis < given.size(); ++axis) {
    const std::int64_t fixed = (*input.type.shape)[axis];
    if (fixed > 0 && fixed != given[axis]) {  // Some converters write a dynamic size as 0.
      return error(Fault::usage,
                   say("Input '{}' expects {}, so {} does not fit: the file fixes axis {} at {}.",
                       name, declared_text(input), shape_text(given), axis, fixed),
                   say("Export the model with that axis dynamic, or at the size you want."));
    }
    const std::string& symbol = input.symbols[axis];
    if (fixed >= 0 || !is_named(symbol)) continue;
    if (options.dims.contains(symbol) && options.dims.at(symbol) != given[axis]) {
      return error(
          Fault::usage,
          say("Input '{}' expects {}, and '{}' is set to {}, so {} does not fit.", name,
              declared_text(input), printable(symbol), options.dims.at(symbol), shape_text(given)),
          say("Give that size once."));
    }
    // Files often give one name to sizes that differ, and runtimes allow it. So a given shape is
    // accepted even if it contradicts another input's.
    dims.try_emplace(symbol, given[axis]);
  }
  input.type.shape = given;
  return {};
}

/// Returns the size of a dynamic axis. A name that the user did not set takes its size from
/// `usual`, or else is 1.
Result<std::int64_t> open_size(const std::string& symbol, ModelInput& input,
                               const std::map<std::string, std::int64_t>& dims,
                               const std::map<std::string, std::int64_t>& usual) {
  if (dims.contains(symbol)) return dims.at(symbol);
  bool assumed = false;
  const auto value = evaluate_formula(symbol, [&](const std::string& name) {
    assumed = assumed || !dims.contains(name);
    if (dims.contains(name)) return static_cast<double>(dims.at(name));
    return usual.contains(name) ? static_cast<double>(usual.at(name)) : 1;
  });
  const bool follows = value && !assumed && !variables_in(symbol).empty();
  if (const bool possible = value >= 0.0 && value < 1e15; follows && !possible)
    return error(Fault::usage,
                 say("Input '{}' has the size '{}', which comes to {} with the given dimensions.",
                     printable(input.name), printable(symbol), *value),
                 say("Choose other sizes."));
  const bool usable = follows || (value && *value >= 1 && *value < 1e15);
  input.assumed = input.assumed || assumed || !usable;
  return usable ? static_cast<std::int64_t>(*value) : 1;
}

Result<> check_dims(const std::vector<ModelInput>& inputs, const InputOptions& options) {
  std::set<std::string> symbols;
  for (const ModelInput& input : inputs) {
    for (const std::string& symbol : input.symbols) {
      if (is_named(symbol)) symbols.insert(symbol);
      symbols.merge(variables_in(symbol));
    }
  }
  for (const auto& [name, size] : options.dims) {
    if (symbols.contains(name)) continue;
    if (symbols.empty())
      return error(
          Fault::usage,
          by_place(for_command_line("The model has no named dimensions, so {} cannot apply.",
                                    option_with("--dim", printable(name))),
                   say("The model has no named dimensions, so {} cannot be set.", printable(name))),
          advice::give_whole_shapes());
    return error(Fault::usage,
                 say("The model has no dimension '{}'. It has: {}.", printable(name),
                     listed(std::vector<std::string>(symbols.begin(), symbols.end()), 12)));
  }
  return {};
}

Result<> apply_value(const std::string& text, ModelInput& input) {
  LH_TRY(numbers, parse_numbers(text));
  input.value = text;
  const auto count = std::ssize(numbers);
  if (!input.type.shape) input.type.shape = count == 1 ? Shape{} : Shape{count};
  if (input.type.shape == Shape{-1}) input.type.shape = Shape{count};
  if (count != 1 && input.type.elements() != count) {
    return error(Fault::usage,
                 say("Input '{}' has the shape {}, but {} gives {}.", printable(input.name),
                     input.type.text(), by_place(option_name("--value"), say("its value")),
                     count == 1 ? say("1 number") : say("{} numbers", grouped(count))),
                 say("Give one number for all elements, or one for each."));
  }
  return {};
}

Message counted_inputs(std::size_t count) {
  return count == 1 ? say("1 input") : say("{} inputs", count);
}

Result<> check_numbers(const std::vector<const InputSpec*>& specs) {
  for (const InputSpec* spec : specs) {
    if (spec != nullptr && !spec->type.shape)
      return error(Fault::bad_file,
                   say("The array '{}' does not hold plain numbers.", printable(spec->name)),
                   say("Save floats, integers or booleans."));
  }
  return {};
}

}  // namespace

Result<std::vector<const InputSpec*>> match_specs(const std::vector<std::string>& names,
                                                  const InputOptions& options) {
  const auto no_such = [&](const std::string& name) {
    return error(Fault::usage,
                 say("The model has no input '{}'. Its inputs are: {}.", printable(name),
                     names.empty() ? say("none") : listed(names, 12)));
  };
  for (const auto& [name, value] : options.values) {
    if (std::ranges::count(names, name) == 0) return no_such(name);
  }
  std::vector<const InputSpec*> specs(names.size());
  std::vector<const InputSpec*> unmatched_arrays;
  bool any_array_fits = false;
  for (const InputSpec& spec : options.tensors) {
    if (spec.name.empty()) continue;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(names, spec.name) - names.begin());
    if (index == names.size() && !spec.optional) return no_such(spec.name);
    if (index == names.size()) {
      if (spec.type.shape) unmatched_arrays.push_back(&spec);
      continue;
    }
    if (specs[index] != nullptr)
      return error(Fault::usage, say("Input '{}' is given twice.", printable(spec.name)),
                   say("Give it once."));
    specs[index] = &spec;
    any_array_fits = any_array_fits || spec.optional;
  }
  const auto is_free = [&](std::size_t index) {
    return specs[index] == nullptr && !options.values.contains(names[index]);
  };
  auto free = std::views::iota(std::size_t{0}, names.size()) | std::views::filter(is_free);
  auto next = free.begin();
  for (const InputSpec& spec : options.tensors) {
    if (!spec.name.empty() || (next == free.end() && spec.optional && any_array_fits)) continue;
    if (next == free.end()) {
      return error(Fault::usage,
                   say("{} is one shape too many: the model has {} ({}).", spec.type.text(),
                       counted_inputs(names.size()), listed(names, 12)));
    }
    specs[*next++] = &spec;
    any_array_fits = any_array_fits || spec.optional;
  }
  if (!unmatched_arrays.empty() && !any_array_fits) {
    if (unmatched_arrays.size() > 1 || std::ranges::distance(next, free.end()) != 1)
      return error(
          Fault::usage,
          say("The model has no input '{}', so the arrays cannot be matched to its inputs.",
              printable(unmatched_arrays[0]->name)),
          say("Save the arrays under the inputs' names: {}.", listed(names, 12)));
    specs[*next] = unmatched_arrays[0];
  }
  LH_CHECK(check_numbers(specs));
  return specs;
}

Message unused_arrays(const Graph& graph, const InputOptions& options) {
  InputOptions matching{.values = options.values};
  for (const InputSpec& spec : options.tensors)
    matching.tensors.push_back({spec.name, spec.type, std::nullopt, spec.optional});
  std::vector<std::string> names;
  for (const ModelInput& input : graph.inputs) {
    names.push_back(input.name);
    if (!input.tensor) matching.values.try_emplace(input.name);
  }
  const auto specs = match_specs(names, matching);
  std::vector<std::string> unused;
  for (const InputSpec& spec : matching.tensors) {
    if (specs && spec.optional && std::ranges::count(*specs, &spec) == 0)
      unused.push_back(spec.name.empty() ? spec.type.text() : printable(spec.name));
  }
  return unused.empty() ? Message()
                        : say("The model has no input for these arrays, so they are not used: {}.",
                              listed(unused, 4));
}

Result<Binding> bind_inputs(std::vector<ModelInput> declared, const InputOptions& options,
                            const std::vector<Shape>& usual) {
  std::vector<std::string> names;
  for (ModelInput& input : declared) {
    names.push_back(input.name);
    input.symbols.resize(static_cast<std::size_t>(std::max(input.type.rank(), 0)));
  }
  LH_CHECK(check_dims(declared, options));
  LH_TRY(specs, match_specs(names, options));
  Binding binding{std::move(declared), std::move(specs), options.dims};
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (binding.specs[index] != nullptr)
      LH_CHECK(apply(*binding.specs[index], binding.inputs[index], options, binding.dims));
  }

  if (options.phase.any_length())
    LH_CHECK(apply_phase(options.phase, binding.inputs, binding.specs, binding.dims));
  solve_formulas(binding.dims);
  const auto usual_size = [&](std::size_t index, std::size_t axis) {
    return index < usual.size() && axis < usual[index].size() ? usual[index][axis] : -1;
  };
  std::map<std::string, std::int64_t> usual_dims;
  for (std::size_t index = 0; index < names.size(); ++index) {
    for (std::size_t axis = 0; const std::string& symbol : binding.inputs[index].symbols) {
      if (const auto size = usual_size(index, axis++); size >= 0) usual_dims.emplace(symbol, size);
    }
  }

  for (std::size_t index = 0; index < names.size(); ++index) {
    ModelInput& input = binding.inputs[index];
    const auto value = options.values.find(input.name);
    const bool has_value = value != options.values.end();
    for (std::size_t axis = 0; axis < input.symbols.size(); ++axis) {
      std::int64_t& size = (*input.type.shape)[axis];
      const std::string& symbol = input.symbols[axis];
      const bool given = binding.dims.contains(symbol);
      if (size >= 0 || (has_value && input.type.rank() == 1 && !given)) continue;
      LH_TRY(found, open_size(symbol, input, binding.dims, usual_dims));
      size = given || usual_size(index, axis) < 0 ? found : usual_size(index, axis);
    }
    if (has_value) LH_CHECK(apply_value(value->second, input));
  }
  return binding;
}

}  // namespace layerheat
