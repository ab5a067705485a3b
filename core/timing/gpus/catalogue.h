// The catalogue of GPUs that predictions, memory checks and the rooflines of traces all use.
#pragma once

#include <array>
#include <set>
#include <span>

#include "core/timing/roofline/limits.h"

namespace layerheat {

/// Where a card's figures come from. docs/gpus.md explains each word.
struct CardSources {
  std::string_view memory;
  std::string_view chip;  ///< The source for the multiprocessors, the cache and the bandwidth.
  std::string_view peaks;
};

struct Card {
  std::string_view key;   ///< The name that users type, such as h100.
  std::string_view name;  ///< The name to show, such as H100 SXM 80 GB.
  /// The names that drivers report, separated by commas. The first is the usual one.
  std::string_view driver_names;
  std::string_view like;  ///< The key of the card whose fitted efficiencies this card uses.
  int memory_mib;         ///< The memory that CUDA offers, which is less than nvidia-smi's total.
  int multiprocessors;
  double cache_mib;
  double gigabytes_per_second;
  /// Peak rates in 10¹² dense operations per second, in the order of `Arithmetic`; 0 if the card
  /// lacks the format. Products of 16 and 8 bits accumulate in 32 bits, as in PyTorch.
  std::array<double, 7> peaks;
  CardSources sources;

  /// Returns the published limits, which include no launch time, or nothing if the card has none of
  /// the `wanted` formats.
  [[nodiscard]] std::optional<Limits> limits(const std::set<Arithmetic>& wanted) const;
};

std::span<const Card> catalogue();

/// Returns the name in lower case, without brands, spaces and hyphens.
std::string plain_gpu_name(std::string_view name);
/// Returns the card that the driver calls by this name, or null. Only a whole name matches, since
/// a slice, a laptop's chip or a regional model adds words to the name of its card.
const Card* card_of_driver(std::string_view device_name);
/// Appends the number of multiprocessors to the name if it differs from that card's, as for a
/// partition of an AMD GPU. A number of 0 means unknown.
std::string distinct_gpu_name(const std::string& device_name, std::int64_t multiprocessors);

/// Returns `Card::limits` for the card with this driver name, or nothing if there is no such card.
std::optional<Limits> published_limits(std::string_view device_name,
                                       const std::set<Arithmetic>& wanted);

}  // namespace layerheat
