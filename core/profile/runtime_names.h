// Undoes the renaming that ONNX Runtime does around the conversions which it adds to a graph.
#pragma once

#include "core/wire/onnx_wire.h"

namespace layerheat {

/// A copy between devices, and a cast for an operator that has no kernel of the file's type, give
/// one value two names. Afterwards each has its first name again, and such a node has neither
/// inputs nor outputs nor a name.
std::vector<wire::NodeOutline> with_first_names(std::vector<wire::NodeOutline> executed);

}  // namespace layerheat
