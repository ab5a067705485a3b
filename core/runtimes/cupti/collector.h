// Collects the GPU's kernels, and the host calls that launched them, through NVIDIA's CUPTI.
#pragma once

#include "core/timing/events/records.h"

namespace layerheat::cupti {

/// Loads the library; LAYERHEAT_CUPTI names another file for it. The error says why it cannot be
/// used.
Result<> load();

/// Records while `work` runs, which must wait for the GPU before it returns. Adds the launches,
/// the GPU's work and the number of lost records to `records`. Times are by CLOCK_REALTIME, and
/// threads have the system's ids. A process can make only one collection at a time, since CUPTI has
/// one set of callbacks.
Result<> collect(Records& records, const std::function<void()>& work);

}  // namespace layerheat::cupti
