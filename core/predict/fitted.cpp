#include "core/predict/fitted.h"

#include <nlohmann/json.hpp>
#include <ranges>

#include "fitted_figures.h"

namespace layerheat::predict {
namespace {

/// Parses the value of one outermost key, which is found at the start of a line. Parsing only one
/// GPU's figures saves a tenth of the time for a small model.
nlohmann::json part_of(std::string_view key) {
  const std::string start = std::format("\n\"{}\": ", key);
  const auto at = fitted_json.find(start);
  if (at == std::string_view::npos) return {};
  std::string_view line = fitted_json.substr(at + start.size());
  line = line.substr(0, line.find("\n\""));
  return nlohmann::json::parse(line.substr(0, line.rfind(',')));
}

}  // namespace

Fitted Fitted::of(const GpuSpec& gpu) {
  nlohmann::json own = part_of(gpu.like);
  if (own.is_null()) own = part_of("any");
  Fitted fitted{.cache_speedup = own["cache_speedup"]};
  for (auto [kernels, width] : std::views::zip(fitted.kernels, std::array{"wide", "narrow"})) {
    for (auto [kernel, name] : std::views::zip(kernels, magic_enum::enum_names<KernelKind>())) {
      const nlohmann::json& row = own[width].at(name);
      kernel = {row[0], row[1], row[2],
                !gpu.was_measured
                    ? Evidence::none
                    : magic_enum::enum_cast<Evidence>(row[3].get<std::string>()).value()};
    }
  }
  const nlohmann::json ranges = part_of("ranges");
  for (auto [range, name] : std::views::zip(fitted.errors, magic_enum::enum_names<Evidence>()))
    range = {ranges.at(name)[0], ranges.at(name)[1]};
  fitted.host_us = gpu.host_us.value_or(ranges["host_us"][1]);
  fitted.host_range = {ranges["host_us"][0], ranges["host_us"][2]};
  if (gpu.host_us)
    fitted.host_range = {*gpu.host_us * fitted.errors[1].low, *gpu.host_us * fitted.errors[1].high};
  return fitted;
}

}  // namespace layerheat::predict
