#include "core/profile/devices.h"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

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

std::string obstacle_from(std::string_view message, const Survey& survey, int index) {
  const Gpu& gpu = survey.driver->devices.at(static_cast<std::size_t>(index));
  const std::string name = std::format("cuda:{} ({})", index, printable(gpu.name));
  if (tells_of_old_driver(message))
    return std::format("The NVIDIA driver ({}) is too old for {}. Update the driver.",
                       survey.driver->version, survey.runtime);
  if (tells_of_no_kernel(message))
    return std::format("{} has no kernels for {}, whose compute capability is {}.", survey.runtime,
                       name, gpu.capability);
  if (tells_of_no_memory(message))
    return std::format("{} has no memory left. End the other programs that nvidia-smi lists.",
                       name);
  return std::format("{} does not start on {}: {}.", survey.runtime, name, message);
}

/// TF32 came with compute capability 8, and NVIDIA's libraries heed this variable above all else.
bool has_tf32(const Gpu& gpu) {
  const char* allowed = std::getenv("NVIDIA_TF32_OVERRIDE");
  return parse_real(gpu.capability).value_or(0) >= 8 &&
         (allowed == nullptr || std::string_view(allowed) != "0");
}

}  // namespace

Survey survey_machine(std::string runtime, bool built_with_cuda) {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  Survey survey{std::move(runtime), built_with_cuda, machine.data(), cpu_name(), usable_cores()};
  if (!cuda_driver()) {
    survey.obstacle = cuda_driver().error().message;
    return survey;
  }
  survey.driver = *cuda_driver();
  if (!built_with_cuda)
    survey.obstacle =
        std::format("This {} was built without CUDA. Set up again with LAYERHEAT_CUDA=1 ./run.",
                    survey.runtime);
  return survey;
}

void find_gpu(Survey& survey, const DeviceChoice& choice,
              const std::function<Result<>(int gpu)>& trial) {
  if (!survey.obstacle.empty()) return;
  const auto count = static_cast<int>(survey.driver->devices.size());
  if (choice.index >= count) {
    survey.obstacle = std::format("There is no cuda:{}: the machine has {}, numbered from 0.",
                                  choice.index, counted(count, "GPU"));
    return;
  }
  const int last = choice.type == DeviceChoice::Type::automatic ? count - 1 : choice.index;
  std::vector<std::string> obstacles;
  for (survey.gpu = choice.index; survey.gpu <= last; ++survey.gpu) {
    Result<> tried = use_gpu(survey.gpu);
    if (tried) tried = trial(survey.gpu);
    if (tried) return;
    std::string obstacle = obstacle_from(tried.error().message, survey, survey.gpu);
    if (std::ranges::count(obstacles, obstacle) == 0) obstacles.push_back(std::move(obstacle));
  }
  survey.obstacle = join(obstacles, " ");
}

GpuRefusal::GpuRefusal(std::string reason, std::string_view advice)
    : Failure({Fault::cannot_run, join({reason, std::string(advice)}, " ")}),
      reason_(std::move(reason)) {}

Result<Placed> choose_device(const RunSettings& settings, const std::string& runtime, Tf32 tf32,
                             const std::function<Survey()>& survey) {
  const DeviceChoice& choice = settings.device;
  Placed placed{.environment = {"cpu", cpu_name(), runtime,
                                settings.threads > 0 ? settings.threads : usable_cores()}};
  Environment& environment = placed.environment;
  if (choice.type != DeviceChoice::Type::cpu) {
    const Survey found = survey();
    if (found.built_with_cuda && found.driver && choice.index >= std::ssize(found.driver->devices))
      return std::unexpected(Error{Fault::cannot_run, found.obstacle});
    if (!found.obstacle.empty() && choice.type == DeviceChoice::Type::cuda)
      return error(Fault::cannot_run, "No GPU can be used. {} To measure here, use --device cpu.",
                   found.obstacle);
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
    return error(Fault::usage,
                 "TF32 exists on GPUs only, and this run is on the CPU. Leave --precision out, or "
                 "use fp32.");
  return placed;
}

void place_model(const RunSettings& settings, const std::string& runtime, Tf32 tf32,
                 const std::function<Survey()>& survey,
                 const std::function<void(const Placed&)>& ready) {
  std::string obstacle;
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
      choose_device(settings, runtime, tf32, [&] { return Survey{.obstacle = obstacle}; })));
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
    fail(Fault::cannot_run,
         "The machine ran out of memory. Use a smaller batch or smaller inputs.");
  if (tells_of_no_memory(message))
    throw GpuRefusal(std::format("{} ran out of memory.", environment.device_text()),
                     "Use a smaller batch, smaller inputs or a lower precision, or end the other "
                     "programs that nvidia-smi lists. To measure here, use --device cpu.");
  if (tells_of_no_kernel(message))
    throw GpuRefusal(
        std::format("{} lacks a kernel of this model for the compute capability of {}.",
                    environment.runtime, environment.device_text()),
        "To measure here, use --device cpu.");
  if (tells_of_old_driver(message))
    throw GpuRefusal(std::format("The NVIDIA driver ({}) is too old for {}. Update the driver.",
                                 environment.driver, environment.runtime),
                     "To measure here, use --device cpu.");
}

}  // namespace layerheat
