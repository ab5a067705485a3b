#include "core/runtimes/onnx/skeleton.h"

#include <algorithm>
#include <set>

#include "core/model/values/values.h"
#include "core/sources/onnx/operators.h"
#include "core/sources/ort_profile/idle_passes.h"
#include "core/sources/ort_profile/runtime_names.h"

namespace layerheat::onnx_import {
namespace {

// Before this version, every initializer must also be an input.
constexpr int oldest_ir_version = 4;
// Later versions only add types, which the runtime checks by itself.
constexpr int newest_ir_version = 11;
constexpr std::int64_t most_inline_bytes = 4096;

/// Seeds a random operator, so that the shapes and values that depend on it are the same in every
/// run.
void seed(onnx::NodeProto& node) {
  if (!draws_random(node.op_type()) || Call{.node = &node}.attribute("seed") != nullptr) return;
  onnx::AttributeProto& attribute = *node.add_attribute();
  attribute.set_name("seed");
  attribute.set_type(onnx::AttributeProto::FLOAT);
  attribute.set_f(static_cast<float>(index_of(node.name()) + 1));
}

class SkeletonWriter {
 public:
  SkeletonWriter(const Source& source, const Walk& walk,
                 const std::map<std::string, std::string>& moved)
      : walk_(walk),
        moved_(moved),
        payloads_(source),
        folder_(place_of(source.real_path).parent_path()),
        files_{source.real_path} {}

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const std::set<std::string>& files() const { return files_; }

  [[nodiscard]] std::string value_name(const std::string& name) const {
    if (name.empty()) return name;
    const TensorId id = walk_.tensors[index_of(name)];
    return id ? token(id) : "u" + name;
  }

  void rewrite(onnx::GraphProto& graph) {
    graph.set_name("graph");
    graph.clear_quantization_annotation();
    for (auto& input : *graph.mutable_input()) input.set_name(value_name(input.name()));
    for (auto& output : *graph.mutable_output()) output.set_name(value_name(output.name()));
    for (auto& sparse : *graph.mutable_sparse_initializer()) {
      sparse.mutable_values()->set_name(value_name(sparse.values().name()));
      relocate(sparse);
    }
    for (auto& tensor : *graph.mutable_initializer()) {
      tensor.set_name(value_name(tensor.name()));
      relocate(tensor);
    }
    for (auto& node : *graph.mutable_node()) {
      const NodeId id = walk_.nodes[index_of(node.name())];
      seed(node);
      node.set_name(id ? token(id) : "m" + node.name());
      node.clear_metadata_props();
      node.clear_doc_string();
      for (std::string& input : *node.mutable_input()) input = value_name(input);
      for (std::string& output : *node.mutable_output()) output = value_name(output);
      for (auto& attribute : *node.mutable_attribute()) {
        if (attribute.has_t()) relocate(*attribute.mutable_t());
        if (attribute.has_sparse_tensor()) relocate(*attribute.mutable_sparse_tensor());
        for (auto& tensor : *attribute.mutable_tensors()) relocate(tensor);
      }
    }
  }

 private:
  [[nodiscard]] std::filesystem::path place_of(const std::filesystem::path& path) const {
    const auto found = moved_.find(path);
    return found == moved_.end() ? path : std::filesystem::path(found->second);
  }
  void relocate(onnx::SparseTensorProto& sparse) {
    relocate(*sparse.mutable_values());
    if (sparse.has_indices()) relocate(*sparse.mutable_indices());
  }

  /// The runtime's shape inference reads no external data, so small tensors are stored inline.
  void relocate(onnx::TensorProto& tensor) {
    if (!is_external(tensor)) return;
    const auto path = or_fail(payloads_.locate(tensor));
    const auto bytes = payloads_.bytes(tensor);
    if (!bytes)
      fail(Fault::bad_file, say("The weights' file '{}' is incomplete.", path.filename().string()),
           say("Download or export it again."));
    if (std::ssize(*bytes) <= most_inline_bytes) {
      tensor.set_raw_data(std::string(*bytes));
      tensor.clear_external_data();
      tensor.clear_data_location();
    }
    for (auto& entry : *tensor.mutable_external_data()) {
      if (entry.key() != "location") continue;
      files_.insert(path);
      entry.set_value(place_of(path).lexically_relative(folder_).string());
    }
  }

  const Walk& walk_;
  const std::map<std::string, std::string>& moved_;
  Payloads payloads_;
  std::filesystem::path folder_;
  std::set<std::string> files_;
};

void add_activations_as_outputs(onnx::GraphProto& graph, const Walk& walk) {
  std::set<std::string> outputs;
  for (const auto& output : graph.output()) outputs.insert(output.name());
  for (const auto& node : graph.node()) {
    const NodeId id = walk.nodes[index_of(node.name())];
    if (!id || walk.graph.nodes[id].kind() == Kind::constant ||
        walk.graph.nodes[id].kind() == Kind::shape)
      continue;
    for (const std::string& name : node.output()) {
      if (!name.empty() && outputs.insert(name).second) graph.add_output()->set_name(name);
    }
  }
}

/// Bounds the number of profile events that loops add. The runtime may precompute constant nodes,
/// and records an event for each iteration of the others.
void count_repeats(const Graph& graph, protocol::Skeleton& skeleton) {
  constexpr std::int64_t beyond_any_recording = 1'000'000'000;
  for (const Node& node : graph.nodes) {
    const auto repeats = std::clamp<std::int64_t>(node.calls.value() - 1, 0, beyond_any_recording);
    if (std::ranges::any_of(node.outputs, [&](TensorId id) { return graph.tensors[id].varies; }))
      skeleton.least_repeats += repeats;
    if (node.kind() != Kind::constant) skeleton.most_repeats += 2 * repeats;
  }
}

}  // namespace

protocol::Skeleton make_skeleton(const Source& source, const Walk& walk,
                                 const protocol::MakeSkeleton& request) {
  onnx::ModelProto model = source.model;
  model.set_ir_version(
      std::clamp<std::int64_t>(model.ir_version(), oldest_ir_version, newest_ir_version));
  model.clear_opset_import();
  for (const auto& [domain, version] : source.opsets) {
    auto* opset = model.add_opset_import();
    opset->set_domain(domain);
    opset->set_version(version);
  }
  onnx::GraphProto& graph = *model.mutable_graph();
  // A stale shape would make the runtime refuse other sizes.
  for (auto& output : *graph.mutable_output()) {
    if (output.type().has_tensor_type())
      output.mutable_type()->mutable_tensor_type()->clear_shape();
  }
  if (request.expose_activations) add_activations_as_outputs(graph, walk);
  SkeletonWriter writer(source, walk, request.moved);
  for_each_graph(graph, [&](onnx::GraphProto& each) { writer.rewrite(each); });

  protocol::Skeleton skeleton{.model = model.SerializeAsString(),
                              .folder = writer.folder(),
                              .files = {writer.files().begin(), writer.files().end()}};
  for (const auto& input : graph.input()) skeleton.input_names.push_back(input.name());
  count_repeats(walk.graph, skeleton);
  skeleton.idle_passes = idle_passes(walk.graph);
  return skeleton;
}

}  // namespace layerheat::onnx_import
