// A kernel's time at a GPU's published limits. The fitted efficiencies scale this time.
#pragma once

#include "core/predict/kernels.h"
#include "core/timing/gpus/gpus.h"

namespace layerheat::predict {

struct Ideal {
  double compute_us = 0;
  double memory_us = 0;  ///< The time to move the bytes that are not in the L2 cache.
  double cached_us = 0;  ///< The time to move the cached bytes, at the memory's bandwidth.
};

Ideal ideal_time(const Kernel& kernel, const GpuSpec& gpu);

/// Whether the kernel uses the efficiencies that were fitted for 16-bit types.
bool is_narrow(const Kernel& kernel);

/// The host's work for a node, in units of one kernel launch.
double launches_of(const Node& node, std::span<const Kernel> kernels);

/// Returns the CSV that core/predict/fit reads, with one line per `Kernel`. The columns are its
/// node, its kind, 1 if `is_narrow`, the members of `Ideal`, its count, the host's launches since
/// the line before, and (once per node) the time by a plain roofline. A node of unknown cost has
/// the line `unknown`.
std::string ideal_table(const Analysis& analysis, const GpuSpec& gpu, Precision precision);

}  // namespace layerheat::predict
