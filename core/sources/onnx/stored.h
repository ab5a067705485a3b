// The tensors that an ONNX file stores, and whether each is a parameter, a buffer or neither.
#pragma once

#include <deque>

#include "core/model/graph/graph.h"
#include "core/sources/onnx/source.h"

namespace layerheat::onnx_import {

struct Stored {
  std::size_t value = 0;
  const onnx::TensorProto* tensor = nullptr;  ///< Null if the tensor is sparse.
  TensorType type;                            ///< The type as operators see it.
  TensorType logical_type;                    ///< The type with packed elements counted one by one.
  Role role = Role::constant;
  /// The node that interprets the tensor's integers as quantized values.
  const onnx::NodeProto* quantized_for = nullptr;
  const Stored* zero_point = nullptr;
  const onnx::SparseTensorProto* sparse = nullptr;
};

/// Covers the initializers and Constant nodes of every subgraph, whether or not it runs.
class StoredTensors {
 public:
  explicit StoredTensors(const Source& source);
  StoredTensors(const StoredTensors&) = delete;
  StoredTensors& operator=(const StoredTensors&) = delete;
  ~StoredTensors() = default;

  [[nodiscard]] const std::deque<Stored>& all() const { return stored_; }
  [[nodiscard]] const Stored* find(std::size_t value) const { return by_value_[value]; }
  /// Returns the last node in the file that reads a value, or null if there is none, or if the
  /// value is an output of the model.
  [[nodiscard]] const onnx::NodeProto* last_reader(std::size_t value) const {
    return last_readers_[value];
  }
  /// Returns the number of channels that an NCHWc convolution expects of a value, or unknown if
  /// none reads it.
  [[nodiscard]] Count blocked_channels(std::size_t value) const {
    const auto found = blocked_channels_.find(value);
    return found != blocked_channels_.end() ? found->second : Count::unknown();
  }

 private:
  enum class Use : std::uint8_t { none, attribute, operand, buffer, weight };

  void collect(const onnx::GraphProto& graph);
  void add(const std::string& name, const onnx::TensorProto* tensor, const TensorType& type);
  void add_constant(const onnx::NodeProto& node);
  void note_uses(const onnx::NodeProto& node);
  void note_blocked_channels(const onnx::NodeProto& node);
  void note_quantization(const onnx::NodeProto& node);
  [[nodiscard]] Use use_of(const onnx::NodeProto& node, int slot) const;
  [[nodiscard]] std::optional<Use> use_in_arithmetic(const onnx::NodeProto& node, int slot) const;
  [[nodiscard]] Use use_of_outputs(const onnx::NodeProto& node) const;
  [[nodiscard]] bool all_fixed(const onnx::NodeProto& node) const;
  /// Returns the operator that produced a node's input, or an empty string.
  [[nodiscard]] std::string made_by(const onnx::NodeProto& node, int slot) const;
  [[nodiscard]] Stored* behind(const onnx::NodeProto& node, int slot) const;

  std::deque<Stored> stored_;
  std::deque<onnx::TensorProto> literals_;  ///< Made from value_int, value_floats and the like.
  std::vector<Stored*> by_value_;
  std::vector<const onnx::NodeProto*> producers_;
  std::vector<const onnx::NodeProto*> last_readers_;
  std::vector<const onnx::NodeProto*> nodes_;
  std::vector<Use> uses_;
  std::map<std::size_t, Count> blocked_channels_;
  std::vector<bool> fixed_;  ///< Per value: whether it is made from stored tensors alone.
};

}  // namespace layerheat::onnx_import
