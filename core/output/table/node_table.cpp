#include "core/output/table/table_parts.h"

#include <cmath>
#include <ranges>

#include "core/insight/metrics/metric.h"
#include "core/model/costs/rules.h"
#include "core/output/table/cost_columns.h"

namespace layerheat {
namespace {

struct NodeRow {
  View view;
  NodeId id;
  Sum flops_so_far;

  [[nodiscard]] const Node& node() const { return view->graph.nodes[id]; }
  [[nodiscard]] const std::string& module() const { return view->graph.groups[node().group].path; }
  [[nodiscard]] const Costs& costs() const { return view->counts.nodes[id]; }
  [[nodiscard]] const NodeTiming& timing() const { return view.timings->nodes[id]; }
  [[nodiscard]] Cell latency() const {
    return view.timed() ? measure(view, Metric::latency, id) : Cell();
  }
  [[nodiscard]] std::int64_t module_depth() const {
    return module().empty() ? 0 : std::ranges::count(module(), '.') + 1;
  }
  [[nodiscard]] bool minor() const {
    constexpr double notable = 0.02;  // On a GPU even a scalar takes a kernel.
    if (view.timed() && latency_of(view, id) > notable * view.timings->nodes_us) return false;
    return node().kind() == Kind::shape || node().kind() == Kind::constant;
  }
};

Cell sizes_cell(const std::vector<double>& sizes) { return sizes.empty() ? Cell() : sizes; }

auto from_roofline(auto member) {
  return [member](const NodeRow& row) {
    return row.timing().roofline ? Cell(std::invoke(member, *row.timing().roofline)) : Cell();
  };
}

std::string_view bound_name(const RooflinePoint& point) { return name_of(point.bound); }
Cell node_id(const NodeRow& row) { return id_cell(row.id); }
Cell node_name(const NodeRow& row) { return row.node().name; }

Columns<NodeRow> count_columns() {
  using Row = const NodeRow&;
  Columns<NodeRow> columns{
      {"id", "", Unit::plain, node_id},
      {"name", "Node", Unit::text, node_name},
      {"op", "Operator", Unit::text, [](Row row) { return row.node().op; }},
      {"kind", "", Unit::text, [](Row row) { return name_of(row.node().kind()); }},
      {"module", "", Unit::text, &NodeRow::module},
      {"output_shapes", "Output", Unit::text, [](Row row) {
         Cell::Shapes shapes;
         for (const TensorId output : row.node().outputs)
           shapes.push_back(row.view->graph.tensors[output].type.shape);
         return shapes;
       }}};
  columns.append_range(main_cost_columns<NodeRow>());
  columns.push_back({"fused_into", "", Unit::plain, [](Row row) {
                       return id_cell(row.view.timed() ? row.timing().fused_into : NodeId());
                     }});
  columns.append_range(detailed_cost_columns<NodeRow>());
  columns.append_range(Columns<NodeRow>{
      {"flops_cumulative_share", "", Unit::share,
       [](Row row) { return share_of(row.flops_so_far, row.view->counts.total.flops); }},
      {"live_bytes", "", Unit::bytes,
       [](Row row) {
         const Sum& bytes = row.view->counts.live_bytes[row.id];
         return bytes.exact ? Cell(bytes) : Cell::Unknown{};
       }},
      {"receptive_field", "", Unit::text,
       [](Row row) { return sizes_cell(row.view->counts.fields[row.id].size); }},
      {"stride", "", Unit::text,
       [](Row row) { return sizes_cell(row.view->counts.fields[row.id].stride); }},
      {"calls", "", Unit::plain, [](Row row) { return row.node().calls; }},
      {"formula", "", Unit::text,
       [](Row row) { return joined(rules::formula(row.node().operation), "; ").text(); }}});
  return columns;
}

Columns<NodeRow> timing_columns() {
  const auto spread = [](double Spread::* member) {
    return [member](const NodeRow& row) {
      // A prediction has an interval only for the whole model.
      return row.timing().latency && !row.view.is_predicted()
                 ? Cell((*row.timing().latency).*member)
                 : Cell();
    };
  };
  const auto seen = [](auto member, const Cell& otherwise = {}) {
    return [member, otherwise](const NodeRow& row) {
      return row.timing().latency ? Cell(row.view.timings->timed(row.id)->*member) : otherwise;
    };
  };
  const auto rate = [](std::optional<double> Work::* amount) {
    return [amount](const NodeRow& row) { return row.timing().per_second(amount); };
  };
  return {{"latency_p5_us", "", Unit::time, spread(&Spread::p5), has_timings},
          {"latency_p95_us", "", Unit::time, spread(&Spread::p95), has_timings},
          {"kernels", "", Unit::text, seen(&TimedNodes::kernels, std::vector<std::string>()),
           has_timings},
          {"profiled_calls", "", Unit::plain, seen(&TimedNodes::calls), has_timings},
          {"fell_back", "On CPU", Unit::text, seen(&TimedNodes::fell_back), has_timings,
           [](View view) { return view.timings->fell_back_us > 0; }},
          {"flops_per_second", "", Unit::flops_rate, rate(&Work::flops), has_timings},
          {"bytes_per_second", "", Unit::bytes_rate, rate(&Work::bytes), has_timings},
          {"bound", "Bound", Unit::text, from_roofline(bound_name), has_timings},
          {"limit_us", "", Unit::time, from_roofline(&RooflinePoint::limit_us), has_timings},
          {"efficiency", "", Unit::share, from_roofline(&RooflinePoint::efficiency), has_timings},
          {"winnable_us", "", Unit::time, from_roofline(&RooflinePoint::winnable_us), has_timings}};
}

/// A new column goes at the end, so that the released ones keep their places.
Columns<NodeRow> node_columns() {
  using Row = const NodeRow&;
  Columns<NodeRow> columns = count_columns();
  columns.append_range(timing_columns());
  columns.append_range(Columns<NodeRow>{
      {"nonzero_macs", "Nonzero MACs", Unit::count,
       [](Row row) { return row.view->values->nonzero_macs[row.id]; }, has_values},
      {"convention_flops", "", Unit::count,
       [](Row row) { return row.view->convention->node_flops[row.id]; }, has_convention},
      {"arithmetic", "", Unit::text,
       [](Row row) {
         return row.timing().arithmetic ? Cell(name_of(*row.timing().arithmetic)) : Cell();
       },
       has_timings},
      {"fused_as", "", Unit::text, [](Row row) { return text_or_blank(row.timing().fused_as); },
       has_timings},
      {"bytes_moved", "", Unit::bytes,
       [](Row row) {
         return row.timing().work.bytes.transform(
             [](double bytes) { return std::int64_t{std::llround(bytes)}; });
       },
       has_timings},
      {"working", "", Unit::text,
       [](Row row) {
         const TimedNodes* timed = row.view.timings->timed(row.id);
         return timed == nullptr
                    ? Cell()
                    : text_or_blank(joined({std::from_range,
                                            timed->terms | std::views::transform(&Term::words)},
                                           "; ")
                                        .text());
       },
       has_prediction},
      source_column<NodeRow>(),
      {"pass", "Pass", Unit::text, [](Row row) { return name_of(row.node().pass); },
       [](View view) { return view->origin.type == Origin::Type::trace || view->counts.trains; },
       [](View view) {
         return std::ranges::any_of(view->graph.nodes,
                                    [](const Node& node) { return node.pass != Pass::forward; });
       }},
      {"backward_of", "", Unit::plain, [](Row row) { return id_cell(row.node().forward); },
       has_backward_pass},
      {"saved_bytes", "", Unit::bytes, cost<NodeRow>(&Costs::saved_bytes), has_backward_pass},
      {"source", "", Unit::text, [](Row row) { return text_or_blank(row.node().source); },
       [](View view) {
         return !std::ranges::all_of(view->graph.nodes, &std::string::empty, &Node::source);
       }},
      {"held_bytes", "Held at the peak", Unit::bytes, cost<NodeRow>(&Costs::held_bytes), nullptr,
       has_step_memory}});
  return columns;
}

}  // namespace

Table node_headings() { return headings(node_columns()); }

Table node_table(View view) {
  std::vector<NodeRow> rows;
  rows.reserve(view->graph.nodes.size());
  for (Sum flops; const NodeId id : view->graph.nodes.ids())
    rows.push_back({view, id, flops += view->counts.nodes[id].flops});
  Table table = filled(node_columns(), {&view, 1}, std::move(rows));
  std::ranges::find(table.columns, "op", &Column::key)->shown = [view](std::size_t row) {
    return operator_of(view->graph, view.timings, NodeId(row));
  };
  if (view->convention) table.retitle("convention_flops", name_of(view->convention->convention));
  return table;
}

Table hot_spot_table(View view, std::size_t most) {
  std::vector<NodeRow> rows;
  for (const NodeId id : costliest(view, Metric::winnable, view->graph.all_nodes(), most))
    rows.push_back({view, id});
  Table table = filled<NodeRow>(
      {{"id", "", Unit::plain, node_id},
       {"name", "Largest possible savings", Unit::text, node_name},
       {"op", "Operator", Unit::text,
        [](const NodeRow& row) { return operator_of(row.view->graph, row.view.timings, row.id); }},
       {"latency_us", "Latency", Unit::time, &NodeRow::latency},
       {"winnable_us", "Possible saving", Unit::time, from_roofline(&RooflinePoint::winnable_us)},
       {"bound", "Bound", Unit::text, from_roofline(bound_name)},
       {"efficiency", "Efficiency", Unit::share, from_roofline(&RooflinePoint::efficiency)}},
      {&view, 1}, std::move(rows));
  table.minor = {};
  return table;
}

}  // namespace layerheat
