// Convolutions, matrix products and attention: which kernel runs, and how well the shapes fill its
// tiles.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/model/costs/rules.h"
#include "core/model/graph/names.h"
#include "core/predict/kernels.h"
#include "core/timing/gpus/catalogue.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::predict {
namespace {

constexpr double tile_side = 64;
constexpr double tile_depth = 32;

double padded(double size, double step) { return std::ceil(size / step) * step; }

double factor(const CostStep& step, std::size_t index) {
  return std::max(index < step.factors.size() ? real(step.factors[index]) : 1, 1.0);
}

/// Sets the operations of `products` matrix products, each rows × depth by depth × columns, padded
/// to whole tiles.
void fill_tiles(Kernel& kernel, double products, double rows, double columns, double depth) {
  const double area = products * padded(rows, tile_side) * padded(columns, tile_side);
  kernel.operations = 2 * area * padded(depth, tile_depth);
}

/// Whether the traced GPU has TF32. If it does not, float32 in the trace was not the user's choice.
bool could_use_tf32(const Environment& traced) {
  if (!traced.on_gpu()) return false;
  const auto limits = published_limits(traced.device_name, {Arithmetic::float32, Arithmetic::tf32});
  return !limits || limits->peaks.contains(Arithmetic::tf32);
}

}  // namespace

Arithmetic KernelFinder::arithmetic_of(NodeId id) const {
  const Node& node = graph_.nodes[id];
  // A trace's tensors do not show that it ran under autocast, or in TF32.
  if (trace_ != nullptr && precision_ == Precision::as_saved && trace_->nodes[id].arithmetic) {
    const Arithmetic seen = *trace_->nodes[id].arithmetic;
    if (seen == Arithmetic::tf32 && !has_tf32_) return Arithmetic::float32;
    if (seen != Arithmetic::float32 || could_use_tf32(trace_->environment())) return seen;
  }
  if (names_integer_kernel(node.op)) return Arithmetic::int8;
  if (const DType first = type_of(node.inputs, 0).dtype; bits_of(first) == 8)
    return is_float(first) ? Arithmetic::float8 : Arithmetic::int8;
  switch (states_.compute_type(node)) {
    case DType::float64: return Arithmetic::float64;
    case DType::float16: return Arithmetic::float16;
    case DType::bfloat16: return Arithmetic::bfloat16;
    default: break;
  }
  const bool by_cudnn = node.kind() == Kind::convolution || node.kind() == Kind::recurrent;
  const bool allowed = precision_ == Precision::tf32 || (precision_ != Precision::fp32 && by_cudnn);
  return has_tf32_ && allowed ? Arithmetic::tf32 : Arithmetic::float32;
}

void KernelFinder::shape_convolution(const Node& node, const CostStep& step, Kernel& kernel) const {
  constexpr double few_channels = 16;
  constexpr double small_window = 9;
  const double channels = factor(step, 1);
  const double window = factor(step, 2);
  // A backward call has its arguments in another order, so the weight is found by its shape.
  const auto weight =
      std::ranges::find_if(node.inputs | std::views::reverse, [&](TensorId id) {
        const TensorType& type = graph_.tensors[id].type;
        return type.rank() > 2 && real(type.size(1)) == channels && real(type.span(2)) == window;
      }).base();
  const auto place = static_cast<std::size_t>(weight - node.inputs.begin());
  const double filters = std::max(
      real(place > 1 ? type_of(node.inputs, place - 1).size(0) : type_of(node.outputs, 0).size(1)),
      1.0);
  const bool reads_weight_last = place == 3 && node.op.contains("backward");
  const double all_channels = real(type_of(node.inputs, reads_weight_last ? 1 : 0).size(1));
  const double groups =
      step.rule == Rule::convolution ? std::max(std::floor(all_channels / channels), 1.0) : 1;
  if (channels == 1 && groups > 1) {
    kernel.kind = window > small_window ? KernelKind::wide_depthwise_convolution
                                        : KernelKind::depthwise_convolution;
    if (is_channels_last(node)) kernel.kind = KernelKind::channels_last_depthwise;
    kernel.arithmetic = Arithmetic::float32;
    return;
  }
  const bool strided =
      std::ranges::any_of(node.operation.geometry.stride, [](double each) { return each != 1; });
  kernel.kind =
      window == 1 && !strided ? KernelKind::pointwise_convolution : KernelKind::convolution;
  if (channels < few_channels && window > 1) kernel.kind = KernelKind::first_convolution;
  if (groups > 1) kernel.kind = KernelKind::grouped_convolution;
  // cuDNN has no kernel for few channels in bfloat16, so each position of the window takes a tile.
  const double least_channels = kernel.arithmetic == Arithmetic::bfloat16 ? tile_depth : 8;
  const double depth = window * padded(channels, kernel.half ? least_channels : 1);
  if (groups > 1) {
    // Narrow groups share a tile.
    kernel.operations *= padded(channels, tile_depth) / channels;
    return;
  }
  fill_tiles(kernel, 1, factor(step, 0) / filters, filters, depth);
  kernel.operations *= real(step.times);
  constexpr double winograd_saving = 2.25;
  if (kernel.kind == KernelKind::convolution && kernel.arithmetic == Arithmetic::float32 &&
      window == small_window && !strided)
    kernel.saving = winograd_saving;
  kernel.operations /= kernel.saving;
}

