#include "core/model/costs/memory.h"

#include <algorithm>
#include <array>
#include <set>

#include "core/model/costs/liveness.h"

namespace layerheat {
namespace {

/// Sums the stored tensors. One that the call replaces is left out: it is freed during the call, so
/// the schedule counts it.
Sum weight_bytes(const Graph& graph, const IdVector<TensorId, char>& released,
                 const TensorBytes& bytes_of) {
  // A sharded model's graph has the whole weights, so one GPU's share is unknown.
  if (graph.residents.sharded || graph.unlinked) return {0, false};
  Sum bytes = graph.residents.other_bytes;
  bytes.exact &= !graph.lacks_weights;
  for (const TensorId id : graph.tensors.ids()) {
    const Tensor& tensor = graph.tensors[id];
    if (!tensor.stored() || tensor.role == Role::cache || released[id] != 0) continue;
    // A constant of unknown size is a string or a setting.
    bytes += tensor.role == Role::constant ? Count(bytes_of(id).or_zero()) : bytes_of(id);
    bytes.exact &= tensor.type.packed.exact;
  }
  return bytes;
}

/// Gradients and a grown cache pile up while activations and the old cache are freed, so the peak
/// of their sum is less than the sum of their peaks.
void follow_residents(const Graph& graph, const TensorBytes& bytes_of, MemoryUse& use) {
  const IdVector<NodeId, Sum> held = held_bytes(graph, bytes_of);
  if (held.empty()) return;
  const NodeId peak(std::ranges::max_element(held, {}, &Sum::value) - held.begin());
  for (const TensorId id : graph.residents.gradients) {
    if (graph.tensors[graph.viewed_tensor(id)].producer <= peak) use.gradients += bytes_of(id);
  }
  use.gradients.value = std::min(use.gradients.value, held[peak].value);
  for (const TensorId id : graph.residents.released) use.cache += bytes_of(id);
  use.cache.value = std::min(use.cache.value, held[peak].value - use.gradients.value);
  use.activations = {held[peak].value - use.gradients.value - use.cache.value,
                     use.activations.exact && std::ranges::all_of(held, &Sum::exact)};
}

}  // namespace

Sum& MemoryUse::of(Holding kind) {
  return *std::array{&earlier, &weights, &optimizer, &gradients, &activations, &temporary}.at(
      static_cast<std::size_t>(kind));
}

Sum MemoryUse::total() const {
  Sum all = weights;
  for (const Sum& part : {cache, activations, gradients, optimizer, temporary, earlier})
    all += part;
  return all;
}

MemoryUse memory_use(const Graph& graph, Sum peak_activations, const TensorBytes& bytes_of) {
  const Residents& residents = graph.residents;
  IdVector<TensorId, char> released(graph.tensors.size());
  for (const TensorId id : residents.released) released[id] = 1;
  MemoryUse use{.weights = weight_bytes(graph, released, bytes_of),
                .activations = peak_activations};
  const bool copies =
      graph.live_bytes.empty() && !graph.unlinked &&
      std::ranges::any_of(graph.nodes, [](const Node& node) { return node.operation.copies; });
  if (copies || !residents.gradients.empty() || !residents.kept.empty() ||
      !residents.released.empty())
    follow_residents(graph, bytes_of, use);
  use.gradients.exact &= gradient_bytes(graph, bytes_of).exact;
  return use;
}

Sum input_bytes(const Graph& graph, const TensorBytes& bytes_of) {
  const std::set released(graph.residents.released.begin(), graph.residents.released.end());
  Sum bytes;
  for (const ModelInput& input : graph.inputs) {
    if (input.tensor && !released.contains(input.tensor)) bytes += bytes_of(input.tensor);
  }
  return bytes;
}

Sum gradient_bytes(const Graph& graph, const TensorBytes& bytes_of) {
  Sum bytes;
  for (const TensorId id : graph.residents.gradients) bytes += bytes_of(id);
  // Traces do not say which tensors are gradients, and neither do some older saved files.
  bytes.exact &= !graph.residents.gradients.empty() ||
                 std::ranges::none_of(graph.nodes,
                                      [](const Node& node) { return node.pass == Pass::backward; });
  return bytes;
}

}  // namespace layerheat
