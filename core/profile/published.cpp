#include "core/profile/published.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/base/name_table.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

struct PublishedGpu {
  std::string_view words;  ///< All are in its name.
  double gigabytes_per_second;
  /// 10¹² operations per second, in the order of `Arithmetic`; 0 for a format that it lacks.
  std::array<double, 7> peaks;
};

/// Dense figures at the boost clock, from NVIDIA's and AMD's data sheets and architecture papers.
/// The 16-bit ones of GeForce cards are with 16-bit sums, their highest. The first row that fits
/// counts.
constexpr std::array<PublishedGpu, 27> published_gpus{{
    {"v100 pcie", 900, {7, 14, 0, 112, 0, 56, 0}},
    {"v100", 900, {7.8, 15.7, 0, 125, 0, 62.8, 0}},
    {"t4", 320, {0.25, 8.1, 0, 65, 0, 130, 0}},
    {"titan rtx", 672, {0.51, 16.3, 0, 130.5, 0, 261, 0}},
    {"a100 80gb pcie", 1935, {19.5, 19.5, 156, 312, 312, 624, 0}},
    {"a100 80gb", 2039, {19.5, 19.5, 156, 312, 312, 624, 0}},
    {"a100 40gb", 1555, {19.5, 19.5, 156, 312, 312, 624, 0}},
    {"a100 pg509 200", 1555, {19.5, 19.5, 156, 312, 312, 624, 0}},
    {"a10", 600, {0.98, 31.2, 62.5, 125, 125, 250, 0}},
    {"a40", 696, {0.58, 37.4, 74.8, 149.7, 149.7, 299.3, 0}},
    {"rtx a6000", 768, {0.6, 38.7, 77.4, 154.8, 154.8, 309.7, 0}},
    {"rtx 3090", 936, {0.56, 35.6, 35.6, 142, 71, 284, 0}},
    {"rtx 4090", 1008, {1.29, 82.6, 82.6, 330.3, 165.2, 660.6, 660.6}},
    {"rtx 5090", 1792, {1.64, 104.8, 104.8, 419, 209.5, 838, 838}},
    {"l4", 300, {0.47, 30.3, 60, 121, 121, 242.5, 242.5}},
    {"l40s", 864, {1.43, 91.6, 183, 362, 362, 733, 733}},
    {"h100 pcie", 2000, {51, 51, 378, 756, 756, 1513, 1513}},
    {"h100 nvl", 3900, {60, 60, 417.5, 835.5, 835.5, 1670.5, 1670.5}},
    {"h100 hbm3", 3350, {67, 67, 494.5, 989.5, 989.5, 1979, 1979}},
    {"h200 nvl", 4800, {60, 60, 417.5, 835.5, 835.5, 1670.5, 1670.5}},
    {"h200", 4800, {67, 67, 494.5, 989.5, 989.5, 1979, 1979}},
    {"b200", 8000, {37, 75, 1125, 2250, 2250, 4500, 4500}},
    {"mi100", 1229, {11.5, 46.1, 0, 184.6, 92.3, 184.6, 0}},
    {"mi210", 1638, {45.3, 45.3, 0, 181, 181, 181, 0}},
    {"mi300a", 5300, {122.6, 122.6, 490.3, 980.6, 980.6, 1961.2, 1961.2}},
    {"mi300x", 5300, {163.4, 163.4, 653.7, 1307.4, 1307.4, 2614.9, 2614.9}},
    {"mi325x", 6000, {163.4, 163.4, 653.7, 1307.4, 1307.4, 2614.9, 2614.9}},
}};

}  // namespace

std::optional<Limits> published_limits(std::string_view device_name,
                                       const std::set<Arithmetic>& wanted) {
  std::string name = lower(device_name);
  std::ranges::replace(name, '-', ' ');
  // A slice of a GPU, or a relative with other figures.
  for (const char* other : {"mig", "laptop", "ti", "d"}) {
    if (one_of(other, name)) return std::nullopt;
  }
  const auto* const gpu = std::ranges::find_if(published_gpus, [&](const PublishedGpu& each) {
    return std::ranges::all_of(split(each.words, ' '),
                               [&](const std::string& word) { return one_of(word, name); });
  });
  if (gpu == published_gpus.end()) return std::nullopt;
  Limits limits{.bytes_per_second = gpu->gigabytes_per_second * 1e9};
  for (const Arithmetic arithmetic : wanted) {
    const double peak = gpu->peaks.at(static_cast<std::size_t>(arithmetic)) * 1e12;
    if (peak > 0) limits.peaks[arithmetic] = peak;
    limits.flops_per_second = std::max(limits.flops_per_second, peak);
  }
  return limits.peaks.empty() ? std::nullopt : std::optional(limits);
}

}  // namespace layerheat
