// What the headers of a model's weight files say, by the names of transformers' parameters.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/base/message.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat::decoders {

/// One entry of a header.
struct StoredTensor {
  std::string name;
  /// For a GGUF block type, the shape is the unpacked one. Other packed tensors have the shape of
  /// their stored integers.
  TensorType type;
  std::int64_t offset = 0;  ///< Where its values start in its file.
};

/// The stored tensors that make up one parameter, such as each expert's part and the scales.
struct StoredWeight {
  std::vector<std::string> names;
  std::vector<std::size_t> value_parts;  ///< The places in `names` of the parts that hold values.
  TensorType first;                      ///< The type of the first part.
  int parts = 0;   ///< The number of parts that hold values, as opposed to scales.
  Count elements;  ///< The elements of the parts that hold values.
  Count value_bytes;
  Count bytes;                      ///< Includes the scales.
  Packing packing = Packing::none;  ///< Inferred from the parts' names and types.
};

struct Checkpoint {
  /// Keyed by the parameter's name in a plain decoder, without the module that holds the layers.
  /// Examples are layers.0.mlp.up_proj.weight and lm_head.weight.
  std::unordered_map<std::string, StoredWeight> weights;
  bool complete = true;     ///< False if a file is missing.
  bool any_layout = false;  ///< True if a converter may have transposed weights.

  /// Adds a stored tensor. `name` is its name in transformers, in the current layout or an older
  /// one. Returns its weight's key in `weights`, or an empty string if the tensor is ignored.
  std::string add(const StoredTensor& tensor, std::string name);
  /// Returns the weight of that name, or null.
  [[nodiscard]] const StoredWeight* find(const std::string& name) const;
};

}  // namespace layerheat::decoders
