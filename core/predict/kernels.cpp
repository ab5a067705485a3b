#include "core/predict/kernels.h"

#include <algorithm>
#include <cmath>

#include "core/base/name_table.h"

namespace layerheat::predict {
namespace {

bool is_half(DType dtype) { return bytes_each(dtype) <= 2; }

Task copy_task(KernelKind pattern, const TensorState& input, DType to) {
  return {.pattern = pattern,
          .half = is_half(input.dtype) || is_half(to),
          .operations = operations_per_move * input.elements,
          .bytes = input.bytes + (input.elements * bytes_each(to)),
          .weight_bytes = input.is_weight ? input.bytes : 0};
}

KernelKind copy_pattern(const Layout& layout) {
  if (layout.inner != Layout::last) return KernelKind::transposing_copy;
  return KernelKind::strided_copy;
}

}  // namespace

const Task& main_task(std::span<const Task> tasks) {
  return *std::ranges::max_element(tasks | std::views::reverse, {}, [](const Task& task) {
    return task.pattern < KernelKind::batch_norm ? task.operations : -1;
  });
}

std::string_view attribute_of(const Node& node, std::string_view name) {
  const auto found = std::ranges::find(node.attributes, name, &Attribute::name);
  return found == node.attributes.end() ? std::string_view() : found->text;
}

const Timings* TaskFinder::own_timings(const Analysis& analysis) {
  const auto found = std::ranges::find_if(
      analysis.timings, [](const Timings& each) { return each.recording.imported(); });
  return analysis.graph.unlinked && found != analysis.timings.end() ? &*found : nullptr;
}

const TensorType& TaskFinder::type_of(const std::vector<TensorId>& tensors,
                                      std::size_t index) const {
  static const TensorType unknown;
  return index < tensors.size() ? graph_.tensors[tensors[index]].type : unknown;
}

bool TaskFinder::needs_contiguous(const Node& node, TensorId input) const {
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
    case Kind::reduction: return pattern_of(node) == KernelKind::softmax;
    default: return false;
  }
}

Task TaskFinder::prepare(NodeId id, std::vector<Task>& tasks) const {
  const Node& node = graph_.nodes[id];
  const DType forced = states_.autocast_type(node);
  // Softmax and sums widen as they read.
  const bool casts = forced != DType::unknown && node.kind() != Kind::reduction;
  Task own{.half = is_half(states_.working_type(node))};
  double as_saved = 0;
  double converted = 0;
  double weights = 0;
  for (const TensorId input : node.inputs) {
    TensorState state = states_[input];
    const TensorType& type = graph_.tensors[input].type;
    if (casts && is_float(state.dtype) && bytes_each(state.dtype) >= 2 && state.dtype != forced &&
        type.rank() > 0) {
      tasks.push_back(copy_task(KernelKind::cast, state, forced));
      state = {forced, state.layout, state.elements, state.elements * bytes_each(forced),
               state.is_weight};
      state.layout.has_gaps = false;
    }
    if (needs_contiguous(node, input) && !state.layout.contiguous())
      tasks.push_back(copy_task(copy_pattern(state.layout), state, state.dtype));
    as_saved += real(type.bytes());
    converted += state.bytes;
    weights += state.is_weight ? state.bytes : 0;
  }
  // The counts know of loops, and of tables that are read in part.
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
  own.kernels = calls;
  for (Task& task : tasks) {
    for (double* figure : {&task.operations, &task.bytes, &task.weight_bytes, &task.kernels})
      *figure *= calls;
  }
  return own;
}

KernelKind TaskFinder::elementwise_pattern(const Node& node) const {
  if (node.outputs.empty()) return KernelKind::elementwise;
  const TensorState& output = states_[node.outputs[0]];
  KernelKind pattern = KernelKind::elementwise;
  for (const TensorId id : node.inputs) {
    const TensorState& input = states_[id];
    if (input.elements <= 1) continue;
    const bool whole = input.elements == output.elements;
    if (whole && input.layout.inner != output.layout.inner) return KernelKind::transposing_copy;
    if (!whole || input.dtype != output.dtype || input.layout.has_gaps ||
        input.layout.permuted != output.layout.permuted)
      pattern = KernelKind::strided_elementwise;
  }
  return pattern;
}

KernelKind TaskFinder::pattern_of(const Node& node) const {
  const std::string op = plain_operator(node);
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
      return rule == Rule::softmax ? KernelKind::softmax : KernelKind::reduction;
    case Kind::elementwise: return elementwise_pattern(node);
    case Kind::resample: return KernelKind::resampling;
    case Kind::embedding: return KernelKind::gather;
    case Kind::transform:
    case Kind::selection: return KernelKind::reduction;
    default: break;
  }
  if (node.inputs.empty()) return KernelKind::elementwise;
  if (one_of(op, "cat concat stack")) return KernelKind::concatenation;
  if (one_of(op, "to to_copy type_as cast")) return KernelKind::cast;
  if (op.contains("gather") || op.contains("index") || op.contains("scatter") || op == "roll")
    return KernelKind::gather;
  return copy_pattern(states_[node.inputs[0]].layout);
}

Task TaskFinder::plain_task(NodeId id, Task task) const {
  // A row has a block of threads to itself, however short it is.
  constexpr double shortest_norm_row = 512;
  constexpr double shortest_reduced_row = 256;
  const Node& node = graph_.nodes[id];
  task.pattern = pattern_of(node);
  task.operations += static_cast<double>(counts_.nodes[id].flops.value);
  const TensorType& input = type_of(node.inputs, 0);
  if (task.pattern == KernelKind::layer_norm)
    task.operations *= std::max(shortest_norm_row / std::max(real(input.size(-1)), 1.0), 1.0);
  if (task.pattern == KernelKind::reduction)
    task.operations += shortest_reduced_row * real(node.elements_written);
  // For channels first, PyTorch has a thread for each pixel, which goes through all planes.
  constexpr double threads_per_block = 256;
  if (task.pattern == KernelKind::resampling && !node.operation.steps.empty() &&
      !is_channels_last(node) && node.op.contains("linear"))
    task.blocks = real(type_of(node.outputs, 0).span(2)) / threads_per_block;
  // Each of several kernels that the node stands for goes over its tensors once.
  if (const auto parts = parse_integer(attribute_of(node, kernels_attribute)); parts > 1) {
    const auto times = static_cast<double>(*parts);
    task.pattern = KernelKind::strided_elementwise;
    task.operations = operations_per_move * real(node.elements_written) * times;
    task.bytes *= times;
    task.kernels *= times;
  }
  return task;
}

bool TaskFinder::find(NodeId id, std::vector<Task>& tasks) const {
  const Node& node = graph_.nodes[id];
  const Costs& costs = counts_.nodes[id];
  tasks.clear();
  const bool copies = node.kind() == Kind::view && node.operation.copies && node.op.contains("::");
  if (node.calls == 0 || (!writes_memory(node.kind()) && !copies)) return true;
  const bool traffic_known = (node.bytes_read.known() && node.bytes_written.known()) ||
                             joins_untyped_tensors(graph_, node);
  if (!costs.flops.exact || !traffic_known || !node.calls.known() ||
      (copies && !type_of(node.outputs, 0).bytes().known()))
    return false;
  if (node.op.contains("::empty") || node.op.contains("::new_empty")) return true;
  const Task own = prepare(id, tasks);
  if (costs.macs.value > 0) {
    add_dense(id, own, tasks);
  } else {
    tasks.push_back(plain_task(id, own));
  }
  return true;
}

}  // namespace layerheat::predict
