#include "core/sources/decoders/server_plan.h"
#include <cmath>

namespace layerheat::decoders {

void ServerPlan::add(NodeId node, const ServerKernel& kernel) {
  if (node) {
    places_.resize(static_cast<std::size_t>(node.value) + 1);
    places_[node] = launches_.size();
  }
  launches_.push_back({kernel, node ? std::vector{node} : std::vector<NodeId>()});
}

void ServerPlan::drop(NodeId node) { launch_of(node).is_dropped = true; }

void ServerPlan::fuse(NodeId node, NodeId other) {
  Launch& gone = launch_of(node);
  Launch& kept = launch_of(other);
  if (&gone == &kept) return;
  const ServerKernel& part = gone.kernel;
  ServerKernel& whole = kept.kernel;
  if (part.type == whole.type && part.type != ServerKernel::Type::pointwise) {
    const auto before = static_cast<double>(whole.outputs + whole.kv_outputs);
    const auto added = static_cast<double>(part.outputs);
    whole.bytes = std::min(whole.bytes, part.bytes) < 0
                      ? -1
                      : std::lerp(whole.bytes, part.bytes, added / std::max(before + added, 1.0));
    (part.parts == whole.parts ? whole.outputs : whole.kv_outputs) += part.outputs;
    if (part.parts != whole.parts) whole.kv_parts = part.parts;
  }
  for (const NodeId id : gone.nodes) places_[id] = places_[other];
  kept.nodes.append_range(std::exchange(gone.nodes, {}));
  gone.is_dropped = true;
}

void ServerPlan::add_weight(Count bytes, std::int64_t parts) {
  std::int64_t& sum = served_.split_bytes[parts];
  sum = (bytes + sum).known() ? bytes.value() + sum : sum;
}

Served ServerPlan::finish(const Graph& graph, std::int64_t batch, std::int64_t tokens) && {
  std::map<ServerKernel, std::int32_t> numbers;
  served_.launches.reserve(launches_.size());
  for (auto& [kernel, nodes, is_dropped] : launches_) {
    if (is_dropped) continue;
    // Such a kernel reads about as much as it writes.
    for (const NodeId id : nodes) {
      if (kernel.type != ServerKernel::Type::pointwise) break;
      kernel.bytes += 2 * static_cast<double>(graph.nodes[id].bytes_written.or_zero()) /
                      static_cast<double>(batch * (kernel.once_per_sequence ? 1 : tokens));
    }
    const auto [entry, is_new] = numbers.try_emplace(kernel, std::ssize(served_.kernels));
    if (is_new) served_.kernels.push_back(kernel);
    std::ranges::sort(nodes);
    served_.launches.push_back({entry->second, std::move(nodes)});
  }
  return std::move(served_);
}

Storage storage_of(const TensorType& type) {
  const std::int64_t bits = bits_of(type.dtype).or_zero();
  if (type.dtype == DType::float4_e2m1) return Storage::fp4;
  const Packing form = type.packed.form;
  if (form > Packing::fp8 || bits < 8) return Storage::packed;
  if (bits == 8) return is_float(type.dtype) ? Storage::fp8 : Storage::int8;
  return bits == 16 ? Storage::bits16 : Storage::bits32;
}

double bytes_of_one(const TensorType& type) {
  if (!type.bytes().known()) return -1;
  return static_cast<double>(type.bytes().value()) /
         static_cast<double>(std::max<std::int64_t>(type.span(0).value(), 1));
}

}  // namespace layerheat::decoders
