// Follows an ONNX graph as a runtime would, with shapes in place of data, and records each call.
#pragma once

#include <deque>

#include "core/model/graph/builder.h"
#include "core/model/inputs/options.h"
#include "core/sources/onnx/call.h"
#include "core/sources/onnx/naming.h"
#include "core/sources/onnx/payloads.h"

namespace layerheat::onnx_import {

/// One call of a node in a real run. `order` is its place among the ends of all calls.
struct ObservedShape {
  std::size_t order = 0;
  std::vector<TensorType> outputs;
};
/// Per node of the source.
using ObservedShapes = std::vector<std::deque<ObservedShape>>;

struct Walk {
  Graph graph;
  std::vector<NodeId> nodes;      ///< Per node of the source; none if it never ran.
  std::vector<TensorId> tensors;  ///< Per value of the source; none for the inputs of subgraphs.
};

class Walker {
 public:
  Walker(const Source& source, const StoredTensors& stored, ObservedShapes observed);

  Walk walk(const InputOptions& options) &&;

 private:
  using Values = std::vector<Value>;

  void add_stored();
  void add_inputs(const InputOptions& options);
  /// Binds the graph's inputs, visits its nodes `times` over, and returns its outputs.
  Values run(const onnx::GraphProto& graph, const Values& arguments, Count times);
  void visit(const onnx::NodeProto& node, Count times);
  void infer_or_explain(Call& call, Count times);
  void take_sighting(Call& call);
  void record(Call& call, const Values& also_read, Count times);

  // In control_flow.cpp. Each fills the call's outputs, and returns what its subgraphs handed back.
  Values branch(Call& call, Count times);
  Values loop(Call& call, Count times);
  Values scan(Call& call, Count times);
  Values map_sequence(Call& call, Count times);
  /// Runs a body `trips` times in one pass, with the values that change from trip to trip unknown.
  Values repeat(const onnx::GraphProto& body, Values arguments, std::size_t first_state,
                std::size_t states, std::size_t first_result, Count times, Count trips);
  /// Gives memory, from the start of a loop, to an output that has a row from each trip.
  void keep_rows(Value& rows, Schedule::Mark start, Count times);
  /// Whether the real run entered `body` once more before the present call of `node` ended.
  [[nodiscard]] std::optional<bool> seen_entering(const onnx::NodeProto& node,
                                                  const onnx::GraphProto& body) const;

  const Source& source_;
  const StoredTensors& stored_;
  ObservedShapes observed_;
  Payloads payloads_;
  GraphBuilder builder_;
  ModuleFinder modules_;
  Values values_;
  Walk walk_;
  std::int64_t visits_ = 0;
  bool sizes_given_ =
      false;  ///< The user set sizes and none was assumed, so a mismatch is theirs to mend.
  bool mismatch_ = false;
};

}  // namespace layerheat::onnx_import
