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
  /// A GGUF block type has its true shape here. Other packed tensors have that of their integers.
  TensorType type;
};

/// The stored tensors that hold one parameter: each expert's part, and their scales.
struct StoredWeight {
  std::vector<std::string> names;
  TensorType first;  ///< Of its first part.
  int parts = 0;     ///< That hold values, and not scales.
  Count elements;    ///< Of those parts.
  Count value_bytes;
  Count bytes;                      ///< With the scales.
  Packing packing = Packing::none;  ///< As their names and types show it.
};

struct Checkpoint {
  /// By the name that a plain decoder gives it, without the module that holds the layers:
  /// layers.0.mlp.up_proj.weight, lm_head.weight.
  std::unordered_map<std::string, StoredWeight> weights;
  bool complete = true;     ///< No file is missing.
  bool any_layout = false;  ///< Its converter has transposed some weights.

  /// `name` is the tensor's as transformers would store it. Older layouts are understood too.
  /// Returns its weight's name in `weights`, or nothing if the tensor is of no use.
  std::string add(const StoredTensor& tensor, std::string name);
  /// Null if there is none.
  [[nodiscard]] const StoredWeight* find(const std::string& name) const;
};

}  // namespace layerheat::decoders
