// Follows an ONNX graph as a runtime would, with shapes in place of data, and records each call.
#pragma once

#include <deque>
#include <future>

#include "core/model/graph/builder.h"
#include "core/model/inputs/options.h"
#include "core/sources/onnx/call.h"
#include "core/sources/onnx/inferred_calls.h"
#include "core/sources/onnx/naming.h"
#include "core/sources/onnx/payloads.h"

namespace layerheat::onnx_import {

/// One call of a node in a real run. `order` is its rank among all calls, sorted by their end.
struct ObservedShape {
  std::size_t order = 0;
  std::vector<TensorType> outputs;
};
/// The observed calls of each node of the `Source`.
using ObservedShapes = std::vector<std::deque<ObservedShape>>;

struct Walk {
  Graph graph;
  /// The graph's node for each node of the `Source`; invalid if it never ran.
  std::vector<NodeId> nodes;
  /// The graph's tensor for each value of the `Source`; invalid for the inputs of subgraphs.
  std::vector<TensorId> tensors;
};

class Walker {
 public:
  Walker(const Source& source, const StoredTensors& stored, ObservedShapes observed);

  Walk walk(const InputOptions& options) &&;

 private:
  using Values = std::vector<Value>;

  Value& value_at(std::size_t index) {
    return *(values_[index] ? values_[index] : values_[index] = std::make_unique<Value>());
  }
  /// Adds all nodes of a flat graph, and names them on another thread.
  std::future<void> name_nodes_meanwhile();
  void name_node(const onnx::NodeProto& node, NodeId id);
  void add_stored();
  void add_inputs(const InputOptions& options);
  /// Binds the graph's inputs, visits its nodes `times` over, and returns its outputs.
  Values run(const onnx::GraphProto& graph, const Values& arguments, Count times);
  void visit(const onnx::NodeProto& node, Count times);
  void infer_or_explain(Call& call, Count times);
  void apply_observed_shapes(Call& call);
  void record(Call& call, const Values& also_read, Count times);

  // These four are defined in control_flow.cpp. Each fills the call's outputs, and returns its
  // subgraphs' results.
  Values branch(Call& call, Count times);
  Values loop(Call& call, Count times);
  Values scan(Call& call, Count times);
  Values map_sequence(Call& call, Count times);
  /// Counts `trips` iterations of a body in one pass. Values that change between iterations become
  /// unknown.
  Values repeat(const onnx::GraphProto& body, Values arguments, std::size_t first_state,
                std::size_t states, std::size_t first_result, Count times, Count trips);
  /// Allocates an output that gets a row from each iteration, from the start of the loop on.
  void keep_rows(Value& rows, Schedule::Mark start, Count times);
  /// Returns whether the observed run executed a node of `body` before the current call of `node`
  /// ended. Returns nothing if that call was not observed.
  [[nodiscard]] std::optional<bool> seen_entering(const onnx::NodeProto& node,
                                                  const onnx::GraphProto& body) const;

  const Source& source_;
  const StoredTensors& stored_;
  ObservedShapes observed_;
  Payloads payloads_;
  InferredCalls inferred_;
  GraphBuilder builder_;
  ModuleFinder modules_;
  std::vector<NodeId> orphans_;  ///< The nodes for which the file names no module.
  std::vector<std::unique_ptr<Value>>
      values_;  ///< Null before a value is made, and once it is freed.
  Walk walk_;
  std::int64_t visits_ = 0;
  /// True if the user set the sizes and none was assumed, so that a mismatch is a usage error.
  bool sizes_given_ = false;
  bool mismatch_ = false;
  bool flat_;  ///< There are no subgraphs, so each node runs once, in the file's order.
};

}  // namespace layerheat::onnx_import
