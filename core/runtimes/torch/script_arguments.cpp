#include "core/runtimes/torch/script_arguments.h"

#include <ATen/core/jit_type.h>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/inputs/binding.h"
#include "core/model/inputs/generate.h"
#include "core/model/inputs/shape_text.h"
#include "core/runtimes/torch/shapes_only.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

using c10::IValue;
using c10::TypeKind;
using Values = std::vector<IValue>;

std::ptrdiff_t tensors_needed(const c10::TypePtr& type) {
  std::ptrdiff_t count = type->kind() == TypeKind::TensorType ? 1 : 0;
  if (type->kind() == TypeKind::ClassType || type->kind() == TypeKind::DictType) return 0;
  for (const c10::TypePtr& inner : type->containedTypes()) count += tensors_needed(inner);
  return count;
}

Values items_of(const IValue& example) {
  if (example.isTuple()) return example.toTupleRef().elements().vec();
  return example.isList() ? example.toListRef().vec() : Values{};
}

IValue plain_value(const c10::TypePtr& type, std::span<const long double>& numbers,
                   const ModelInput& input) {
  if (type->kind() == TypeKind::ListType) {
    const c10::impl::GenericList list(type->containedType(0));
    while (!numbers.empty()) list.push_back(plain_value(type->containedType(0), numbers, input));
    return list;
  }
  if (type->kind() == TypeKind::TupleType) {
    Values items;
    for (const c10::TypePtr& inner : type->containedTypes())
      items.push_back(plain_value(inner, numbers, input));
    return c10::ivalue::Tuple::create(std::move(items));
  }
  if (!numbers.empty()) {
    const long double number = numbers.front();
    const bool whole = number == std::floor(number) && std::abs(number) < 9e18L;
    numbers = numbers.subspan(1);
    if (type->kind() == TypeKind::BoolType) return number != 0;
    if ((type->kind() == TypeKind::IntType || type->kind() == TypeKind::NumberType) && whole)
      return static_cast<std::int64_t>(number);
    if (type->kind() == TypeKind::FloatType || type->kind() == TypeKind::NumberType)
      return static_cast<double>(number);
  }
  fail(Fault::usage, say("The argument '{}' needs a value of type {}, and '{}' is not one.",
                         input.name, type->annotation_str(), printable(input.value)));
}

IValue parse_value(const c10::TypePtr& type, const ModelInput& input) {
  if (type->kind() == TypeKind::StringType) return input.value;
  if (type->kind() == TypeKind::DeviceObjType) return c10::Device(at::kCPU);
  const auto numbers = or_fail(parse_numbers(input.value));
  std::span<const long double> rest(numbers);
  IValue value = plain_value(type, rest, input);
  if (!rest.empty())
    fail(Fault::usage, say("The argument '{}' is of type {}, and '{}' has too many numbers for it.",
                           input.name, type->annotation_str(), printable(input.value)));
  return value;
}

}  // namespace

ScriptArguments::ScriptArguments(const c10::FunctionSchema& schema, InputOptions options,
                                 const Hints& hints)
    : options_(std::move(options)) {
  expand_all(schema, hints);  // A first pass, with no spare shapes, counts the required tensors.
  spare_ = std::ranges::count(options_.tensors, "", &InputSpec::name);
  for (std::size_t index = 0; index < inputs_.size(); ++index)
    spare_ -= is_tensor(index) && mentions(inputs_[index].name).empty() ? 1 : 0;
  expand_all(schema, hints);
  bind();
}

void ScriptArguments::expand_all(const c10::FunctionSchema& schema, const Hints& hints) {
  inputs_.clear();
  types_.clear();
  nesters_.clear();
  starts_ = {0};
  // The schema's first argument is the module.
  for (std::size_t index = 0; index + 1 < schema.arguments().size(); ++index) {
    const c10::Argument& argument = schema.arguments()[index + 1];
    const IValue example = index < hints.example.size() ? hints.example[index] : IValue();
    const std::ptrdiff_t needed = tensors_needed(argument.type());
    const bool takes_spare = needed > 0 && spare_ >= needed;
    if (argument.default_value() && mentions(argument.name()).empty() && example.isNone() &&
        !takes_spare) {
      nesters_.emplace_back(
          [value = *argument.default_value()](const Values&) { return value.deepcopy(); });
    } else {
      const bool counts_itself = argument.type()->kind() == TypeKind::OptionalType ||
                                 argument.type()->kind() == TypeKind::ListType;
      if (argument.default_value() && !counts_itself && mentions(argument.name()).empty() &&
          example.isNone())
        spare_ -= needed;
      nesters_.push_back(expand(argument.name(), argument.type(), example, hints.dtypes.at(index)));
    }
    starts_.push_back(inputs_.size());
  }
}

