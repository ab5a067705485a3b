#include "core/predict/gpus.h"

#include <algorithm>
#include <ranges>

#include "core/base/text.h"

namespace layerheat::predict {

std::span<const GpuSpec> known_gpus() {
  constexpr std::int64_t mebibyte = 1 << 20;
  // The memory is what nvidia-smi gives as the total.
  static const std::vector<GpuSpec> gpus{{"t4", "T4", 15'360 * mebibyte},
                                         {"v100", "V100 SXM 32 GB", 32'768 * mebibyte},
                                         {"a100", "A100 SXM 80 GB", 81'920 * mebibyte},
                                         {"l4", "L4", 23'034 * mebibyte},
                                         {"l40s", "L40S", 46'068 * mebibyte},
                                         {"h100", "H100 SXM 80 GB", 81'559 * mebibyte},
                                         {"h200", "H200 SXM", 143'771 * mebibyte},
                                         {"b200", "B200", 183'359 * mebibyte},
                                         {"rtx3090", "RTX 3090", 24'576 * mebibyte},
                                         {"rtx4090", "RTX 4090", 24'564 * mebibyte},
                                         {"rtx5090", "RTX 5090", 32'607 * mebibyte}};
  return gpus;
}

Result<GpuSpec> gpu_called(std::string_view name) {
  const auto found =
      std::ranges::find(known_gpus(), replace_all(lower(name), " ", ""), &GpuSpec::key);
  if (found != known_gpus().end()) return *found;
  return error(
      Fault::usage, say("There is no GPU '{}'.", printable(name)),
      say("Choose one of: {}.",
          join({std::from_range, known_gpus() | std::views::transform(&GpuSpec::key)}, ", ")));
}

}  // namespace layerheat::predict
