#include "core/predict/tensor_states.h"

#include <algorithm>

#include "core/base/name_table.h"
#include "core/model/graph/names.h"

namespace layerheat::predict {
namespace {

bool is_wide_float(DType dtype) {
  return dtype == DType::float32 || dtype == DType::float16 || dtype == DType::bfloat16;
}

/// Returns the position of `input`'s `inner` axis after a reshape that copies nothing.
int inner_after_reshape(const TensorType& input, int inner, const TensorType& output) {
  const std::int64_t through = input.span(0, inner + 1).value();
  for (int axis = 0; axis + 1 < output.rank(); ++axis) {
    if (output.span(0, axis + 1).value() >= through) return axis;
  }
  return Layout::last;
}

}  // namespace

bool joins_tensors(const Node& node) {
  const OperatorFamily family = family_of(node.op);
  return family == OperatorFamily::concatenation || family == OperatorFamily::stack;
}

bool joins_untyped_tensors(const Graph& graph, const Node& node) {
  const auto lacks_only_type = [&](TensorId id) {
    const TensorType& type = graph.tensors[id].type;
    return type.dtype == DType::unknown && type.elements().known();
  };
  return graph.unlinked && node.kind() == Kind::movement && !node.outputs.empty() &&
         std::ranges::all_of(node.inputs, lacks_only_type) &&
         std::ranges::all_of(node.outputs, lacks_only_type) && joins_tensors(node);
}

bool guesses_autocast(const Graph& graph, Precision precision) {
  return graph.unlinked && precision == Precision::amp &&
         std::ranges::none_of(graph.tensors, [](const Tensor& each) {
           return each.type.dtype == DType::float16 || each.type.dtype == DType::bfloat16;
         });
}

double bytes_each(DType dtype) {
  return bits_of(dtype).known() ? static_cast<double>(bits_of(dtype).value()) / 8 : 4;
}

TensorStates::TensorStates(const Graph& graph, Precision precision)
    : graph_(graph), precision_(precision), states_(graph.tensors.size()) {
  const DType cast = dtype_of(precision);
  for (const TensorId id : graph.tensors.ids()) {
    const Tensor& tensor = graph.tensors[id];
    const bool converted = cast != DType::unknown && is_wide_float(tensor.type.dtype) &&
                           tensor.type.packed.form == Packing::none && tensor.role != Role::cache;
    states_[id].is_weight = tensor.stored();
    states_[id].elements = static_cast<double>(tensor.type.elements().or_zero());
    set(id, converted ? cast : tensor.type.dtype);
  }
  DType latest = DType::float32;
  const bool guesses = guesses_autocast(graph, precision);
  std::map<double, DType> latest_of_size;
  for (const Node& node : graph.nodes) {
    if (node.inputs.empty()) continue;
    if (guesses) take_latest_types(node, latest_of_size);
    if (joins_untyped_tensors(graph, node)) {
      for (const auto* ids : {&node.inputs, &node.outputs}) {
        for (const TensorId id : *ids) set(id, latest);
      }
    }
    if (is_wide_float(states_[node.inputs[0]].dtype)) latest = states_[node.inputs[0]].dtype;
    const TensorState& input = states_[node.inputs[0]];
    for (const TensorId id : node.outputs) {
      const TensorType& type = graph.tensors[id].type;
      states_[id].layout = layout_of(node, type);
      if (node.kind() == Kind::view && !node.operation.copies) {
        states_[id].is_weight = input.is_weight;
        states_[id].elements = std::min(states_[id].elements, input.elements);
      }
      const bool follows = precision == Precision::amp && type.dtype == DType::float32 &&
                           is_wide_float(compute_type(node));
      set(id, follows ? compute_type(node) : states_[id].dtype);
      if (guesses && is_wide_float(states_[id].dtype))
        latest_of_size[states_[id].elements] = states_[id].dtype;
    }
  }
}

void TensorStates::take_latest_types(const Node& node,
                                     const std::map<double, DType>& latest_of_size) {
  for (const TensorId id : node.inputs) {
    const std::string& argument = graph_.tensors[id].name;
    if (one_of(argument, "weight bias") || (node.op == "aten::addmm" && argument != "mat1"))
      continue;
    const auto found = latest_of_size.find(states_[id].elements);
    if (states_[id].dtype == DType::float32 && found != latest_of_size.end())
      set(id, found->second);
  }
}

void TensorStates::set(TensorId id, DType dtype) {
  const TensorType& type = graph_.tensors[id].type;
  states_[id].dtype = dtype;
  states_[id].bytes = type.packed.form != Packing::none
                          ? static_cast<double>(type.bytes().or_zero())
                          : states_[id].elements * bytes_each(dtype);
}

DType TensorStates::autocast_type(const Node& node) const {
  if (precision_ != Precision::amp || !writes_memory(node.kind())) return DType::unknown;
  if (node.kind() <= Kind::recurrent) return DType::float16;
  const bool needs_range = one_of(
      lower(normalized_operator(node.op)),
      "_softmax _log_softmax "
      "layer_norm layernormalization group_norm groupnormalization softmax log_softmax logsoftmax "
      "softplus pow exp expm1 log log2 log10 log1p rsqrt reciprocal sum reducesum prod cumsum "
      "cumprod "
      "norm linalg_vector_norm cosine_similarity cdist upsample_nearest2d upsample_bilinear2d "
      "upsample_bicubic2d");
  return needs_range ? DType::float32 : DType::unknown;
}

DType TensorStates::compute_type(const Node& node) const {
  if (const DType forced = autocast_type(node); forced != DType::unknown) return forced;
  // A norm's weights do not promote the type of its result, and neither does a scalar.
  const bool promotes = (node.kind() == Kind::elementwise || node.kind() == Kind::movement) &&
                        !node.operation.in_place && !node.op.ends_with("type_as");
  DType widest = DType::unknown;
  for (const TensorId id : node.inputs) {
    const DType dtype = states_[id].dtype;
    if (widest != DType::unknown && (!promotes || graph_.tensors[id].type.rank() == 0)) continue;
    if (is_float(dtype) && bits_of(dtype).value() > bits_of(widest).value()) widest = dtype;
  }
  return widest;
}

Layout TensorStates::layout_of_view(const Node& node, const TensorType& output) const {
  const TensorType& input = graph_.tensors[node.inputs[0]].type;
  Layout layout = states_[node.inputs[0]].layout;
  const std::vector<std::int64_t>& order = node.operation.geometry.permutation;
  if (!order.empty() && std::ssize(order) == input.rank()) {
    const int rank = input.rank();
    const int before = layout.inner == Layout::last ? rank - 1 : layout.inner;
    const auto place = static_cast<int>(
        std::ranges::find_if(
            order, [&](std::int64_t axis) { return axis == before || axis == before - rank; }) -
        order.begin());
    layout.permuted = place == before && !std::ranges::is_sorted(order) && !layout.permuted;
    layout.inner = place >= rank - 1 || output.span(place + 1) == 1 ? Layout::last : place;
    return layout;
  }
  if (output.elements() != input.elements()) {
    layout.has_gaps = true;
    if (output.rank() != input.rank()) layout.inner = Layout::last;
  } else if (layout.inner != Layout::last) {
    layout.inner = inner_after_reshape(input, layout.inner, output);
  }
  return layout;
}

Layout TensorStates::layout_of(const Node& node, const TensorType& output) const {
  // A reshape that copies in ONNX is a view in PyTorch, so only PyTorch's own copies count.
  const bool copies = node.operation.copies && graph_.framework == Framework::pytorch;
  if (node.kind() == Kind::view) return copies ? Layout() : layout_of_view(node, output);
  if (node.operation.hints.channels_last && output.rank() > 3) return {.inner = 1};
  const bool keeps_order = node.kind() == Kind::elementwise || node.kind() == Kind::pool ||
                           node.kind() == Kind::resample || node.kind() == Kind::convolution ||
                           node.op.contains("batch_norm") ||
                           one_of(lower(normalized_operator(node.op)), "cat pad to clone");
  if (!keeps_order) return {};
  for (const TensorId id : node.inputs) {
    const TensorType& type = graph_.tensors[id].type;
    if (type.rank() != output.rank() ||
        (node.kind() == Kind::elementwise && type.shape != output.shape))
      continue;
    const Layout& layout = states_[id].layout;
    // Image kernels preserve channels last. Any other layout becomes contiguous.
    if (node.kind() != Kind::elementwise)
      return {.inner = layout.inner == 1 && output.rank() > 3 ? 1 : Layout::last};
    return {layout.inner, layout.permuted};
  }
  return {};
}

}  // namespace layerheat::predict
