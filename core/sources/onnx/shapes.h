// Works out the types of a call's outputs, and their elements where shapes may depend on them.
#pragma once

#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {

/// Fills `call.outputs` as far as they follow from the inputs. Throws `ShapeMismatch`.
void infer_tensors(Call& call, int domain_opset);

// The functions below are the parts of inference. A returned flag says whether the function handled
// the operator.

/// Runs the ONNX standard's own inference function for `call.op`.
bool infer_by_schema(Call& call, const std::string& domain, int opset);
/// Handles ONNX Runtime's operators, for which libonnx has no schema.
bool infer_contrib(Call& call);
/// Handles early and experimental operators, for which libonnx's inference is missing or faulty.
bool infer_early(Call& call);
/// Corrects what the standard's inference function left out or got wrong.
void complete(Call& call);
/// Handles sequences and optionals, item by item.
bool infer_container(Call& call);
/// Computes the elements of the first output, if it is small. Its type must be set already.
void evaluate(Call& call);

}  // namespace layerheat::onnx_import
