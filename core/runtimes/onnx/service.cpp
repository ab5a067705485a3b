#include "core/runtimes/onnx/service.h"

#include <algorithm>

#include <utility>
#include "core/runtimes/onnx/skeleton.h"
#include "core/sources/onnx/description.h"
#include "core/sources/onnx/operators.h"
#include "core/sources/onnx/weight_places.h"
#include "core/sources/onnx/weight_stats.h"

namespace layerheat::onnx_import {
namespace {

std::filesystem::file_time_type modified(const std::filesystem::path& path) {
  std::error_code ignored;
  return last_write_time(path, ignored);
}

}  // namespace

struct Service::Model {
  explicit Model(const protocol::Import& request)
      : source(load_source(request.path)),
        stored(source),
        options(request.options),
        walk(Walker(source, stored, {}).walk(options)) {}

  Source source;
  StoredTensors stored;
  InputOptions options;
  Walk walk;
};

Service::Service() = default;
Service::~Service() = default;

Service::Model& Service::model() {
  if (!imported_) fail(Fault::cannot_run, say("No model is loaded."));
  if (model_) return *model_;
  if (modified(imported_->path) != modified_) throw Failure(changed_since_opened());
  model_ = or_fail(guarded(Fault::bad_file, [&] { return std::make_unique<Model>(*imported_); }));
  return *model_;
}

Graph Service::answer(const protocol::Import& request) {
  model_.reset();
  imported_ = request;
  modified_ = modified(request.path);
  Graph graph = std::move(model().walk.graph);
  model_.reset();
  return graph;
}

Graph Service::answer(const protocol::Reimport& request) {
  Model& open = model();
  IdVector<NodeId, std::size_t> serials(open.walk.graph.nodes.size());
  for (std::size_t serial = 0; serial < open.walk.nodes.size(); ++serial) {
    if (open.walk.nodes[serial]) serials[open.walk.nodes[serial]] = serial;
  }
  ObservedShapes observed(open.source.origins.size());
  for (std::size_t order = 0; order < request.calls.size(); ++order) {
    const protocol::ObservedCall& call = request.calls[order];
    if (serials.holds(call.node)) observed[serials[call.node]].push_back({order, call.outputs});
  }
  open.walk = Walker(open.source, open.stored, std::move(observed)).walk(open.options);
  note_one_run(open.walk.graph, std::ranges::any_of(open.walk.graph.nodes, [](const Node& node) {
                 return draws_random(node.op);
               }));
  return open.walk.graph;
}

protocol::Skeleton Service::answer(const protocol::MakeSkeleton& request) {
  return make_skeleton(model().source, model().walk, request);
}

TensorStats Service::answer(const protocol::FetchStats& /*request*/) {
  return weight_stats(model().source, model().stored, model().walk);
}

LocatedWeight Service::answer(const protocol::LocateWeight& request) {
  const Model& open = model();
  const auto weight = std::ranges::find(open.stored.all(), request.tensor, [&](const Stored& each) {
    return open.walk.tensors[each.value];
  });
  if (weight == open.stored.all().end()) throw Failure(no_stored_values());
  return locate_weight(open.source, open.stored, *weight);
}

OperatorDoc Service::answer(const protocol::DescribeOperator& request) {
  if (!request.node) return describe_operator(request.op);
  const std::vector<NodeId>& nodes = model().walk.nodes;
  return describe_node(model().source, static_cast<std::size_t>(
                                           std::ranges::find(nodes, request.node) - nodes.begin()));
}

}  // namespace layerheat::onnx_import
