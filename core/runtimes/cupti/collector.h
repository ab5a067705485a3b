// Collects the GPU's kernels, and the host calls that launched them, through NVIDIA's CUPTI.
#pragma once

#include "core/timing/events/timeline.h"

namespace layerheat::cupti {

/// Loads the library; LAYERHEAT_CUPTI names another file for it. The error says why it cannot be
/// used.
Result<> load();

/// Records while `work` runs, which must wait for the GPU before it returns. Adds to the launches,
/// the work and the dropped records of `timeline`. Times are those of CLOCK_REALTIME, and threads
/// are the system's ids. One collection at a time in a process: CUPTI has one set of callbacks.
Result<> collect(Timeline& timeline, const std::function<void()>& work);

}  // namespace layerheat::cupti