std::vector<std::string> ScriptArguments::mentions(const std::string& name) const {
  std::vector<std::string> parts;
  const auto note = [&](const std::string& given) {
    if (given != name && !given.starts_with(name + ".")) return;
    const std::string rest = given.substr(std::min(name.size() + 1, given.size()));
    const std::string part = rest.substr(0, rest.find('.'));
    if (std::ranges::count(parts, part) == 0) parts.push_back(part);
  };
  for (const InputSpec& spec : options_.tensors) note(spec.name);
  for (const auto& [given, value] : options_.values) note(given);
  return parts;
}

void ScriptArguments::number_repeats(const std::string& name) {
  int next = 0;
  for (InputSpec& spec : options_.tensors) {
    if (spec.name == name) spec.name = std::format("{}.{}", name, next++);
  }
}

ScriptArguments::Nester ScriptArguments::expand(const std::string& name, const c10::TypePtr& type,
                                                const IValue& example, DType dtype) {
  const std::ptrdiff_t needed = tensors_needed(type);
  switch (type->kind()) {
    case TypeKind::OptionalType: {
      const auto value = options_.values.find(name);
      const bool refused = value != options_.values.end() && lower(value->second) == "none";
      const bool named = !mentions(name).empty() || !example.isNone();
      if (refused) return add_input(name, c10::NoneType::get(), example, dtype);
      if (!named && (needed == 0 || spare_ < needed)) return [](const Values&) { return IValue(); };
      if (!named && type->containedType(0)->kind() != TypeKind::ListType) spare_ -= needed;
      return expand(name, type->containedType(0), example, dtype);
    }
    case TypeKind::TupleType:
    case TypeKind::ListType:
      return needed > 0 ? expand_items(name, type, example, dtype)
                        : add_input(name, type, example, dtype);
    case TypeKind::DictType: return expand_dictionary(name, type, example, dtype);
    case TypeKind::AnyType:
    case TypeKind::UnionType: return add_input(name, c10::TensorType::get(), example, dtype);
    default: return add_input(name, type, example, dtype);
  }
}

ScriptArguments::Nester ScriptArguments::expand_items(const std::string& name,
                                                      const c10::TypePtr& type,
                                                      const IValue& example, DType dtype) {
  number_repeats(name);
  const Values examples = items_of(example);
  const bool tuple = type->kind() == TypeKind::TupleType;
  std::size_t count =
      tuple ? type->containedTypeSize() : std::max(mentions(name).size(), examples.size());
  if (count == 0) {  // A list takes the shapes that are left; it needs at least one item.
    const std::ptrdiff_t each = tensors_needed(type);
    count = 1 + static_cast<std::size_t>(std::max<std::ptrdiff_t>(spare_, 0) / each);
    spare_ -= (static_cast<std::ptrdiff_t>(count) - 1) * each;
  }
  std::vector<Nester> items;
  items.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    items.push_back(expand(std::format("{}.{}", name, index),
                           type->containedType(tuple ? index : 0),
                           index < examples.size() ? examples[index] : IValue(), dtype));
  }
  return [items, type, tuple](const Values& values) -> IValue {
    Values made;
    for (const Nester& item : items) made.push_back(item(values));
    if (tuple) return c10::ivalue::Tuple::createNamed(std::move(made), type);
    const c10::impl::GenericList list(type->containedType(0));
    for (IValue& item : made) list.push_back(std::move(item));
    return list;
  };
}

ScriptArguments::Nester ScriptArguments::expand_dictionary(const std::string& name,
                                                           const c10::TypePtr& type,
                                                           const IValue& example, DType dtype) {
  std::map<std::string, IValue> examples;
  std::vector<std::string> keys;
  for (const auto& entry : example.isGenericDict() ? example.toGenericDict()
                                                   : c10::impl::GenericDict(c10::StringType::get(),
                                                                            c10::AnyType::get())) {
    keys.push_back(entry.key().isString() ? entry.key().toStringRef()
                                          : std::to_string(entry.key().toInt()));
    examples[keys.back()] = entry.value();
  }
  if (keys.empty()) keys = mentions(name);
  // A placeholder, so that the request for a shape shows how to name a key.
  if (keys.empty()) keys = {"KEY"};
  std::vector<Nester> items;
  items.reserve(keys.size());
  for (const std::string& key : keys)
    items.push_back(
        expand(std::format("{}.{}", name, key), type->containedType(1), examples[key], dtype));
  return [keys, items, type](const Values& values) -> IValue {
    const c10::impl::GenericDict dictionary(type->containedType(0), type->containedType(1));
    const bool numbered = type->containedType(0)->kind() == TypeKind::IntType;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      dictionary.insert(
          numbered ? IValue(parse_integer(keys[index]).value_or(0)) : IValue(keys[index]),
          items[index](values));
    }
    return dictionary;
  };
}

