// One call of a PyTorch operator, described without LibTorch. TorchScript and .pt2 both fill it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat::aten {

struct Argument {
  std::string name;
  /// One tensor, a list of them, or the weights inside a packed object.
  std::vector<TensorType> tensors;
  Shape integers;    ///< One integer or boolean, or a list of them.
  std::string text;  ///< A string's value, or the display text of any other plain value.
  bool packed = false;
};

struct Call {
  std::string op;                   ///< For example, aten::conv2d.
  std::vector<Argument> arguments;  ///< Arguments left at their default may be missing.
  std::vector<TensorType> outputs;
  bool aliases = false;        ///< The result is known to share the memory of an input.
  bool copies = false;         ///< The result is known not to share an input's memory.
  bool channels_last = false;  ///< A convolution's operands are known to be channels last.

  /// Returns the argument of that name, or an empty argument if there is none.
  [[nodiscard]] const Argument& operator[](std::string_view name) const;
  /// Returns tensor number `index` among the arguments, or an unknown type if there are fewer.
  [[nodiscard]] const TensorType& in(std::size_t index = 0) const;
  [[nodiscard]] const TensorType& out() const;
  [[nodiscard]] const TensorType& tensor(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return !(*this)[name].tensors.empty(); }
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const;
  /// The plain arguments, for people to read.
  [[nodiscard]] std::vector<Attribute> attributes() const;
};

/// Whether the strides are channels last. With one channel or one pixel both layouts are equal in
/// memory, and PyTorch also decides by the strides.
bool has_channels_last(const TensorType& type, const Shape& strides);

}  // namespace layerheat::aten
