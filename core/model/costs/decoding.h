// What is particular to a language model's pass: its phase, its cache, and the memory that it
// needs.
#pragma once

#include <limits>

#include "core/model/costs/counts.h"

namespace layerheat {

constexpr std::int64_t longest_context = 1 << 24;
constexpr std::int64_t largest_batch = 1'000'000;

/// The cache of all layers that keep the same number of tokens.
struct CacheLayers {
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  Count bytes_per_token;  ///< Per sequence.
  std::int64_t most_tokens = unlimited;
};

/// A size in bytes that is a linear function of the length of a pass.
struct Growth {
  Count fixed;
  Count per_token;
};

/// Drops each line that lies below another line at every length.
std::vector<Growth> upper_lines(std::vector<Growth> lines);

struct Decoding {
  std::int64_t batch = 1;
  std::int64_t tokens = 1;          ///< The number of new tokens per sequence.
  std::int64_t context = 0;         ///< The number of tokens in the cache before the pass.
  std::int64_t most_positions = 0;  ///< The model's maximum context length, or 0 if it states none.
  Count idle_params;                ///< The params of the experts that a token is not routed to.
  std::vector<CacheLayers> cache;
  /// Peak activation memory is the highest of these lines at `phase_length`. Empty if the peak is
  /// unknown for other lengths.
  std::vector<Growth> activations;
  /// The names of stored tensors that the graph does not use.
  std::vector<std::string> unexplained;

  [[nodiscard]] bool is_prompt() const { return context == 0; }
  /// The number of tokens in the prompt, or in the cache for a decoding step.
  [[nodiscard]] std::int64_t phase_length() const { return is_prompt() ? tokens : context; }
  /// The length of each sequence after the pass.
  [[nodiscard]] std::int64_t length() const { return context + tokens; }
  [[nodiscard]] bool valid() const;
};

struct DecoderTotals {
  Sum active_params;
  Sum kv_cache_bytes;  ///< The cache's size after the pass.
  /// All bytes that the nodes read, divided by the number of new tokens in the batch.
  Sum bytes_read_per_token;
};

DecoderTotals totals_of(const Decoding& decoding, const Counts& counts);

/// Returns the memory use for the same phase and batch, at another `phase_length`.
MemoryUse memory_at(const Decoding& decoding, const Counts& counts, std::int64_t length);

/// Returns the greatest `phase_length`, up to `longest_context`, whose known memory fits in
/// `bytes`. Returns 0 if no length fits.
std::int64_t longest_within(const Decoding& decoding, const Counts& counts, std::int64_t bytes);

}  // namespace layerheat
