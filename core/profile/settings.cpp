#include "core/profile/settings.h"

#include <sched.h>

#include <array>
#include <fstream>
#include <set>

#include "core/base/text.h"

namespace layerheat {

Result<DeviceChoice> parse_device(std::string_view text) {
  const std::string name = lower(trim(text));
  if (name == "auto") return DeviceChoice{};
  if (name == "cpu") return DeviceChoice{DeviceChoice::Type::cpu};
  if (name == "cuda" || name == "gpu") return DeviceChoice{DeviceChoice::Type::cuda};
  if (name.starts_with("cuda:")) {
    const auto index = parse_integer(name.substr(5));
    if (index && *index >= 0 && *index < 128)
      return DeviceChoice{DeviceChoice::Type::cuda, static_cast<int>(*index)};
  }
  return error(Fault::usage, "'{}' is not a device. Use auto, cpu, cuda or cuda:N.",
               printable(text));
}

std::string_view name_of(Optimize level) {
  constexpr std::array<std::string_view, 4> names{"none", "basic", "extended", "all"};
  return names.at(static_cast<std::size_t>(level));
}

std::string_view name_of(Precision precision) {
  constexpr std::array<std::string_view, 5> names{"fp32", "tf32", "fp16", "bf16", "as_saved"};
  return names.at(static_cast<std::size_t>(precision));
}

std::string_view name_of(Tf32 use) {
  constexpr std::array<std::string_view, 3> names{"none", "convolutions", "all"};
  return names.at(static_cast<std::size_t>(use));
}

DType dtype_of(Precision precision) {
  constexpr std::array types{DType::float32, DType::float32, DType::float16, DType::bfloat16,
                             DType::unknown};
  return types.at(static_cast<std::size_t>(precision));
}

std::string Environment::device_text() const {
  return printable(std::format("{} ({}{}){}", device, device_name,
                               on_gpu() ? "" : ", " + counted(threads, "thread"),
                               host.empty() ? "" : " at " + host));
}

std::string cpu_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return std::string(trim(line.substr(line.find(':') + 1)));
  }
  return "unnamed processor";
}

int usable_cores() {
  cpu_set_t allowed{};
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  std::set<std::string> cores;
  for (std::size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    std::ifstream file(
        std::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu));
    std::string siblings;
    cores.insert(std::getline(file, siblings) ? siblings : std::to_string(cpu));
  }
  return static_cast<int>(cores.size());
}

}  // namespace layerheat
