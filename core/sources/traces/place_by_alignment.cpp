// torch.profiler names no layers, so its operators are aligned with the model's as two models are.
#include <algorithm>

#include "core/base/text.h"
#include "core/model/matching/rows.h"
#include "core/sources/traces/placing.h"

namespace layerheat::traces {
namespace {

constexpr double least_agreement = 0.95;

bool is_heavy_node(const Graph& graph, NodeId id) {
  return id && graph.nodes[id].kind() >= Kind::convolution &&
         graph.nodes[id].kind() <= Kind::recurrent;
}

std::string label_of(const Graph& graph, const Counts& counts, NodeId id) {
  return std::format("{} ({} MACs)", graph.nodes[id].name, grouped(counts.nodes[id].macs.value));
}

/// Whether both sides have the row, with the same MACs where those are known.
bool agrees(const compare::Row& row) {
  const auto& [a, b] = row.costs;
  return row.lead[0] && row.lead[1] &&
         (!a.macs.exact || !b.macs.exact || a.macs.value == b.macs.value);
}

/// Refuses a trace of another model. If the trace has shapes, the evidence is the MACs. Otherwise
/// it is the number of layers that multiply.
void check_agreement(const std::vector<compare::Row>& rows,
                     const compare::Both<const Graph*>& graphs,
                     const compare::Both<const Counts*>& counts, const Trace& trace) {
  const bool by_macs = counts[0]->total.macs.value > 0 && counts[1]->total.macs.value > 0;
  compare::Both<double> all{};
  compare::Both<double> agreed{};
  compare::Both<std::int64_t> layers{};
  for (const compare::Row& row : rows) {
    for (const std::size_t side : {0U, 1U}) {
      if (!is_heavy_node(*graphs[side], row.lead[side])) continue;
      const double amount = by_macs ? static_cast<double>(row.costs[side].macs.value) : 1;
      ++layers[side];
      all[side] += amount;
      agreed[side] += agrees(row) ? amount : 0;
    }
  }
  if ((trace.partial || agreed[0] >= least_agreement * all[0]) &&
      agreed[1] >= least_agreement * all[1])
    return;
  const Message sizes =
      say("The trace has {} convolution, matmul or attention layers, and the model has {}.",
          layers[1], layers[0]);
  if (!by_macs) refuse_other_model(sizes);
  std::vector evidence{
      sizes, say("The trace has {} MACs, and the model has {}.",
                 grouped(counts[1]->total.macs.value), grouped(counts[0]->total.macs.value))};
  const auto first = std::ranges::find_if(rows, [&](const compare::Row& row) {
    return row.lead[1] && is_heavy_node(*graphs[0], row.lead[0]) && !agrees(row);
  });
  if (first != rows.end())
    evidence.push_back(say("Where the trace has {}, the model has {}.",
                           label_of(*graphs[1], *counts[1], first->lead[1]),
                           label_of(*graphs[0], *counts[0], first->lead[0])));
  if (layers[0] == layers[1]) refuse_other_sizes(joined(evidence));
  if (layers[0] > 0 && layers[1] % layers[0] == 0 && layers[1] > 0)
    evidence.push_back(trace.how_to_record.steps);
  refuse_other_model(joined(evidence));
}

}  // namespace

std::vector<Placed> place_by_alignment(const Trace& trace, const Graph& model,
                                       const Counts& counts) {
  const Counts own_counts = count(trace.graph);
  const std::vector<compare::Row> rows =
      compare::compare_graphs(model, counts, trace.graph, own_counts, true);
  check_agreement(rows, {&model, &trace.graph}, {&counts, &own_counts}, trace);
  std::vector<Placed> places;
  for (const compare::Row& row : rows) {
    if (!agrees(row)) continue;
    Placed& place = places.emplace_back(row.nodes[1], row.nodes[0]);
    std::erase_if(place.of_model, [&](NodeId id) {
      return id != row.lead[0] && !writes_memory(model.nodes[id].kind());
    });
  }
  return places;
}

}  // namespace layerheat::traces
