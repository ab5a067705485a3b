// Writes the model that ONNX Runtime runs: no weights inside, and names that lead back to the
// graph.
#pragma once

#include "core/runtimes/protocol/messages.h"
#include "core/sources/onnx/walker.h"

namespace layerheat::onnx_import {

protocol::Skeleton make_skeleton(const Source& source, const Walk& walk,
                                 const protocol::MakeSkeleton& request);

}  // namespace layerheat::onnx_import
