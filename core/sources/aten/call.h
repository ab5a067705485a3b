// One call of a PyTorch operator, described without LibTorch. TorchScript and .pt2 both fill it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat::aten {

struct Argument {
  std::string name;
  std::vector<TensorType> tensors;  ///< One, a list, or the weights inside a packed object.
  Shape integers;                   ///< One integer or boolean, or a list of them.
  std::string text;                 ///< A string; for any other plain value, how to show it.
  bool packed = false;
};

struct Call {
  std::string op;                   ///< aten::conv2d
  std::vector<Argument> arguments;  ///< Those left at their default may be missing.
  std::vector<TensorType> outputs;
  bool aliases = false;        ///< The result is known to share the memory of an input.
  bool copies = false;         ///< It is known not to.
  bool channels_last = false;  ///< A convolution's operands are known to lie so in memory.

  /// An empty argument if there is none of that name.
  [[nodiscard]] const Argument& operator[](std::string_view name) const;
  /// The tensors among the arguments, in order; unknown past the last.
  [[nodiscard]] const TensorType& in(std::size_t index = 0) const;
  [[nodiscard]] const TensorType& out() const;
  [[nodiscard]] const TensorType& tensor(std::string_view name) const;
  [[nodiscard]] bool has(std::string_view name) const { return !(*this)[name].tensors.empty(); }
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const;
  /// The plain arguments, for people to read.
  [[nodiscard]] std::vector<Attribute> attributes() const;
};

/// With one channel or one pixel both orders are the same, and PyTorch goes by the strides too.
bool has_channels_last(const TensorType& type, const Shape& strides);

}  // namespace layerheat::aten
