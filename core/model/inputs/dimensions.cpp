#include "core/model/inputs/dimensions.h"

#include <algorithm>

#include "core/base/text.h"
#include "core/model/graph/patterns.h"
#include "core/model/inputs/formula.h"

namespace layerheat {
namespace {

bool has_own_shape(const ModelInput& input, const InputOptions& options) {
  return std::ranges::any_of(options.tensors, [&](const InputSpec& spec) {
    return spec.name == input.name || (spec.name.empty() && !input.assumed);
  });
}

}  // namespace

std::vector<std::string> names_in(const std::string& symbol) {
  if (symbol.empty() || symbol == "?" || parse_integer(symbol)) return {};
  const std::set<std::string> names = variables_in(symbol);
  return names.empty() ? std::vector{symbol} : std::vector(names.begin(), names.end());
}

std::vector<Dimension> dimensions_of(const std::vector<ModelInput>& bound,
                                     const InputOptions& options) {
  std::vector<Dimension> dimensions;
  std::map<std::string, std::int64_t> sizes;
  for (const ModelInput& input : bound) {
    std::set<std::string> own;
    for (int axis = 0; const std::string& symbol : input.symbols) {
      sizes.try_emplace(symbol, input.type.size(axis++).value());
      for (const std::string& name : names_in(symbol)) {
        auto found = std::ranges::find(dimensions, name, &Dimension::name);
        if (found == dimensions.end()) found = dimensions.insert(found, {name});
        found->inputs += own.insert(name).second ? 1 : 0;
        if (!input.assumed) found->origin = SizeOrigin::follows;
      }
    }
  }
  sizes.insert(options.dims.begin(), options.dims.end());
  solve_formulas(sizes);
  for (Dimension& dimension : dimensions) {
    if (sizes.contains(dimension.name)) dimension.size = sizes[dimension.name];
    if (options.dims.contains(dimension.name)) dimension.origin = SizeOrigin::set;
  }
  return dimensions;
}

std::optional<std::int64_t> size_from(const std::string& symbol,
                                      const std::vector<Dimension>& dimensions) {
  const auto size_of = [&](const std::string& name) {
    const auto found = std::ranges::find(dimensions, name, &Dimension::name);
    return found == dimensions.end() ? -1.0 : static_cast<double>(found->size);
  };
  if (names_in(symbol).empty()) return std::nullopt;
  const double size = evaluate_formula(symbol, size_of).value_or(size_of(symbol));
  return size >= 0 && size < 1e15 ? std::optional(static_cast<std::int64_t>(size)) : std::nullopt;
}

std::string InputGroup::declared() const {
  if (std::ranges::all_of(first().symbols, &std::string::empty)) return "";
  std::vector<std::string> sizes;
  for (int axis = 0; const std::string& symbol : first().symbols) {
    const std::int64_t size = first().type.size(axis++).value();
    sizes.push_back(symbol.empty() ? std::to_string(size) : symbol);
    if (symbol.contains(' ')) sizes.back() = '(' + symbol + ')';
  }
  return printable(join(sizes, " × "));
}

SizeOrigin InputGroup::origin(const InputOptions& options) const {
  const ModelInput& input = first();
  if (!input.value.empty() || has_own_shape(input, options)) return SizeOrigin::set;
  if (!input.tensor || !input.type.shape) return SizeOrigin::missing;
  if (input.assumed) return SizeOrigin::assumed;
  return declared().empty() ? SizeOrigin::file : SizeOrigin::follows;
}

bool InputGroup::follows_from(const std::vector<Dimension>& dimensions) const {
  const ModelInput& input = first();
  if (!input.value.empty() || !input.tensor || input.symbols.empty()) return false;
  for (int axis = 0; const std::string& symbol : input.symbols) {
    const std::int64_t size = input.type.size(axis++).value();
    if (!symbol.empty() && size_from(symbol, dimensions) != size) return false;
  }
  return true;
}

std::vector<InputGroup> group_inputs(const std::vector<ModelInput>& bound) {
  constexpr std::size_t fewest = 3;
  std::map<std::string, std::vector<const ModelInput*>> families;
  for (const ModelInput& input : bound) families[without_numbers(input.name)].push_back(&input);
  const auto differ = [](const ModelInput* a, const ModelInput* b) {
    return std::tie(a->type, a->symbols, a->assumed, a->value) !=
           std::tie(b->type, b->symbols, b->assumed, b->value);
  };
  std::vector<InputGroup> groups;
  for (const ModelInput& input : bound) {
    const auto& family = families[without_numbers(input.name)];
    if (family.size() < fewest || std::ranges::adjacent_find(family, differ) != family.end()) {
      groups.push_back({input.name, {&input}});
    } else if (family[0] == &input) {
      std::vector<std::string_view> names;
      names.reserve(family.size());
      for (const ModelInput* each : family) names.emplace_back(each->name);
      groups.push_back({common_pattern(names), family});
    }
  }
  return groups;
}

}  // namespace layerheat
