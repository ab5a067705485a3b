#include "core/runtimes/torch/device.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/ops/ones.h>
#include <torch/version.h>

#include <cstdlib>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {

std::string runtime_name() { return "LibTorch " TORCH_VERSION; }

MachineReport survey(const DeviceChoice& choice) {
  const auto& cuda = at::detail::getCUDAHooks();
  MachineReport found = describe_machine(runtime_name(), cuda.isBuilt());
  if (found.obstacle.empty() && cuda.deviceCount() == 0) {
    const long version = cuda.versionCUDART();
    found.obstacle = say("LibTorch needs CUDA {}.{}, and cannot use the driver ({}).",
                         version / 1000, version % 1000 / 10, found.driver->version)
                         .with(say("Update the driver."));
  }
  find_gpu(found, choice, [](int gpu) -> Result<> {
    try {
      const c10::Device device = device_of({.gpu = gpu});
      at::ones({1}, at::device(device));
      synchronize(device);
      return {};
    } catch (const std::exception& problem) {
      return error(Fault::cannot_run, verbatim(reason_of(problem)));
    }
  });
  return found;
}

c10::Device device_of(const ChosenDevice& placed) {
  return placed.gpu ? c10::Device(at::kCUDA, static_cast<c10::DeviceIndex>(*placed.gpu)) : at::kCPU;
}

Tf32 tf32_for(Precision precision) {
  if (precision == Precision::fp32) return Tf32::none;
  return precision == Precision::tf32 ? Tf32::all : Tf32::convolutions;
}

void allow_tf32(Tf32 use) {
  at::globalContext().setAllowTF32CuDNN(use != Tf32::none);
  at::globalContext().setAllowTF32CuBLAS(use == Tf32::all);
}

void apply_settings(const RunSettings& settings, int threads) {
  at::set_num_threads(threads);
  at::Context& context = at::globalContext();
  allow_tf32(tf32_for(settings.precision));
  context.setBenchmarkCuDNN(settings.cudnn_benchmark);
  context.setDeterministicCuDNN(settings.deterministic);
  context.setDeterministicAlgorithms(settings.deterministic, false);
  // Filling is only an aid to debugging, and costs time.
  context.setDeterministicFillUninitializedMemory(false);
  if (settings.deterministic) setenv("CUBLAS_WORKSPACE_CONFIG", ":4096:8", 0);
}

void synchronize(c10::Device device) {
  if (device.is_cuda()) at::detail::getCUDAHooks().deviceSynchronize(device.index());
}

Message too_new(const Message& lacking, std::string_view writer) {
  return joined({say("The file is too new for {}, which lacks {}.", runtime_name(), lacking),
                 writer.empty() ? Message() : say("PyTorch {} wrote it.", writer)})
      .with(say("Save it with PyTorch {}.{} or older.", TORCH_VERSION_MAJOR, TORCH_VERSION_MINOR))
      .with(at::detail::getCUDAHooks().isBuilt() ? advice::try_libtorch_of_cpu()
                                                 : say("Or update LayerHeat."));
}

}  // namespace layerheat::torch_runtime
