// Reads every weight of an ONNX file once, for its statistics.
#pragma once

#include "core/model/values/tensor_stats.h"
#include "core/sources/onnx/walker.h"

namespace layerheat::onnx_import {

/// Returns the statistics of every weight that can be read. For a quantized weight they describe
/// the stored integers, and an integer that equals its zero point counts as a zero.
TensorStats weight_stats(const Source& source, const StoredTensors& stored, const Walk& walk);

}  // namespace layerheat::onnx_import
