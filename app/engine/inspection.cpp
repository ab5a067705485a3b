#include "app/engine/inspection.h"

#include <algorithm>

#include "app/engine/session.h"

namespace layerheat {
namespace {

/// Finds an item of the shown graph in the graph that was read again. A run that has learned shapes
/// may have numbered them differently.
template <class ItemId, class Item>
Result<ItemId> found_again(const IdVector<ItemId, Item>& shown, ItemId id,
                           const IdVector<ItemId, Item>& again) {
  if (again.holds(id) && again[id].name == shown[id].name) return id;
  const auto found = std::ranges::find(again, shown[id].name, &Item::name);
  if (found != again.end()) return ItemId(found - again.begin());
  return std::unexpected(changed_since_opened());
}

}  // namespace

Inspection::Inspection(ModelRequest request, std::shared_ptr<const Analysis> shown)
    : request_{std::move(request.path), std::move(request.inputs)},
      shown_(std::move(shown)),
      stamp_(FileStamp::of(request_.path)) {
  if (shown_) request_.decoder = shown_->decoder;
}

Result<const Analysis*> Inspection::analysis() {
  if (shown_) return shown_.get();
  LH_TRY(open, session());
  shown_ = {std::shared_ptr<void>(), &open->analysis()};  // The session owns it.
  return shown_.get();
}

Inspection::~Inspection() = default;

Result<Session*> Inspection::session() {
  if (FileStamp::of(request_.path) != stamp_) return std::unexpected(changed_since_opened());
  const auto has_ended = [&] {
    return session_->reader() != nullptr && session_->reader()->ended();
  };
  if (session_ && (shown_.get() == &session_->analysis() || !has_ended())) return session_.get();
  auto opened = std::make_unique<Session>(request_, std::nullopt, Job{stop_.get_token()});
  LH_CHECK(opened->open());
  session_ = std::move(opened);
  return session_.get();
}

Result<WeightReader> Inspection::weight(TensorId tensor, std::size_t part) {
  if (!shown_->origin.has_model())
    return error(Fault::usage,
                 say("A trace or a saved result does not contain the values of weights."),
                 say("Open the model's own file."));
  const std::scoped_lock lock(mutex_);
  LH_TRY(open, session());
  LH_TRY(own, found_again(shown_->graph.tensors, tensor, open->analysis().graph.tensors));
  LH_TRY(located, open->locate_weight(own, part));
  if (located.name.empty()) located.name = shown_->graph.tensors[tensor].name;
  return WeightReader::open(std::move(located));
}

Result<OperatorDoc> Inspection::documentation(NodeId node) {
  const Graph& graph = shown_->graph;
  const std::string& op = graph.nodes[node].op;
  if (graph.framework == Framework::tensorrt)
    return OperatorDoc{op, say("TensorRT's layers have no schema.")};
  const std::scoped_lock lock(mutex_);
  if (graph.framework == Framework::onnx && shown_->origin.can_run()) {
    LH_TRY(open, session());
    LH_TRY(own, found_again(graph.nodes, node, open->analysis().graph.nodes));
    return open->reader()->ask(protocol::DescribeOperator{op, own});
  }
  if (!schemas_ || schemas_->ended())
    schemas_ = std::make_unique<Worker>(graph.framework == Framework::onnx ? "onnx" : "torch",
                                        Job{stop_.get_token()});
  return schemas_->ask(protocol::DescribeOperator{op});
}

}  // namespace layerheat
