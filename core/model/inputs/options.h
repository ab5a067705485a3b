// What the user said about a model's inputs.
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
  TensorType type;                   ///< Its element type is unknown unless it was stated.
  std::optional<std::string> bytes;  ///< Its values, if they were given.
  bool optional = false;             ///< One of an archive's arrays, which need not all be inputs.
};

/// The pass that a decoder makes. It has a prompt or a context, and not both.
struct PhaseOptions {
  std::optional<std::int64_t> prompt;   ///< So many new tokens, with an empty cache.
  std::optional<std::int64_t> context;  ///< One new token, with so many in the cache.
  std::optional<std::int64_t> batch;    ///< Any model takes this one.

  [[nodiscard]] bool any_length() const { return prompt || context; }
  friend bool operator==(const PhaseOptions&, const PhaseOptions&) = default;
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

  [[nodiscard]] bool sets_sizes() const {
    return !tensors.empty() || !dims.empty() || !values.empty() || phase.any_length() ||
           phase.batch || weights || cache;
  }
};

}  // namespace layerheat
