#include "core/sources/aten/call.h"

#include <algorithm>

#include "core/base/text.h"

namespace layerheat::aten {
namespace {

const TensorType& unknown_tensor() {
  static const TensorType unknown;
  return unknown;
}

}  // namespace

const Argument& Call::operator[](std::string_view name) const {
  static const Argument missing;
  const auto found = std::ranges::find(arguments, name, &Argument::name);
  return found == arguments.end() ? missing : *found;
}

const TensorType& Call::in(std::size_t index) const {
  for (const Argument& argument : arguments) {
    if (index < argument.tensors.size()) return argument.tensors[index];
    index -= argument.tensors.size();
  }
  return unknown_tensor();
}

const TensorType& Call::out() const { return outputs.empty() ? unknown_tensor() : outputs[0]; }
const TensorType& Call::tensor(std::string_view name) const {
  return has(name) ? (*this)[name].tensors[0] : unknown_tensor();
}

std::int64_t Call::integer(std::string_view name, std::int64_t otherwise) const {
  const Shape& values = (*this)[name].integers;
  return values.empty() ? otherwise : values[0];
}

std::vector<Attribute> Call::attributes() const {
  std::vector<Attribute> result;
  for (const Argument& argument : arguments) {
    std::vector<std::string> numbers;
    numbers.reserve(argument.integers.size());
    for (const auto value : argument.integers) numbers.push_back(std::to_string(value));
    const std::string text =
        argument.text.empty() ? join_some(std::move(numbers), 16) : argument.text;
    if (!text.empty()) result.push_back({argument.name, text});
  }
  return result;
}

bool has_channels_last(const TensorType& type, const Shape& strides) {
  return type.rank() > 3 && std::ssize(strides) == type.rank() && strides[1] == 1 &&
         (type.span(2).value() > 1 || strides.back() > 1);
}

}  // namespace layerheat::aten
