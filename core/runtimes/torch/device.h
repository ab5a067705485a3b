// Sets LibTorch up on a device, and waits for that device.
#pragma once

#include <c10/core/Device.h>

#include "core/runtimes/machine/devices.h"

namespace layerheat::torch_runtime {

std::string runtime_name();
MachineReport survey(const DeviceChoice& choice);
c10::Device device_of(const ChosenDevice& placed);
/// Returns the TF32 setting for a precision, which is PyTorch's default unless one was asked for.
Tf32 tf32_for(Precision precision);
void allow_tf32(Tf32 use);
/// Sets the threads, TF32, cuDNN's autotuning and determinism, for the whole process.
void apply_settings(const RunSettings& settings, int threads);
void synchronize(c10::Device device);
/// Returns the message for a file that needs something this LibTorch lacks. `writer` is the version
/// of PyTorch that wrote the file, or empty.
Message too_new(const Message& lacking, std::string_view writer);

}  // namespace layerheat::torch_runtime
