// What an ONNX file says about itself, and what libonnx's schemas say about its operators.
#pragma once

#include "core/model/graph/operator_doc.h"
#include "core/sources/onnx/source.h"

namespace layerheat::onnx_import {

std::vector<Property> metadata_of(const Source& source);

/// Describes the newest version of a standard operator.
OperatorDoc describe_operator(const std::string& op);
/// Describes the version that the file uses, together with the node's operands and attributes.
/// `serial` is the node's index in `Source::origins`.
OperatorDoc describe_node(const Source& source, std::size_t serial);

}  // namespace layerheat::onnx_import