ScriptArguments::Nester ScriptArguments::add_input(const std::string& name,
                                                   const c10::TypePtr& type, const IValue& example,
                                                   DType dtype) {
  ModelInput& input = inputs_.emplace_back(ModelInput{.name = name});
  types_.push_back(type);
  if (type->kind() == TypeKind::TensorType) input.type.dtype = dtype;
  if (example.isTensor()) input.type.shape = type_of(example.toTensor()).shape;
  if (example.isTensor() && !example.toTensor().is_meta())
    input.type.dtype = type_of(example.toTensor()).dtype;
  return [index = inputs_.size() - 1](const Values& values) { return values[index]; };
}

void ScriptArguments::bind() {
  if (!options_.dims.empty()) {
    fail(Fault::usage,
         by_place(for_command_line("TorchScript has no named dimensions, so {} cannot apply.",
                                   option_with("--dim", printable(options_.dims.begin()->first))),
                  say("TorchScript has no named dimensions, so {} cannot be set.",
                      printable(options_.dims.begin()->first))),
         advice::give_whole_shapes());
  }
  // Plain arguments take no shape, so they are matched as if they had their value already.
  InputOptions matching = options_;
  std::vector<std::string> names;
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    names.push_back(inputs_[index].name);
    if (!is_tensor(index)) matching.values.try_emplace(names.back());
  }
  const auto specs = or_fail(match_specs(names, matching));
  specs_.assign(inputs_.size(), std::nullopt);
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    ModelInput& input = inputs_[index];
    if (const auto value = options_.values.find(input.name); value != options_.values.end())
      input.value = value->second;
    if (specs[index] != nullptr && !is_tensor(index)) {
      fail(Fault::usage,
           say("The argument '{}' is of type {}, not a tensor.", input.name,
               types_[index]->annotation_str()),
           advice::give_value(input.name));
    }
    if (specs[index] != nullptr) {
      const InputSpec& spec = specs_[index].emplace(*specs[index]);
      // NumPy makes doubles by default, so float data takes the model's own float type.
      const bool keeps_type =
          spec.type.dtype == DType::unknown ||
          (spec.bytes && is_float(spec.type.dtype) && is_float(input.type.dtype));
      input.type = {keeps_type ? input.type.dtype : spec.type.dtype, spec.type.shape};
    } else if (is_tensor(index) && !input.value.empty() && !input.type.shape) {
      const auto count = std::ssize(or_fail(parse_numbers(input.value)));
      input.type = {
          input.value.find_first_of(".e") == std::string::npos ? DType::int64 : DType::float32,
          count == 1 ? Shape{} : Shape{count}};
    }
  }
}

std::vector<std::string> ScriptArguments::missing() const {
  std::vector<std::string> wanted;
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const ModelInput& input = inputs_[index];
    if (is_tensor(index) && !input.type.shape)
      wanted.push_back(std::format("--input {}=SHAPE", input.name));
    if (!is_tensor(index) && input.value.empty())
      wanted.push_back(std::format("--value {}={}", input.name, types_[index]->annotation_str()));
  }
  return wanted;
}

Values ScriptArguments::make_values(const std::vector<std::int64_t>& limits, bool blank) const {
  Values values;
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const at::Tensor stand_in =
        blank && is_tensor(index) ? ShapesOnly::blank_input(inputs_[index].type) : at::Tensor();
    if (stand_in.defined()) {
      values.emplace_back(stand_in);
    } else if (is_tensor(index)) {
      values.emplace_back(
          to_tensor(or_fail(make_input(inputs_, index, specs_[index] ? &*specs_[index] : nullptr,
                                       index < limits.size() ? limits[index] : 0))));
    } else {
      values.push_back(types_[index]->kind() == TypeKind::NoneType
                           ? IValue()
                           : parse_value(types_[index], inputs_[index]));
    }
  }
  return values;
}

Values ScriptArguments::nest(const Values& values) const {
  Values arguments;
  for (const Nester& nester : nesters_) arguments.push_back(nester(values));
  return arguments;
}

}  // namespace layerheat::torch_runtime