void KernelFinder::shape_product(const Node& node, const CostStep& step, Kernel& kernel) const {
  constexpr double thin = 32;
  const TensorType& output = type_of(node.outputs, 0);
  const double outputs = factor(step, 0);
  const double depth = factor(step, 1);
  const double columns = std::clamp(real(output.size(-1)), 1.0, outputs);
  double rows = outputs / columns;
  const bool batched = output.rank() > 2 && node.inputs.size() > 1 &&
                       node.kind() == Kind::product &&
                       type_of(node.inputs, node.op.contains("baddbmm") ? 2 : 1).rank() > 2;
  if (batched) rows = std::max(real(output.size(-2)), 1.0);
  if (node.op.contains("grouped_mm"))
    rows = std::max(rows / std::max(real(type_of(node.inputs, 1).size(0)), 1.0), 1.0);
  if (!batched && std::min(rows, columns) <= thin) {
    kernel.kind = KernelKind::thin_product;
    return;
  }
  const bool aligned = !kernel.half || (std::fmod(columns, 8) == 0 && std::fmod(depth, 8) == 0);
  kernel.kind = batched ? KernelKind::batched_product : KernelKind::product;
  if (!aligned) kernel.kind = KernelKind::unaligned_product;
  if (std::min(rows, columns) > 1) {
    fill_tiles(kernel, outputs / rows / columns, rows, columns, depth);
    kernel.operations *= real(step.times);
  }
}

/// A matrix whose rows are no multiple of 16 bytes is moved in smaller pieces, each with an address
/// of its own, as in a strided copy. That is work of the product's own kernel.
void KernelFinder::add_narrow_loads(const CostStep& step, const TensorType& output,
                                    std::vector<Kernel>& kernels) {
  const double depth = factor(step, 1);
  const double columns = std::max(real(output.size(-1)), 1.0);
  const double rows = factor(step, 0) / columns;
  const auto piece =
      static_cast<double>(std::gcd(std::gcd(std::llround(depth), std::llround(columns)), 8LL));
  const double elements = rows * (depth + columns) * real(step.times);
  // A copy both loads and stores each element.
  kernels.push_back({.kind = KernelKind::strided_copy,
                     .half = true,
                     .operations = operations_per_move / 2 * elements / piece,
                     .count = 0});
}

void KernelFinder::shape_attention(const Node& node, const CostStep& step, Kernel& kernel) const {
  constexpr double block = 64;
  const double keys = factor(step, 1);
  const double width = factor(step, 2);
  const TensorType& output = type_of(node.outputs, 0);
  // FlashAttention's own layout has the positions before the heads.
  const std::string op = normalized_operator(node.op);
  const bool heads_last = op.contains("flash_attn") || op.starts_with("_flash_") ||
                          op.starts_with("_efficient_") || op.contains("varlen") ||
                          namespace_of(node.op).contains("flash_attn");
  const double queries =
      std::clamp(real(output.size(heads_last ? -3 : -2)), 1.0, std::max(factor(step, 0), 1.0));
  const bool causal = node.operation.hints.causal;
  const bool has_mask =
      node.inputs.size() > 3 && type_of(node.inputs, 3).rank() > 1 && node.pass == Pass::forward;
  kernel.kind = has_mask ? KernelKind::masked_attention : KernelKind::attention;
  kernel.operations *= padded(width, tile_depth) / width;
  // A decoding kernel splits the keys into blocks, and does not pad the single query.
  if (queries == 1 && keys > 1) {
    kernel.kind = KernelKind::decoding_attention;
    return;
  }
  kernel.operations *= padded(keys, block) / keys * padded(queries, block) / queries;
  if (causal) kernel.operations *= std::min(0.5 + (block / keys), 1.0);
}

