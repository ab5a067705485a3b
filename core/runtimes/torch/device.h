// Sets LibTorch up on a device, and waits for that device.
#pragma once

#include <c10/core/Device.h>

#include "core/runtimes/machine/devices.h"

namespace layerheat::torch_runtime {

std::string runtime_name();
MachineReport survey(const DeviceChoice& choice);
c10::Device device_of(const ChosenDevice& placed);
/// What PyTorch allows by itself, unless a precision is asked for.
Tf32 tf32_for(Precision precision);
void allow_tf32(Tf32 use);
/// Threads, TF32, cuDNN's search and determinism; they hold for the whole process.
void apply_settings(const RunSettings& settings, int threads);
void synchronize(c10::Device device);
/// A sentence for a file that needs what this LibTorch has not. `writer` is the version of the
/// PyTorch that wrote it, or empty.
Message too_new(const Message& lacking, std::string_view writer);

}  // namespace layerheat::torch_runtime
