#include "core/runtimes/machine/devices.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/base/advice.h"
#include "core/base/folders.h"
#include "core/base/host.h"
#include "core/base/text.h"

namespace layerheat {
namespace {

bool mentions(std::string_view message, std::initializer_list<const char*> phrases) {
  const std::string text = lower(message);
  return std::ranges::any_of(phrases, [&](const char* words) { return text.contains(words); });
}

bool tells_of_no_kernel(std::string_view message) {
  return mentions(message, {"kernel image is available", "arch_mismatch"});
}

bool tells_of_old_driver(std::string_view message) {
  return mentions(message, {"driver version is insufficient", "unsupported toolchain",
                            "driver on your system is too old"});
}

Message obstacle_from(std::string_view message, const MachineReport& survey, int index) {
  const Gpu& gpu = survey.driver->devices.at(static_cast<std::size_t>(index));
  const std::string name = std::format("cuda:{} ({})", index, printable(gpu.name));
  if (tells_of_old_driver(message))
    return say("The NVIDIA driver ({}) is too old for {}.", survey.driver->version, survey.runtime)
        .with(say("Update the driver."));
  if (tells_of_no_kernel(message))
    return say("{} has no kernels for {}, whose compute capability is {}.", survey.runtime, name,
               gpu.capability);
  if (tells_of_no_memory(message))
    return say("{} has no memory left.", name)
        .with(say("End the other programs that nvidia-smi lists."));
  return say("{} does not start on {}: {}.", survey.runtime, name, message);
}

/// TF32 needs compute capability 8. In NVIDIA's libraries, this variable overrides all other
/// settings.
bool has_tf32(const Gpu& gpu) {
  const char* allowed = std::getenv("NVIDIA_TF32_OVERRIDE");
  return parse_real(gpu.capability).value_or(0) >= 8 &&
         (allowed == nullptr || std::string_view(allowed) != "0");
}

}  // namespace

MachineReport describe_machine(std::string runtime, bool built_with_cuda) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  MachineReport survey{std::move(runtime), built_with_cuda, machine.data(), cpu_name(),
                       usable_cores()};
  if (!cuda_driver()) {
    survey.obstacle = cuda_driver().error().message;
    return survey;
  }
  survey.driver = *cuda_driver();
  if (!built_with_cuda)
    survey.obstacle =
        say("This {} was built without CUDA.", survey.runtime)
            .with(wheel_command() != nullptr
                      ? say("Install onnxruntime-gpu, or a PyTorch for CUDA, in its place.")
                      : say("Set up again with LAYERHEAT_CUDA=1 ./run."));
  return survey;
}

void find_gpu(MachineReport& survey, const DeviceChoice& choice,
              const std::function<Result<>(int gpu)>& trial) {
  if (!survey.obstacle.empty()) return;
  const auto count = static_cast<int>(survey.driver->devices.size());
  if (choice.index >= count) {
    survey.obstacle = say("There is no cuda:{}: the machine has {}, numbered from 0.", choice.index,
                          count == 1 ? say("1 GPU") : say("{} GPUs", count));
    return;
  }
  const int last = choice.type == DeviceChoice::Type::automatic ? count - 1 : choice.index;
  std::vector<Message> obstacles;
  for (survey.gpu = choice.index; survey.gpu <= last; ++survey.gpu) {
    Result<> tried = use_gpu(survey.gpu);
    if (tried) tried = trial(survey.gpu);
    if (tried) return;
    Message obstacle = obstacle_from(tried.error().message.text(), survey, survey.gpu);
    if (std::ranges::count(obstacles, obstacle) == 0) obstacles.push_back(std::move(obstacle));
  }
  survey.obstacle = joined(std::move(obstacles));
}

Result<ChosenDevice> choose_device(const RunSettings& settings, const std::string& runtime,
                                   Tf32 tf32, const std::function<MachineReport()>& survey) {
  const DeviceChoice& choice = settings.device;
  ChosenDevice placed{.environment = {"cpu", cpu_name(), runtime,
                                      settings.threads > 0 ? settings.threads : usable_cores()}};
  Environment& environment = placed.environment;
  if (choice.type != DeviceChoice::Type::cpu) {
    const MachineReport found = survey();
    if (found.built_with_cuda && found.driver && choice.index >= std::ssize(found.driver->devices))
      return std::unexpected(Error{Fault::cannot_run, found.obstacle});
    if (!found.obstacle.empty() && choice.type == DeviceChoice::Type::cuda)
      return error(Fault::cannot_run, joined({say("No GPU can be used."), found.obstacle}),
                   advice::use_cpu());
    environment.why_cpu = found.obstacle;
    if (found.obstacle.empty()) {
      const Gpu& gpu = found.driver->devices.at(static_cast<std::size_t>(found.gpu));
      placed.gpu = found.gpu;
      environment.device = std::format("cuda:{}", found.gpu);
      environment.device_name = gpu.name;
      environment.driver = found.driver->version;
      environment.tf32 = has_tf32(gpu) ? tf32 : Tf32::none;
    }
  }
  if (!placed.gpu && settings.precision == Precision::tf32)
    return error(Fault::usage, say("TF32 exists on GPUs only, and this run is on the CPU."),
                 advice::use_fp32());
  return placed;
}

void place_model(const RunSettings& settings, const std::string& runtime, Tf32 tf32,
                 const std::function<MachineReport()>& survey,
                 const std::function<void(const ChosenDevice&)>& ready) {
  Message obstacle;
  try {
    ready(or_fail(choose_device(settings, runtime, tf32, survey)));
    return;
  } catch (const GpuRefusal& refusal) {
    if (settings.device.type != DeviceChoice::Type::automatic ||
        settings.precision == Precision::tf32)
      throw;
    obstacle = refusal.reason();
  }
  ready(or_fail(
      choose_device(settings, runtime, tf32, [&] { return MachineReport{.obstacle = obstacle}; })));
}

bool tells_of_no_memory(std::string_view message) {
  return mentions(message, {"out of memory", "allocate memory", "failed to allocate", "bad_alloc",
                            "alloc_failed", "allocation_failed"});
}

bool tells_of_device(std::string_view message) {
  return tells_of_no_memory(message) || tells_of_no_kernel(message) || tells_of_old_driver(message);
}

void blame_device(std::string_view message, const Environment& environment) {
  if (tells_of_no_memory(message) && !environment.on_gpu())
    fail(Fault::cannot_run, say("The machine ran out of memory."),
         say("Use a smaller batch or smaller inputs."));
  if (tells_of_no_memory(message))
    throw GpuRefusal(say("{} ran out of memory.", environment.device_words()),
                     say("Use a smaller batch, smaller inputs or a lower precision, or end the "
                         "other programs that nvidia-smi lists.")
                         .with(advice::use_cpu()));
  if (tells_of_no_kernel(message))
    throw GpuRefusal(say("{} lacks a kernel of this model for the compute capability of {}.",
                         environment.runtime, environment.device_words()),
                     advice::use_cpu());
  if (tells_of_old_driver(message))
    throw GpuRefusal(
        say("The NVIDIA driver ({}) is too old for {}.", environment.driver, environment.runtime)
            .with(say("Update the driver.")),
        advice::use_cpu());
}

}  // namespace layerheat
