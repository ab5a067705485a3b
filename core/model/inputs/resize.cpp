#include "core/model/inputs/resize.h"

#include <algorithm>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/dimensions.h"
#include "core/model/inputs/phases.h"

namespace layerheat {
namespace {

bool has_axes(const ModelInput& input) { return input.type.rank() > 0 && input.value.empty(); }

/// A number is not a name: axes that are labelled with the same number may be unrelated.
bool is_name(const std::string& symbol) { return symbol != "?" && !parse_integer(symbol); }

/// Returns the axes that have the batch's name. If none has, returns the first axis, provided that
/// it is dynamic and has the batch's size.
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
  if (lead == inputs.end()) return 1;
  // Detection models take a list of images, each with its channels first.
  if (lead->name.ends_with(".0") && lead->type.rank() == 3 && lead->type.size(0) == 3 &&
      lead->name.starts_with("images")) {
    const std::string list = lead->name.substr(0, lead->name.size() - 1);
    return std::ranges::count_if(
        inputs, [&](const ModelInput& each) { return each.name.starts_with(list); });
  }
  return lead->type.size(0).or_zero();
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

  if (PhaseOptions phase = options.phase; phase.any_length()) {
    phase.batch = batch;
    return with_phase(bound, options, phase);
  }
  LH_TRY(shapes, with_named_shapes(bound, options));
  InputOptions result = options;
  result.tensors.clear();
  result.phase.batch.reset();
  for (const ModelInput& input : bound) {
    const auto given = std::ranges::find(shapes.tensors, input.name, &InputSpec::name);
    InputSpec spec = given != shapes.tensors.end() ? *given : InputSpec{input.name, input.type};
    // For a named axis it is enough to set the dimension. The input's other sizes then stay marked
    // as assumed.
    bool needs_spec = given != shapes.tensors.end();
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

Result<InputOptions> with_named_shapes(const std::vector<ModelInput>& bound,
                                       const InputOptions& options) {
  std::vector<std::string> names;
  InputOptions matching = options;
  for (const ModelInput& input : bound) {
    names.push_back(input.name);
    if (!input.tensor) matching.values.try_emplace(input.name);
  }
  // The user gave a list by repeating one name, but the bound items have numbered names. So they
  // are matched by position.
  for (InputSpec& spec : matching.tensors) {
    if (std::ranges::count(names, spec.name) == 0 && !spec.optional) spec.name.clear();
  }
  LH_TRY(given, match_specs(names, matching));

  InputOptions result = options;
  result.tensors.clear();
  for (std::size_t index = 0; index < bound.size(); ++index) {
    if (given[index] != nullptr)
      result.tensors.push_back({bound[index].name, given[index]->type, given[index]->bytes});
  }
  return result;
}

Result<InputOptions> with_dimension(const std::vector<ModelInput>& bound,
                                    const InputOptions& options, const std::string& name,
                                    std::int64_t size) {
  std::vector<Dimension> dimensions = dimensions_of(bound, options);
  const auto changed = std::ranges::find(dimensions, name, &Dimension::name);
  if (dimensions.empty())
    return error(Fault::usage,
                 say("The model has no named dimensions, so {} cannot be set.", printable(name)),
                 say("Export the model with that axis dynamic, or at the size you want."));
  if (changed == dimensions.end()) {
    std::vector<std::string> names;
    std::ranges::transform(dimensions, std::back_inserter(names), &Dimension::name);
    return error(Fault::usage, say("The model has no dimension '{}'. It has: {}.", printable(name),
                                   listed(names, 12)));
  }
  changed->size = size;
  const auto depends = [&](const std::string& symbol) {
    return std::ranges::count(names_in(symbol), name) > 0;
  };
  LH_TRY(result, with_named_shapes(bound, options));
  // Replace a size that was given for a formula with the sizes of the formula's names.
  for (const auto& [symbol, old_size] : options.dims) {
    if (!depends(symbol)) continue;
    result.dims.erase(symbol);
    for (const std::string& each : names_in(symbol))
      result.dims[each] = size_from(each, dimensions).value_or(1);
  }
  result.dims[name] = size;
  for (InputSpec& spec : result.tensors) {
    const std::vector<std::string>& symbols =
        std::ranges::find(bound, spec.name, &ModelInput::name)->symbols;
    for (std::size_t axis = 0; axis < std::min(symbols.size(), spec.type.shape->size()); ++axis) {
      if (const auto follows = size_from(symbols[axis], dimensions);
          follows && depends(symbols[axis]))
        resize(spec, axis, *follows);
    }
  }
  return std::move(result);
}

Result<InputOptions> Sweep::at(std::int64_t size, const std::vector<ModelInput>& bound,
                               const InputOptions& options) const {
  if (dimension.empty()) return with_batch(bound, options, size);
  const bool has_own = std::ranges::count(dimensions_of(bound), dimension, &Dimension::name) > 0;
  if (!has_own && dimension == "prompt" && size > 0)
    return with_phase(
        bound, options,
        {.prompt = size, .batch = options.phase.batch, .generate = options.phase.generate});
  if (!has_own && dimension == "context")
    return with_phase(bound, options, {.context = size, .batch = options.phase.batch});
  return with_dimension(bound, without_phase(bound, options), dimension, size);
}

std::int64_t Sweep::batch_at(std::int64_t size, const std::vector<ModelInput>& bound) const {
  const auto lead = std::ranges::find_if(bound, has_axes);
  const bool is_batch =
      lead != bound.end() && !lead->symbols.empty() && lead->symbols[0] == dimension;
  return dimension.empty() || is_batch ? size : batch_of(bound);
}

std::optional<std::int64_t> parse_size(std::string_view text) {
  constexpr std::int64_t kibi = 1024;
  if (!lower(text).ends_with('k')) return parse_integer(text);
  const auto thousands = parse_integer(text.substr(0, text.size() - 1));
  if (!thousands || *thousands < 0 || *thousands > kibi * kibi) return std::nullopt;
  return *thousands * kibi;
}

Result<Sweep> parse_sweep(std::string_view text) {
  constexpr std::int64_t largest = 1'000'000;
  const auto mark = text.rfind('=');
  Sweep sweep{.dimension =
                  std::string(mark == std::string_view::npos ? "" : trim(text.substr(0, mark)))};
  const std::int64_t least = sweep.dimension.empty() ? 1 : 0;  // A cache may be empty.
  const Message example = sweep.dimension.empty()
                              ? say("Write the sizes as 1,8,32.")
                              : say("Write the sizes as {}=1,8,32.", printable(sweep.dimension));
  for (const std::string& word :
       split(replace_all(std::string(text.substr(mark + 1)), " ", ","), ',')) {
    const auto size = parse_size(word);
    if (!size || *size < least || *size > largest)
      return error(
          Fault::usage,
          least == 1
              ? say("'{}' is not a batch size from 1 to {}.", printable(word), grouped(largest))
              : say("'{}' is not a size from 0 to {}.", printable(word), grouped(largest)),
          example);
    if (std::ranges::count(sweep.sizes, *size) == 0) sweep.sizes.push_back(*size);
  }
  if (sweep.sizes.empty()) return error(Fault::usage, say("No size is given."), example);
  return sweep;
}

}  // namespace layerheat
