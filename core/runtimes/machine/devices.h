// Chooses the device for a run, and names the cause where a GPU cannot be used.
#pragma once

#include <functional>
#include <optional>

#include "core/runtimes/machine/cuda_driver.h"
#include "core/timing/roofline/settings.h"

namespace layerheat {

/// What a runtime finds on the machine that it runs on.
struct MachineReport {
  std::string runtime;  ///< The runtime's name and version.
  bool built_with_cuda = false;
  std::string machine;
  std::string cpu;
  int cores = 0;
  std::optional<CudaDriver> driver;
  Message obstacle;  ///< Why the runtime cannot time a GPU; empty if it can.
  int gpu = 0;       ///< The index of the GPU that it can time.
};

/// Fills in the machine, the driver, and the obstacles that any runtime would meet.
MachineReport describe_machine(std::string runtime, bool built_with_cuda);

/// Finds the first GPU that `choice` allows and on which `trial` can run a kernel. A failed trial
/// returns the runtime's own message.
void find_gpu(MachineReport& survey, const DeviceChoice& choice,
              const std::function<Result<>(int gpu)>& trial);

/// The device to run on, with the GPU's index if it is one.
struct ChosenDevice {
  std::optional<int> gpu;
  Environment environment;
};

/// Thrown if a model cannot run on a GPU, but might run on the CPU.
class GpuRefusal : public Failure {
 public:
  GpuRefusal(const Message& reason, Message next_step)
      : Failure({Fault::cannot_run, reason.with(std::move(next_step))}),
        reason_(std::make_shared<const Message>(reason)) {}
  [[nodiscard]] const Message& reason() const { return *reason_; }

 private:
  std::shared_ptr<const Message> reason_;
};

/// Returns the device that `settings` asks for, or an error. Only `auto` falls back to the CPU, and
/// then says why. `survey` is not called if the CPU was asked for. `tf32` is what the runtime
/// allows with these settings, on a GPU that has TF32.
Result<ChosenDevice> choose_device(const RunSettings& settings, const std::string& runtime,
                                   Tf32 tf32, const std::function<MachineReport()>& survey);

/// Chooses a device like `choose_device`, and calls `ready` with it. If `ready` throws a
/// `GpuRefusal` under `auto`, it is called again with the CPU.
void place_model(const RunSettings& settings, const std::string& runtime, Tf32 tf32,
                 const std::function<MachineReport()>& survey,
                 const std::function<void(const ChosenDevice&)>& ready);

/// Whether a runtime's error, which may come from CUDA, cuBLAS or cuDNN, means that memory ran out.
bool tells_of_no_memory(std::string_view message);
/// Whether a runtime's error is the device's fault, rather than the model's or its inputs'.
bool tells_of_device(std::string_view message);
/// If the error is the device's fault, throws a `Failure` that explains the cause.
void blame_device(std::string_view message, const Environment& environment);

}  // namespace layerheat
