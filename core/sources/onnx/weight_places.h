// Finds where an ONNX file keeps a weight, and the scales and zero points that belong to it.
#pragma once

#include "core/sources/onnx/payloads.h"
#include "core/sources/onnx/stored.h"

namespace layerheat::onnx_import {

/// Throws a `Failure` if the weight's file is missing.
LocatedWeight locate_weight(const Source& source, const StoredTensors& stored,
                            const Stored& weight);

}  // namespace layerheat::onnx_import
