#include "core/predict/kernels.h"

#include <algorithm>
#include <cmath>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"

namespace layerheat::predict {
namespace {

bool is_half(DType dtype) { return bytes_each(dtype) <= 2; }

Kernel copy_kernel(KernelKind kind, const TensorState& input, DType to) {
  return {.kind = kind,
          .half = is_half(input.dtype) || is_half(to),
          .operations = operations_per_move * input.elements,
          .bytes = input.bytes + (input.elements * bytes_each(to)),
          .weight_bytes = input.is_weight ? input.bytes : 0};
}

KernelKind copy_kind(const Layout& layout) {
  if (layout.inner != Layout::last) return KernelKind::transposing_copy;
  return KernelKind::strided_copy;
}

}  // namespace

KernelKind softmax_kind(double row) {
  constexpr double longest_in_a_warp = 2048;
  return row > longest_in_a_warp ? KernelKind::long_softmax : KernelKind::softmax;
}

const Kernel& main_kernel(std::span<const Kernel> kernels) {
  return *std::ranges::max_element(kernels | std::views::reverse, {}, [](const Kernel& kernel) {
    return kernel.kind < KernelKind::batch_norm ? kernel.operations : -1;
  });
}

const Timings* KernelFinder::own_timings(const Analysis& analysis) {
  const auto found = std::ranges::find_if(
      analysis.timings, [](const Timings& each) { return each.recording.imported() != nullptr; });
  return analysis.graph.unlinked && found != analysis.timings.end() ? &*found : nullptr;
}

const TensorType& KernelFinder::type_of(const std::vector<TensorId>& tensors,
                                        std::size_t index) const {
  static const TensorType unknown;
  return index < tensors.size() ? graph_.tensors[tensors[index]].type : unknown;
}

bool KernelFinder::needs_contiguous(const Node& node, TensorId input) const {
  const TensorState& state = states_[input];
  const Layout& layout = state.layout;
  const int rank = graph_.tensors[input].type.rank();
  if (layout.contiguous() || state.is_weight) return false;
  switch (node.kind()) {
    case Kind::convolution: return layout.has_gaps || layout.permuted || layout.inner != 1;
    case Kind::product:
      // cuBLAS takes a transposed matrix, and one stride between the matrices of a batch.
      if (rank > 2 && type_of(node.inputs, 1).rank() == 2) return true;
      return rank > 3 && (layout.permuted || layout.has_gaps || layout.inner < rank - 2);
    case Kind::norm: return !node.op.contains("batch_norm") && !node.op.contains("BatchNorm");
    case Kind::reduction: return kind_of(node) != KernelKind::reduction;
    default: return false;
  }
}

Kernel KernelFinder::prepare(NodeId id, std::vector<Kernel>& kernels) const {
  const Node& node = graph_.nodes[id];
  const DType forced = states_.autocast_type(node);
  // Softmax and sums convert their input as they read it, and need no cast kernel.
  const bool casts = forced != DType::unknown && node.kind() != Kind::reduction;
  Kernel own{.half = is_half(states_.compute_type(node))};
  double as_saved = 0;
  double converted = 0;
  double weights = 0;
  for (const TensorId input : node.inputs) {
    TensorState state = states_[input];
    const TensorType& type = graph_.tensors[input].type;
    if (casts && is_float(state.dtype) && bytes_each(state.dtype) >= 2 && state.dtype != forced &&
        type.rank() > 0) {
      kernels.push_back(copy_kernel(KernelKind::cast, state, forced));
      state = {forced, state.layout, state.elements, state.elements * bytes_each(forced),
               state.is_weight};
      state.layout.has_gaps = false;
    }
    if (needs_contiguous(node, input) && !state.layout.contiguous())
      kernels.push_back(copy_kernel(copy_kind(state.layout), state, state.dtype));
    as_saved += real(type.bytes());
    converted += state.bytes;
    weights += state.is_weight ? state.bytes : 0;
  }
  // The node's `bytes_read` allows for loops, and for tables that are only partly read.
  const double calls = real(node.calls);
  const double read = node.kind() == Kind::view ? as_saved * calls : real(node.bytes_read);
  const double share = as_saved > 0 ? read / as_saved : calls;
  own.bytes = share * converted;
  own.weight_bytes = share * weights;
  const double written = node.kind() == Kind::view
                             ? real(type_of(node.outputs, 0).elements()) * calls
                             : real(node.elements_written);
  if (!node.outputs.empty()) own.bytes += written * bytes_each(states_[node.outputs[0]].dtype);
  own.operations = operations_per_move * written;
  own.count = calls;
  for (Kernel& kernel : kernels) kernel.repeat(calls);
  return own;
}

KernelKind KernelFinder::elementwise_kind(const Node& node) const {
  if (node.outputs.empty()) return KernelKind::elementwise;
  const TensorState& output = states_[node.outputs[0]];
  KernelKind kind = KernelKind::elementwise;
  for (const TensorId id : node.inputs) {
    const TensorState& input = states_[id];
    if (input.elements <= 1) continue;
    const bool whole = input.elements == output.elements;
    if (whole && input.layout.inner != output.layout.inner) return KernelKind::transposing_copy;
    if (!whole || input.dtype != output.dtype || input.layout.has_gaps ||
        input.layout.permuted != output.layout.permuted)
      kind = KernelKind::strided_elementwise;
  }
  return kind;
}

double norm_padding(double row) {
  constexpr double shortest_row = 512;
  return std::max(shortest_row / std::max(row, 1.0), 1.0);
}

KernelKind KernelFinder::kind_of(const Node& node) const {
  const std::string op = lower(normalized_operator(node.op));
  const std::optional<Rule> rule =
      node.operation.steps.empty() ? std::nullopt : std::optional(node.operation.steps[0].rule);
  switch (node.kind()) {
    case Kind::norm:
      if (rule == Rule::batch_norm) return KernelKind::batch_norm;
      return op.contains("layer") || rule == Rule::rms_norm ? KernelKind::layer_norm
                                                            : KernelKind::group_norm;
    case Kind::pool:
      if (type_of(node.outputs, 0).span(2) == 1) return KernelKind::reduction;
      return rule == Rule::max_pool ? KernelKind::max_pool : KernelKind::average_pool;
    case Kind::reduction:
      return rule == Rule::softmax ? softmax_kind(real(type_of(node.inputs, 0).size(-1)))
                                   : KernelKind::reduction;
    case Kind::elementwise: return elementwise_kind(node);
    case Kind::resample: return KernelKind::resampling;
    case Kind::embedding: return KernelKind::gather;
    case Kind::transform:
    case Kind::selection: return KernelKind::reduction;
    default: break;
  }
  if (node.inputs.empty()) return KernelKind::elementwise;
  if (joins_tensors(node)) return KernelKind::concatenation;
  if (family_of(node.op) == OperatorFamily::cast) return KernelKind::cast;
  if (op.contains("gather") || op.contains("index") || op.contains("scatter") || op == "roll")
    return KernelKind::gather;
  return copy_kind(states_[node.inputs[0]].layout);
}

Kernel KernelFinder::plain_kernel(NodeId id, Kernel kernel) const {
  // Each row takes a whole thread block, so a short row costs as much as one of this length.
  constexpr double shortest_reduced_row = 256;
  const Node& node = graph_.nodes[id];
  kernel.kind = kind_of(node);
  kernel.operations += static_cast<double>(counts_.nodes[id].flops.value);
  const TensorType& input = type_of(node.inputs, 0);
  if (kernel.kind == KernelKind::layer_norm)
    kernel.operations *= norm_padding(real(input.size(-1)));
  if (kernel.kind == KernelKind::reduction)
    kernel.operations += shortest_reduced_row * real(node.elements_written);
  // With channels first, PyTorch starts one thread per pixel, which loops over all channels.
  constexpr double threads_per_block = 256;
  if (kernel.kind == KernelKind::resampling && !node.operation.steps.empty() &&
      !is_channels_last(node) && node.op.contains("linear"))
    kernel.blocks = real(type_of(node.outputs, 0).span(2)) / threads_per_block;
  // If the node stands for several kernels, each of them reads and writes its tensors once.
  if (const double times = node.operation.hints.kernels; times > 1) {
    kernel.kind = KernelKind::strided_elementwise;
    kernel.operations = operations_per_move * real(node.elements_written) * times;
    kernel.bytes *= times;
    kernel.count *= times;
  }
  return kernel;
}

bool KernelFinder::find(NodeId id, std::vector<Kernel>& kernels) const {
  const Node& node = graph_.nodes[id];
  const Costs& costs = counts_.nodes[id];
  kernels.clear();
  const bool copies =
      node.kind() == Kind::view && node.operation.copies && graph_.framework == Framework::pytorch;
  if (node.calls == 0 || (!writes_memory(node.kind()) && !copies)) return true;
  const bool traffic_known = (node.bytes_read.known() && node.bytes_written.known()) ||
                             joins_untyped_tensors(graph_, node);
  if (!costs.flops.exact || !traffic_known || !node.calls.known() ||
      (copies && !type_of(node.outputs, 0).bytes().known()))
    return false;
  if (const std::string op = normalized_operator(node.op);
      op.starts_with("empty") || op.starts_with("new_empty"))
    return true;
  const Kernel own = prepare(id, kernels);
  if (costs.macs.value > 0) {
    add_dense(id, own, kernels);
  } else {
    kernels.push_back(plain_kernel(id, own));
  }
  return true;
}

}  // namespace layerheat::predict
