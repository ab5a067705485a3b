// The columns that nodes, modules, blocks and types have in common. A row has `costs()` and
// `latency()`.
#pragma once

#include "core/output/table/columns.h"

namespace layerheat {

inline Cell share_of(const Sum& part, const Sum& whole) {
  if (!part.exact) return Cell::Unknown{};
  return whole.value > 0 ? static_cast<double>(part.value) / static_cast<double>(whole.value) : 0.0;
}

/// Returns nothing if the node has no time of its own.
inline std::optional<double> latency_of(View view, NodeId id) {
  if (!view.timed()) return std::nullopt;
  return view.timings->nodes[id].latency.transform(
      [](const Spread& spread) { return spread.median; });
}

template <class Row>
auto cost(Sum Costs::* member) {
  return [member](const Row& row) { return row.costs().*member; };
}

template <class Row>
Columns<Row> main_cost_columns() {
  return {{"params", "Params", Unit::params, cost<Row>(&Costs::params)},
          {"macs", "MACs", Unit::count, cost<Row>(&Costs::macs)},
          {"flops", "FLOPs", Unit::count, cost<Row>(&Costs::flops)},
          {"activations", "Activations", Unit::count, cost<Row>(&Costs::activations)},
          {"status", "", Unit::text, [](const Row& row) { return status_of(row.costs().exact()); }},
          {"latency_us", "Latency", Unit::time, &Row::latency, nullptr, has_timings}};
}

template <class Row>
Columns<Row> detailed_cost_columns() {
  const auto flops_share = [](const Row& row) {
    return share_of(row.costs().flops, row.view->counts.total.flops);
  };
  const auto latency_share = [](const Row& row) {
    const double whole = row.view.timings->nodes_us;
    return Cell(row.latency()).number().transform([&](double time) {
      return whole > 0 ? time / whole : 0;
    });
  };
  return {{"param_bytes", "", Unit::bytes, cost<Row>(&Costs::param_bytes)},
          {"bytes_read", "", Unit::bytes, cost<Row>(&Costs::bytes_read)},
          {"bytes_written", "", Unit::bytes, cost<Row>(&Costs::activation_bytes)},
          {"arithmetic_intensity", "", Unit::plain,
           [](const Row& row) { return row.costs().intensity(); }},
          {"flops_share", "Share", Unit::share, flops_share, nullptr, lacks_timings},
          {"latency_share", "Share", Unit::share, latency_share, has_timings},
          device_column<Row>()};
}

}  // namespace layerheat
