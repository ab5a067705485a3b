#include "core/predict/changes.h"

#include <algorithm>

#include "core/model/costs/rules.h"
#include "core/model/graph/builder.h"
#include "core/predict/fitted.h"
#include "core/timing/gpus/catalogue.h"

namespace layerheat::predict {

std::optional<GpuSpec> gpu_of(const Recording& recording) {
  if (const Predicted* own = recording.predicted();
      own != nullptr && !own->gpu_description.empty()) {
    const Result<GpuSpec> described = parse_gpu(own->gpu_description);
    return described ? std::optional(*described) : std::nullopt;
  }
  const Card* card = card_of_driver(recording.environment.device_name);
  if (card == nullptr || !recording.environment.on_gpu()) return std::nullopt;
  return *std::ranges::find(known_gpus(), card->key, &GpuSpec::key);
}

Result<Recording> forecast_channels_last(const Analysis& analysis, const GpuSpec& gpu,
                                         Precision precision) {
  Analysis changed = analysis;
  for (Node& node : changed.graph.nodes)
    node.operation.hints.channels_last |= node.kind() == Kind::convolution;
  return forecast(changed, gpu, precision);
}

double fused_attention_us(const AttentionSizes& sizes, const GpuSpec& gpu) {
  const auto type = [&](std::int64_t rows, std::int64_t width) {
    return TensorType{sizes.dtype, Shape{1, sizes.heads, rows, width}};
  };
  std::vector types{type(sizes.queries, sizes.key_width), type(sizes.keys, sizes.key_width),
                    type(sizes.keys, sizes.value_width)};
  if (sizes.masked) types.push_back({sizes.dtype, Shape{sizes.queries, sizes.keys}});
  GraphBuilder builder;
  std::vector<Operand> inputs;
  inputs.reserve(types.size());
  for (const TensorType& each : types) inputs.push_back({builder.add_input({.type = each}), each});
  const NodeId node = builder.add_node("", "aten::scaled_dot_product_attention", root_group);
  const std::array outputs{type(sizes.queries, sizes.value_width)};
  const std::array results{Operand{builder.output(node, 0, outputs[0]), outputs[0]}};
  builder.record(node,
                 rules::attention({Count(sizes.heads) * sizes.queries, sizes.keys, sizes.key_width,
                                   sizes.value_width, sizes.masked}),
                 inputs, outputs);
  builder.end(results);
  Analysis fused{.graph = std::move(builder.graph())};
  fused.counts = count(fused.graph);
  const Result<Recording> times = forecast(fused, gpu, Precision::as_saved);
  return times ? times->timed.at(0).time.at(0) : std::numeric_limits<double>::infinity();
}

double aligned_us(std::span<const Term> terms, const GpuSpec& gpu) {
  const Efficiencies aligned =
      Fitted::of(gpu).kernels[1].at(std::to_underlying(KernelKind::product));
  double time_us = 0;
  for (Term term : terms) {
    if (term.kind == KernelKind::unaligned_product)
      term = {KernelKind::product, term.compute_us, term.memory_us,   aligned.compute,
              aligned.memory,      term.kernels,    aligned.kernel_us};
    time_us += term.time_us();
  }
  return time_us;
}

}  // namespace layerheat::predict
