#include "core/predict/changes.h"

#include <algorithm>

#include "core/predict/fitted.h"
#include "core/predict/fusions.h"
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

double fused_attention_us(const Analysis& analysis, const AttentionSite& site, DType dtype,
                          const GpuSpec& gpu) {
  const Result<Recording> times =
      forecast(as_one_node(analysis, site, dtype), gpu, Precision::as_saved);
  return times ? times->timed.at(0).time.at(0) *
                     std::max(real(analysis.graph.nodes[site.softmax].calls), 1.0)
               : std::numeric_limits<double>::infinity();
}

double aligned_us(std::span<const Term> terms, const GpuSpec& gpu) {
  const Efficiencies aligned =
      Fitted::of(gpu).kernels[1].at(std::to_underlying(KernelKind::product));
  double time_us = 0;
  for (Term term : terms) {
    if (term.kind == KernelKind::strided_copy && term.kernels == 0) continue;  // Its narrow loads.
    if (term.kind == KernelKind::unaligned_product)
      term = {KernelKind::product, term.compute_us, term.memory_us,   aligned.compute,
              aligned.memory,      term.kernels,    aligned.kernel_us};
    time_us += term.time_us();
  }
  return time_us;
}

}  // namespace layerheat::predict
