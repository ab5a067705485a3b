// The user's options for a model's inputs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/graph/tensor_type.h"

namespace layerheat {

/// One tensor input, from --input or --data.
struct InputSpec {
  std::string name;                  ///< Empty when given by position.
  TensorType type;                   ///< The element type is unknown unless the user stated it.
  std::optional<std::string> bytes;  ///< The tensor's values, if the user gave them.
  bool optional = false;  ///< True for an array from an archive, which need not match an input.
};

/// Chooses a decoder's pass: a prompt (prefill) or a context (one decoding step), but not both.
struct PhaseOptions {
  std::optional<std::int64_t> prompt;   ///< The number of new tokens, with an empty cache.
  std::optional<std::int64_t> context;  ///< The number of cached tokens, with one new token.
  std::optional<std::int64_t> batch;    ///< The batch size, which applies to any model.
  /// The tokens that follow each prompt. The pass is then the step of decoding in their middle.
  std::optional<std::int64_t> generate;

  [[nodiscard]] bool any_length() const { return prompt || context || generate; }
  friend bool operator==(const PhaseOptions&, const PhaseOptions&) = default;
};

/// Makes a decoder's pass a training step. The names are those of the options.
struct TrainingOptions {
  enum class Method : std::uint8_t { full, lora };
  enum class Optimizer : std::uint8_t { adamw, adamw_fused, adam, adam_fused, sgd, sgd_momentum };

  std::optional<Method> method;
  std::optional<Optimizer> optimizer;  ///< AdamW if absent.
  std::optional<int> lora_rank;
  bool checkpointing = false;

  friend bool operator==(const TrainingOptions&, const TrainingOptions&) = default;
};

struct InputOptions {
  std::vector<InputSpec> tensors;
  std::map<std::string, std::int64_t> dims;
  std::map<std::string, std::string> values;
  std::string method;  ///< Empty means `forward`.
  std::vector<std::string> ops_libraries;
  PhaseOptions phase;
  /// The types that a decoder's weights and cache would have after quantizing.
  std::optional<DType> weights;
  std::optional<DType> cache;
  bool eager = false;       ///< A decoder runs as in transformers, and not as in a server.
  std::optional<int> gpus;  ///< The GPUs that share each layer of a decoder.
  TrainingOptions training;
  // The engine sets these two for a served decoder's prediction.
  bool has_all_reduces = false;     ///< The graph has them even if `gpus` is not given.
  std::optional<DType> float_type;  ///< The type of all that is not quantized.

  [[nodiscard]] bool sets_sizes() const {
    return !tensors.empty() || !dims.empty() || !values.empty() || phase.any_length() ||
           phase.batch || weights || cache || gpus || eager || training != TrainingOptions();
  }
};

}  // namespace layerheat
