#include "core/timing/gpus/catalogue.h"

#include <algorithm>
#include <format>

#include "core/base/name_table.h"
#include "core/base/text.h"

namespace layerheat {

std::optional<Limits> Card::limits(const std::set<Arithmetic>& wanted) const {
  Limits found{.bytes_per_second = gigabytes_per_second * 1e9};
  for (const Arithmetic arithmetic : wanted) {
    // Blackwell multiplies twice as fast in fp4 as in fp8, and no other card has that format.
    const double in_fp4 = one_of(like, "b200 rtx5090") ? 2 : 0;
    const double factor = arithmetic == Arithmetic::float4 ? in_fp4 : 1;
    const double peak =
        peaks.at(static_cast<std::size_t>(std::min(arithmetic, Arithmetic::float8))) * factor *
        1e12;
    if (peak > 0) found.peaks[arithmetic] = peak;
    found.flops_per_second = std::max(found.flops_per_second, peak);
  }
  return found.peaks.empty() ? std::nullopt : std::optional(found);
}

std::string plain_gpu_name(std::string_view name) {
  std::string plain = lower(name);
  for (const char* noise : {"nvidia", "geforce", "tesla", "amd", "instinct", " ", "-", "_"})
    plain = replace_all(std::move(plain), noise, "");
  return plain;
}

const Card* card_of_driver(std::string_view device_name) {
  const std::string plain = plain_gpu_name(device_name);
  for (const Card& card : catalogue()) {
    for (const std::string& name : split(card.driver_names, ',')) {
      if (plain_gpu_name(name) == plain) return &card;
    }
  }
  return nullptr;
}

std::string distinct_gpu_name(const std::string& device_name, std::int64_t multiprocessors) {
  const Card* card = card_of_driver(device_name);
  return card == nullptr || multiprocessors <= 0 || multiprocessors == card->multiprocessors
             ? device_name
             : std::format("{} ({} SMs)", device_name, multiprocessors);
}

std::optional<Limits> published_limits(std::string_view device_name,
                                       const std::set<Arithmetic>& wanted) {
  const Card* card = card_of_driver(device_name);
  return card != nullptr ? card->limits(wanted) : std::nullopt;
}

}  // namespace layerheat
