// Quantized and fused operators that are a standard operator with its inputs in other places.
#pragma once

#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {

struct Variant {
  std::string standard;
  /// Where the standard operator's inputs stand; -1 for none. The other inputs are scales and zero
  /// points.
  std::vector<int> slots;
  /// Operations per output on top of the standard operator's.
  int extra_operations = 0;
};

/// The domain of ONNX Runtime's layout with the channels in blocks, NCHWc.
inline bool is_blocked(const std::string& domain) { return domain == "com.microsoft.nchwc"; }
/// The domains in which Brevitas, FINN and QONNX write their quantizers.
bool is_qonnx(const std::string& domain);
/// Each gives floats of its first input's shape, rounded to a narrower type.
bool is_qonnx_quantizer(const std::string& op);

/// Null for an operator that is no variant.
const Variant* variant_of(const std::string& op);

/// The same call, with the standard operator's name and inputs.
Call as_standard(const Call& call, const Variant& variant);

}  // namespace layerheat::onnx_import
