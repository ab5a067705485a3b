#include "core/runtimes/machine/cuda_driver.h"

#include <cuda.h>
#include <dlfcn.h>

#include <array>

namespace layerheat {
namespace {

/// Every driver function returns 0 on success.
template <class... Arguments>
int call(void* library, const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
  return function != nullptr ? function(arguments...) : -1;
}

std::string error_text(void* library, int code) {
  const char* text = nullptr;
  call(library, "cuGetErrorString", code, &text);
  return text != nullptr ? text : "an unknown error";
}

/// Returns the driver's version from NVML, or an empty string if NVML is missing.
std::string driver_release() {
  std::array<char, 80> text{};
  void* library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
  if (library == nullptr || call(library, "nvmlInit_v2") != 0) return "";
  call(library, "nvmlSystemGetDriverVersion", text.data(), static_cast<unsigned>(text.size() - 1));
  call(library, "nvmlShutdown");
  return text.data();
}

Gpu describe(void* library, int index) {
  int device = 0;
  int major = 0;
  int minor = 0;
  std::size_t bytes = 0;
  std::array<char, 256> name{};
  call(library, "cuDeviceGet", &device, index);
  call(library, "cuDeviceGetName", name.data(), static_cast<int>(name.size() - 1), device);
  call(library, "cuDeviceTotalMem_v2", &bytes, device);
  call(library, "cuDeviceGetAttribute", &major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR,
       device);
  call(library, "cuDeviceGetAttribute", &minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR,
       device);
  return {name.data(), static_cast<std::int64_t>(bytes), std::format("{}.{}", major, minor)};
}

Result<CudaDriver> ask_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  if (library == nullptr)
    return error(Fault::cannot_run,
                 say("No NVIDIA driver is installed (libcuda.so.1 was not found)."));
  if (const int code = call(library, "cuInit", 0U); code != 0) {
    return error(Fault::cannot_run,
                 say("The NVIDIA driver does not start: {}.", error_text(library, code)),
                 say("Check nvidia-smi and CUDA_VISIBLE_DEVICES."));
  }
  int version = 0;
  int count = 0;
  call(library, "cuDriverGetVersion", &version);
  call(library, "cuDeviceGetCount", &count);
  if (count == 0)
    return error(Fault::cannot_run, say("The NVIDIA driver finds no GPU."),
                 say("Check nvidia-smi and CUDA_VISIBLE_DEVICES."));
  const std::string release = driver_release();
  CudaDriver driver{.version = std::format("{}{}CUDA {}.{}", release, release.empty() ? "" : ", ",
                                           version / 1000, version % 1000 / 10)};
  for (int index = 0; index < count; ++index) driver.devices.push_back(describe(library, index));
  return driver;
}

}  // namespace

const Result<CudaDriver>& cuda_driver() {
  static const Result<CudaDriver> driver = ask_driver();
  return driver;
}

Result<> use_gpu(int index) {
  LH_CHECK(cuda_driver());
  void* library = dlopen("libcuda.so.1", RTLD_NOW);
  int device = 0;
  void* context = nullptr;
  int code = call(library, "cuDeviceGet", &device, index);
  if (code == 0) code = call(library, "cuDevicePrimaryCtxRetain", &context, device);
  if (code == 0) code = call(library, "cuCtxSetCurrent", context);
  if (code != 0) return error(Fault::cannot_run, verbatim(error_text(library, code)));
  return {};
}

}  // namespace layerheat
