// An ONNX file without its weights, in a normal form: functions inlined, nodes sorted, names
// numbered.
#pragma once

#include <onnx/onnx_pb.h>

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <memory>
#include <stdexcept>
#include "core/base/mapped_file.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat::onnx_import {

/// A node's name in the original file.
struct NodeOrigin {
  std::string_view name;
  std::string_view caller;  ///< The function call that it was inlined from, if any.
};

inline std::unique_ptr<google::protobuf::Arena> make_arena() {
  google::protobuf::ArenaOptions options;
  options.max_block_size = std::size_t{16} << 20U;  // So large a block gets huge pages.
  return std::make_unique<google::protobuf::Arena>(options);
}

/// In `model`, each value is named by its index in `value_names`, and each node by its index in
/// `origins`. The names' letters lie in the arena.
struct Source {
  std::unique_ptr<google::protobuf::Arena> arena = make_arena();
  onnx::ModelProto& model = *google::protobuf::Arena::Create<onnx::ModelProto>(arena.get());
  std::vector<std::string_view> value_names;
  std::vector<NodeOrigin> origins;
  std::map<std::string, int> opsets;
  bool has_subgraphs = false;
  std::filesystem::path path;  ///< The path as the user gave it, with links unresolved.
  /// The path with links resolved. Weights inside the model's own file have its file name as their
  /// location.
  std::filesystem::path real_path;
};

Source load_source(const std::filesystem::path& path);

/// Returns the index that a numbered name stands for. Throws for the empty name of an absent
/// operand.
inline std::size_t index_of(const std::string& name) {
  if (name.empty()) throw std::invalid_argument("an operand has no name");
  std::size_t index = 0;
  for (const char digit : name) index = (10 * index) + static_cast<std::size_t>(digit - '0');
  return index;
}

/// Calls `visit` on a graph and then on each graph inside it.
template <class GraphProto, class Visit>
void for_each_graph(GraphProto& graph, const Visit& visit) {
  visit(graph);
  if constexpr (std::is_const_v<GraphProto>) {
    for (const auto& node : graph.node()) {
      for (const auto& attribute : node.attribute()) {
        if (attribute.has_g()) for_each_graph(attribute.g(), visit);
      }
    }
  } else {
    for (auto& node : *graph.mutable_node()) {
      for (auto& attribute : *node.mutable_attribute()) {
        if (attribute.has_g()) for_each_graph(*attribute.mutable_g(), visit);
      }
    }
  }
}

}  // namespace layerheat::onnx_import
