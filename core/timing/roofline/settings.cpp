#include "core/timing/roofline/settings.h"

#include <array>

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

}  // namespace layerheat
