// Decodes the blocks of GGUF's quantized types.
#pragma once

#include "core/model/graph/tensor_type.h"

namespace layerheat {

/// One element of a block. Its real value is `number` × `scale` + `shift`.
struct BlockElement {
  float number = 0;
  float scale = 0;
  float shift = 0;
};

struct BlockFormat {
  Packing packing;
  std::int64_t elements;
  std::int64_t bytes;
  /// Null for the types whose values come from llama.cpp's lattices, which are not decoded.
  BlockElement (*element)(std::string_view block, unsigned index) = nullptr;
};

/// Returns null if `packing` is no block type of GGUF.
const BlockFormat* block_format(Packing packing);

}  // namespace layerheat
