// One call of an ONNX operator, with what is known of its operands without running it.
#pragma once

#include <onnx/onnx_pb.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/model/graph/schedule.h"

namespace layerheat::onnx_import {

/// The elements of a small tensor, in row-major order; NaN stands for one that is not known.
using Elements = std::vector<long double>;
constexpr std::int64_t most_known_elements = 1024;

struct Value {
  /// An ONNX optional is represented by its content, or by `nothing`.
  enum class Form : std::uint8_t { tensor, sequence, nothing };
  Form form = Form::tensor;
  TensorType type;
  std::shared_ptr<const Elements> elements;
  /// A sequence's items; null if they are not known.
  std::shared_ptr<const std::vector<Value>> items;
  TensorId id;
  AllocationId allocation;

  static Value scalar(DType dtype, long double number);
  /// The first element, if it is known.
  [[nodiscard]] std::optional<long double> number() const;
  /// All elements as integers, if they are known.
  [[nodiscard]] std::optional<Shape> integers() const;
};

/// Thrown if an operator cannot take its input shapes. The text says what it expected.
class ShapeMismatch : public Failure {
 public:
  explicit ShapeMismatch(Message expectation) : Failure({Fault::usage, std::move(expectation)}) {}
};

struct Call {
  const onnx::NodeProto* node = nullptr;
  std::string op;  ///< The node's operator, or the standard one that it is a variant of.
  int opset = 0;   ///< The opset of the standard domain.
  std::vector<const Value*> inputs;  ///< Null where an optional input is left out.
  std::vector<Value> outputs;        ///< Has at least one entry.
  /// For a reorder into the blocked layout, the padded number of channels, if a reader reveals it.
  Count padded_channels = Count::unknown();

  [[nodiscard]] bool has(std::size_t slot) const {
    return slot < inputs.size() && inputs[slot] != nullptr;
  }
  /// Returns an input, or a wholly unknown value if there is no such input.
  [[nodiscard]] const Value& input(std::size_t slot) const;
  [[nodiscard]] const TensorType& in(std::size_t slot) const { return input(slot).type; }
  [[nodiscard]] const TensorType& out() const { return outputs[0].type; }
  /// Does nothing if the node has no such output.
  void set(std::size_t slot, TensorType type);

  [[nodiscard]] const onnx::AttributeProto* attribute(std::string_view name) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t otherwise = 0) const;
  [[nodiscard]] Shape integers(std::string_view name) const;
  [[nodiscard]] std::string text(std::string_view name, std::string_view otherwise = "") const;
  /// Reads a list that older opsets give as an attribute and newer ones as an input. Returns an
  /// empty list if neither is there, and nothing if the input's value is unknown.
  [[nodiscard]] std::optional<Shape> list(std::string_view name, std::size_t slot) const;
};

/// An axis that may count from the end, as an index below `rank`.
std::size_t axis_in(std::int64_t axis, int rank);

}  // namespace layerheat::onnx_import
