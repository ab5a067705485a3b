// The one catalogue of GPUs, for predictions, for "it fits" and for the rooflines of traces.
#pragma once

#include <array>
#include <set>
#include <span>

#include "core/timing/roofline/limits.h"

namespace layerheat {

/// Where a card's figures come from. docs/gpus.md explains each word.
struct CardSources {
  std::string_view memory;
  std::string_view chip;  ///< For the multiprocessors, the cache and the bandwidth.
  std::string_view peaks;
};

struct Card {
  std::string_view key;           ///< As it is typed: h100.
  std::string_view name;          ///< H100 SXM 80 GB
  std::string_view driver_names;  ///< Between commas. The first is the usual one.
  std::string_view like;          ///< The key of the card whose fitted efficiencies it takes.
  int memory_mib;                 ///< What CUDA offers, which is less than nvidia-smi's total.
  int multiprocessors;
  double cache_mib;
  double gigabytes_per_second;
  /// 10¹² dense operations per second, in the order of `Arithmetic`; 0 for a format that it lacks.
  /// Products of 16 and 8 bits are summed in 32 bits, as PyTorch does.
  std::array<double, 7> peaks;
  CardSources sources;

  /// The limits have no time for a launch. Absent if the card has none of the `wanted` formats.
  [[nodiscard]] std::optional<Limits> limits(const std::set<Arithmetic>& wanted) const;
};

std::span<const Card> catalogue();

/// In lower case, and without brands, spaces and hyphens.
std::string plain_gpu_name(std::string_view name);
/// Returns the card that the driver calls by this name, or null. Only a whole name matches, since
/// a slice, a laptop's chip or a regional model adds words to the name of its card.
const Card* card_of_driver(std::string_view device_name);
/// Adds the number of multiprocessors where it shows that the device is not the card of that name,
/// as for a partition of an AMD GPU. A number of 0 is unknown.
std::string distinct_gpu_name(const std::string& device_name, std::int64_t multiprocessors);

/// `Card::limits` of the card that a driver calls so. Absent if there is none.
std::optional<Limits> published_limits(std::string_view device_name,
                                       const std::set<Arithmetic>& wanted);

}  // namespace layerheat
