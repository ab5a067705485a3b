// Finds libonnx's schemas. Its own registry first builds all six hundred, which takes longer than
// reading a model, so those of the standard domain are built here as they are needed.
#pragma once

#include <onnx/defs/schema.h>

namespace layerheat::onnx_import {

/// Returns the operator's schema in that opset of its domain, or null if libonnx has none.
const onnx::OpSchema* find_schema(const std::string& op, int opset, const std::string& domain);

}  // namespace layerheat::onnx_import
