// Undoes the renaming that ONNX Runtime does around the conversions which it adds to a graph.
#pragma once

#include "core/graph/graph.h"
#include "core/wire/onnx_wire.h"

namespace layerheat {

/// A copy between devices, and a cast for an operator that has no kernel of the file's type, give
/// one value two names. Afterwards each has its first name again, and such a node has neither
/// inputs nor outputs nor a name.
std::vector<wire::NodeOutline> with_first_names(std::vector<wire::NodeOutline> executed);

/// A message of the runtime's, with the names in the file for the tokens that it knows them by.
std::string with_file_names(const std::string& message, const Graph& graph);

/// Of the operators that ran for some nodes, the one that does the work, without its domain.
std::string main_operator(const std::vector<std::string>& operators);

}  // namespace layerheat