/// Adds the kernels that run around a convolution. cuDNN's tensor cores need channels last, which
/// takes layout changes, and the bias takes a kernel of its own.
void KernelFinder::add_convolution_helpers(const Node& node, const Kernel& kernel,
                                           std::vector<Kernel>& kernels) const {
  if (node.outputs.empty() || node.inputs.empty()) return;
  const bool own_kernel = kernel.kind == KernelKind::depthwise_convolution ||
                          kernel.kind == KernelKind::wide_depthwise_convolution;
  const TensorState& output = states_[node.outputs[0]];
  const double written = output.elements * kernel.count;
  if (!own_kernel && (kernel.half || kernel.arithmetic == Arithmetic::tf32) &&
      !is_channels_last(node) && kernel.kind != KernelKind::pointwise_convolution) {
    const double moved = kernel.bytes - kernel.weight_bytes;
    kernels.push_back({.kind = KernelKind::layout_change,
                       .half = true,
                       .operations = operations_per_move * moved / bytes_each(output.dtype),
                       .bytes = 2 * moved,
                       .count = 2 * kernel.count,
                       .launches = 0});
  }
  if (!own_kernel && std::ranges::contains(node.operation.steps, Rule::bias, &CostStep::rule))
    kernels.push_back({.kind = KernelKind::strided_elementwise,
                       .half = bytes_each(output.dtype) <= 2,
                       .operations = operations_per_move * written,
                       .bytes = 2 * output.bytes * kernel.count,
                       .count = kernel.count,
                       .launches = 0});
}

bool KernelFinder::is_channels_last(const Node& node) const {
  return node.operation.hints.channels_last ||
         (!node.inputs.empty() && states_[node.inputs[0]].layout.inner == 1);
}

/// PyTorch fuses attention for tensors of four axes only. For others it writes out the scores, in
/// float32, and goes over them three more times.
void KernelFinder::add_unfused_attention(const Node& node, const Kernel& whole,
                                         std::vector<Kernel>& kernels) const {
  constexpr double float_bytes = 4;
  const double queries = std::max(real(type_of(node.outputs, 0).size(-2)), 1.0);
  const double operands = whole.bytes * (whole.half ? 2 : 1);
  kernels.push_back(
      {.kind = KernelKind::strided_copy, .bytes = 2 * operands, .count = 4 * whole.count});
  for (const CostStep& step : node.operation.steps) {
    if (!rules::is_dense(step.rule)) continue;
    const double scores = factor(step, 0) * factor(step, 1) * real(step.times);
    const bool first = step.rule == Rule::attention_scores;
    Kernel product{.kind = KernelKind::batched_product,
                   .bytes = (operands / 2) + (float_bytes * scores),
                   .count = whole.count};
    fill_tiles(product, factor(step, 0) / queries * real(step.times), queries,
               factor(step, first ? 1 : 2), factor(step, first ? 2 : 1));
    kernels.push_back(product);
    const double passes = first ? 1 : 2;
    kernels.push_back(
        {.kind = first ? softmax_kind(factor(step, 1)) : KernelKind::strided_elementwise,
         .operations = operations_per_move * passes * scores,
         .bytes = 2 * float_bytes * passes * scores,
         .count = passes * whole.count});
  }
}

void KernelFinder::add_dense(NodeId id, const Kernel& whole, std::vector<Kernel>& kernels) const {
  const Node& node = graph_.nodes[id];
  if (node.op == "aten::scaled_dot_product_attention" && type_of(node.inputs, 1).rank() != 4) {
    add_unfused_attention(node, whole, kernels);
    return;
  }
  const auto macs = static_cast<double>(counts_.nodes[id].macs.value);
  for (const CostStep& step : node.operation.steps) {
    if (!rules::is_dense(step.rule)) continue;
    const double share = real(rules::amount(step)) / macs;
    Kernel kernel{KernelKind::product, arithmetic_of(id),   whole.half,
                  2 * share * macs,    share * whole.bytes, share * whole.weight_bytes,
                  real(step.times)};
    kernel.half = kernel.arithmetic > Arithmetic::tf32;
    kernel.count *= node.operation.hints.kernels;
    if (step.rule <= Rule::transposed_convolution) shape_convolution(node, step, kernel);
    if (step.rule == Rule::product) shape_product(node, step, kernel);
    if (step.rule == Rule::recurrent) {
      // Each position waits for the one before it.
      const bool batch_first = node.operation.hints.batch_first;
      const double positions =
          std::max(real(type_of(node.inputs, 0).size(batch_first ? 1 : 0)), 1.0);
      kernel.count *= positions;
      // Each position reads the hidden state's weights again, which are taken to be half of all
      // weights.
      kernel.bytes += (positions - 1) * kernel.weight_bytes / 2;
      // cuDNN loops over the sequence itself, which is cheaper for the host.
      kernel.launches = 0.2;
    }
    if (step.rule == Rule::attention_scores || step.rule == Rule::attention_values)
      shape_attention(node, step, kernel);
    if (step.rule == Rule::attention_values && !kernels.empty() &&
        kernels.back().kind == kernel.kind) {
      // One kernel makes both products.
      kernels.back().operations += kernel.operations;
      kernels.back().bytes += kernel.bytes;
      kernels.back().weight_bytes += kernel.weight_bytes;
    } else {
      kernels.push_back(kernel);
    }
    if (kernel.kind == KernelKind::unaligned_product)
      add_narrow_loads(step, type_of(node.outputs, 0), kernels);
    if (step.rule <= Rule::transposed_convolution) add_convolution_helpers(node, kernel, kernels);
  }
}

}  // namespace layerheat::predict
