// Reads every weight of an ONNX file once, for its statistics.
#pragma once

#include "core/model/values/tensor_stats.h"
#include "core/sources/onnx/walker.h"

namespace layerheat::onnx_import {

/// A weight that cannot be read has no entry. Quantized weights are described as the stored
/// integers, and one that equals its zero point is a zero.
TensorStats weight_stats(const Source& source, const StoredTensors& stored, const Walk& walk);

}  // namespace layerheat::onnx_import
