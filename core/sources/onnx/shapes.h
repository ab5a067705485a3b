// Works out the types of a call's outputs, and their elements where shapes may depend on them.
#pragma once

#include "core/sources/onnx/call.h"

namespace layerheat::onnx_import {

/// Fills `call.outputs` as far as they follow from the inputs. Throws `ShapeMismatch`.
void infer(Call& call, int domain_opset);

// The parts of `infer`. Those that return a flag say whether the operator is theirs.

/// By the standard's own inference function for `call.op`.
bool infer_by_schema(Call& call, const std::string& domain, int opset);
/// ONNX Runtime's operators, for which libonnx has no schema.
bool infer_contrib(Call& call);
/// The early and the experimental operators, for which it has none or a faulty one.
bool infer_early(Call& call);
/// Mends what the standard's function has left out or got wrong.
void complete(Call& call);
/// Sequences and optionals, item by item.
bool infer_container(Call& call);
/// Computes the elements of the first output, whose type is set, if it is small.
void evaluate(Call& call);

}  // namespace layerheat::onnx_import
