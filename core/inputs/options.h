// What the user said about a model's inputs.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/graph/tensor_type.h"

namespace layerheat {

/// One tensor input, from --input or --data.
struct InputSpec {
  std::string name;                  ///< Empty when given by position.
  TensorType type;                   ///< Its element type is unknown unless it was stated.
  std::optional<std::string> bytes;  ///< Its values, if they were given.
  bool optional = false;             ///< One of an archive's arrays, which need not all be inputs.
};

struct InputOptions {
  std::vector<InputSpec> tensors;
  std::map<std::string, std::int64_t> dims;
  std::map<std::string, std::string> values;
  std::string method;  ///< Empty means `forward`.
  std::vector<std::string> ops_libraries;

  [[nodiscard]] bool sets_sizes() const {
    return !tensors.empty() || !dims.empty() || !values.empty();
  }
};

}  // namespace layerheat
