// A task's time at a GPU's published limits. The fit scales these.
#pragma once

#include "core/predict/kernels.h"
#include "core/timing/gpus/gpus.h"

namespace layerheat::predict {

struct Ideal {
  double compute_us = 0;
  double memory_us = 0;  ///< For the bytes that the cache does not hold.
  double cached_us = 0;  ///< For the others, at the same bandwidth.
};

Ideal ideal_time(const Task& task, const GpuSpec& gpu);

/// Whether it is fitted with the kernels for 16-bit types.
bool is_narrow(const Task& task);

/// The host's work for a node, in launches of one kernel.
double launches_of(const Node& node, std::span<const Task> tasks);

/// What the fit reads. A line for each task has its node, its pattern, 1 if `is_narrow`, the
/// members of `Ideal`, its kernels, the host's launches since the line before, and once for each
/// node the time by a plain roofline. A node of unknown cost has the line `unknown`.
std::string ideal_table(const Analysis& analysis, const GpuSpec& gpu, Precision precision);

}  // namespace layerheat::predict
