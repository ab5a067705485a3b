// Follows the memory of a step from moment to moment. Every source of `StepMemory` comes here.
#pragma once

#include "core/model/costs/memory.h"

namespace layerheat {

constexpr auto all_holdings = magic_enum::enum_values<Holding>();

/// The memory in use at one moment.
struct MemoryAt {
  std::int32_t moment = 0;
  NodeId node;
  MemoryUse use;
};

/// Gives a kind to each block that is still `temporary`, by the pass that makes it and the pass
/// that frees it. A counted step is a steady one, so its optimizer's state exists from the start.
void tell_kinds(const Graph& graph, StepMemory& memory);

MemoryAt peak_of(const StepMemory& memory);

/// Returns about `columns` equal parts of the step for a chart, each with its fullest moment. A
/// pass with few moments, as an optimizer's is, is stretched so that it can be seen.
std::vector<MemoryAt> chart_columns(const Graph& graph, const StepMemory& memory,
                                    std::size_t columns);

/// Returns the bytes that each node holds at that moment.
IdVector<NodeId, Sum> held_at(const Graph& graph, const StepMemory& memory, std::int32_t moment);

/// Returns what each node holds at the peak of a graph whose memory is not followed. That peak is
/// the node with the most `live_bytes`. A node holds the weights that it is the first to read, and
/// its results that are still to be read.
IdVector<NodeId, Sum> held_at_peak(const Graph& graph, const IdVector<NodeId, Sum>& live_bytes);

}  // namespace layerheat
