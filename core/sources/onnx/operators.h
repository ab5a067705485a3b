// Translates ONNX operators into the common vocabulary.
#pragma once

#include "core/model/graph/operation.h"
#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {

/// `call` must have its output types. An operator with no rule gives `Kind::unknown`.
Operation translate(const Call& call);

/// Translates the attention operators of the ONNX standard and of ONNX Runtime.
Operation translate_attention(const Call& call);

bool draws_random(const std::string& op);

}  // namespace layerheat::onnx_import
