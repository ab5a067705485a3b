// What is particular to a language model's pass: its phase, its cache, and the memory that it
// needs.
#pragma once

#include <limits>

#include "core/model/costs/counts.h"

namespace layerheat {

constexpr std::int64_t longest_context = 1 << 24;
constexpr std::int64_t largest_batch = 1'000'000;

/// The layers whose caches keep equally many tokens.
struct CacheLayers {
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  Count bytes_per_token;  ///< Of one sequence.
  std::int64_t most_tokens = unlimited;
};

/// Bytes that grow in a straight line with the length of a pass.
struct Growth {
  Count fixed;
  Count per_token;
};

/// Those that no other line lies above at every length.
std::vector<Growth> upper_lines(std::vector<Growth> lines);

struct Decoding {
  std::int64_t batch = 1;
  std::int64_t tokens = 1;          ///< The new ones, of each sequence.
  std::int64_t context = 0;         ///< Those in the cache before the pass.
  std::int64_t most_positions = 0;  ///< That the model is set up for; 0 if it does not say.
  Count idle_params;                ///< Of the experts that one token does not visit.
  std::vector<CacheLayers> cache;
  /// Their peak is the highest of these at `phase_length`. Empty if it is unknown for other
  /// lengths.
  std::vector<Growth> activations;
  std::vector<std::string> unexplained;  ///< Stored tensors that are no part of the graph.

  [[nodiscard]] bool is_prompt() const { return context == 0; }
  /// The prompt's tokens, or the cached ones.
  [[nodiscard]] std::int64_t phase_length() const { return is_prompt() ? tokens : context; }
  /// Of each sequence, after the pass.
  [[nodiscard]] std::int64_t length() const { return context + tokens; }
  [[nodiscard]] bool valid() const;
};

struct DecoderTotals {
  Sum active_params;
  Sum kv_cache_bytes;        ///< After the pass.
  Sum bytes_read_per_token;  ///< All that the nodes read, over the new tokens of the batch.
};

DecoderTotals totals_of(const Decoding& decoding, const Counts& counts);

/// Of the same phase and batch, at another `phase_length`.
MemoryUse memory_at(const Decoding& decoding, const Counts& counts, std::int64_t length);

/// The greatest `phase_length` whose known memory is at most `bytes`, up to `longest_context`. It
/// is 0 if there is none.
std::int64_t longest_within(const Decoding& decoding, const Counts& counts, std::int64_t bytes);

}  // namespace layerheat
