// Quantized and fused operators that amount to a standard operator with its inputs in other slots.
#pragma once

#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {

struct Variant {
  std::string standard;
  /// The slot of each of the standard operator's inputs, or -1. The other inputs are scales and
  /// zero points.
  std::vector<int> slots;
  /// Operations per output on top of the standard operator's.
  int extra_operations = 0;
};

/// Whether this is the domain of NCHWc, ONNX Runtime's layout with the channels in blocks.
inline bool is_blocked(const std::string& domain) { return domain == "com.microsoft.nchwc"; }
/// The domains in which Brevitas, FINN and QONNX write their quantizers.
bool is_qonnx(const std::string& domain);
/// A QONNX quantizer returns floats in its first input's shape, rounded to a narrower type.
bool is_qonnx_quantizer(const std::string& op);

/// Returns null if the operator is not a variant.
const Variant* variant_of(const std::string& op);

/// Rewrites a variant's call with the standard operator's name and inputs.
Call as_standard(const Call& call, const Variant& variant);

}  // namespace layerheat::onnx_import
