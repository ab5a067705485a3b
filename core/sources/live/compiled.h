// Finds the counted calls that each kernel of a compiled module stands for.
#pragma once

#include <unordered_map>

#include "core/sources/live/parts.h"

namespace layerheat::live {

/// The start of the name of each event that marks one call of a compiled kernel.
constexpr std::string_view kernel_mark = "layerheat::kernel_";

struct CompiledKernels {
  /// By the name of a kernel's event: the node that leads the kernel's fused group.
  std::unordered_map<std::string, NodeId> lead_of;
  std::map<NodeId, std::vector<NodeId>> groups;  ///< By their leads. No two share a node.
  std::vector<bool> covered;  ///< For each counted call: whether compiled code did its work.
};

/// Joins the graphs that Dynamo captured to the counted calls, and then follows Inductor's
/// provenance from each kernel to those graphs. The result is empty without such provenance.
CompiledKernels place_compiled(const Json& recording, const CountedGraph& counted,
                               const Counts& counts);

/// Returns the graph breaks and recompilations, each with the node that is nearest to its line.
std::vector<CompilerEvent> compiler_events(const Json& recording, const Graph& graph);

}  // namespace layerheat::live
