// What is particular to a language model's pass: its phase, its cache, and the memory that it
// needs.
#pragma once

#include <limits>

#include "core/model/costs/counts.h"
#include "core/model/costs/serving.h"

namespace layerheat {

constexpr std::int64_t longest_context = 1 << 24;
constexpr std::int64_t largest_batch = 1'000'000;

/// The cache of all layers that keep the same number of tokens.
struct CacheLayers {
  static constexpr std::int64_t unlimited = std::numeric_limits<std::int64_t>::max();

  Count bytes_per_token;  ///< Per sequence.
  std::int64_t most_tokens = unlimited;
  std::int64_t parts = 1;  ///< The most GPUs that can share it.
  /// True for what recurrent and convolution layers keep. It counts as one token, at any length.
  bool is_state = false;
};

/// What each user asks of a server.
struct Requests {
  std::int64_t prompt = 1;
  std::int64_t generate = 1;
  Count prompt_bytes = 0;  ///< The peak activation memory of one prompt.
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
  std::optional<Served> served;  ///< Absent for a model that runs in eager mode.
  /// If set, the pass is the step of decoding in the middle of such a request.
  std::optional<Requests> requests;

  /// The number of GPUs that the user asked for, or 1.
  [[nodiscard]] int gpus() const { return served ? served->gpus.value_or(1) : 1; }
  [[nodiscard]] bool is_prompt() const { return context == 0; }
  /// The number of tokens in the prompt, or in the cache for a decoding step.
  [[nodiscard]] std::int64_t phase_length() const { return is_prompt() ? tokens : context; }
  /// The tokens of the prompt that the time to the first token is for.
  [[nodiscard]] std::int64_t prompt_length() const {
    return requests ? requests->prompt : phase_length();
  }
  /// The length of each sequence after the pass.
  [[nodiscard]] std::int64_t length() const { return context + tokens; }
  [[nodiscard]] bool valid() const;
};

struct DecoderTotals {
  Sum active_params;
  Sum kv_cache_bytes;  ///< The cache's size after the pass.
  Sum state_bytes;     ///< What recurrent and convolution layers keep, whatever the length.
  /// All bytes that the nodes read, divided by the number of new tokens in the batch.
  Sum bytes_read_per_token;
};

DecoderTotals totals_of(const Decoding& decoding, const Counts& counts);

/// The sizes that a decoder's memory depends on.
struct Load {
  std::int64_t length = 1;  ///< A `phase_length`.
  std::int64_t batch = 1;
  int gpus = 1;
};

Load load_of(const Decoding& decoding);

/// Returns the memory use of one GPU in the same phase, at other sizes.
MemoryUse memory_at(const Decoding& decoding, const Counts& counts, Load load);

/// Returns what a server takes of a GPU of this size for itself. It is 0 in eager mode.
std::int64_t runtime_bytes(const Decoding& decoding, std::int64_t gpu_bytes);

/// Returns the greatest value of `load.*size`, up to `most`, whose known memory fits a GPU beside
/// the runtime's. Returns 0 if none does.
std::int64_t most_within(const Decoding& decoding, const Counts& counts, Load load,
                         std::int64_t Load::* size, std::int64_t most, std::int64_t gpu_bytes);

/// Returns the fewest GPUs that a served model's known memory fits, or nothing if no number does.
std::optional<int> gpus_needed(const Decoding& decoding, const Counts& counts,
                               std::int64_t gpu_bytes);

/// What a served model's known memory allows on one kind of GPU.
struct Capacity {
  Capacity(const Decoding& decoding, const Counts& counts, std::int64_t gpu_bytes);

  std::optional<int> gpus_needed;  ///< The fewest that it fits. Absent if no number does.
  /// The number that the user asked for, or else `gpus_needed`, or else the greatest possible.
  int gpus;
  std::int64_t most_users;  ///< The most sequences of this length on `gpus`.
};

}  // namespace layerheat
