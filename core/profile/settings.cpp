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
  return error(Fault::usage, say("'{}' is not a device.", printable(text)),
               say("Use auto, cpu, cuda or cuda:N."));
}

DType dtype_of(Precision precision) {
  constexpr std::array types{DType::float32,  DType::float32, DType::float16,
                             DType::bfloat16, DType::unknown, DType::unknown};
  return types.at(static_cast<std::size_t>(precision));
}

Message Environment::device_words() const {
  const Message cores = threads == 1 ? say("1 thread") : say("{} threads", grouped(threads));
  if (device_name.empty() && threads == 0) return verbatim(printable(device));
  const Message words =
      say("{} ({})", printable(device),
          joined({verbatim(printable(device_name)), on_gpu() ? Message() : cores}, ", "));
  return host.empty() ? words : say("{} at {}", words, printable(host));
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
