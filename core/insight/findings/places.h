// Names the place in the user's program that some time belongs to.
#pragma once

#include "core/timing/analysis/view.h"

namespace layerheat {

/// Nodes, each with some microseconds.
using NodeTimes = std::vector<std::pair<NodeId, double>>;

double total_us(const NodeTimes& times);
/// Returns the nodes with the longest time first, each once.
std::vector<NodeId> by_time(NodeTimes times);

/// Returns a text such as "layers.0.attn (model.py:41)".
std::string where_of(const Graph& graph, NodeId node);
/// Names the line and the modules that hold most of the time, as in "layers.*.attn (model.py:41)".
std::string where_of(const Graph& graph, const NodeTimes& times);
/// Names the place of an idle time. The text is never empty.
Message where_of(View view, const IdleTime& time);

/// The idle time of one cause in one place.
struct IdlePart {
  IdleCause cause = IdleCause::unknown;
  Message where;
  double latency_us = 0;
};

/// Divides the idle time of a GPU, or the time between nodes on a CPU. The largest part is first.
std::vector<IdlePart> idle_parts(View view);

/// Returns words such as "Data loader".
Message cause_words(IdleCause cause);

}  // namespace layerheat
