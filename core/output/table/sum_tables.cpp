#include <map>
#include <ranges>

#include "core/insight/breakdown/blocks.h"
#include "core/output/table/cost_columns.h"
#include "core/output/table/table_parts.h"

namespace layerheat {
namespace {

double backward_time(View view, NodeId id) {
  return view->graph.nodes[id].pass == Pass::backward ? latency_of(view, id).value_or(0) : 0;
}

/// Returns each module's time in the backward pass, with the modules inside it.
IdVector<GroupId, double> backward_times(View view) {
  const Graph& graph = view->graph;
  IdVector<GroupId, double> times(graph.groups.size());
  for (const NodeId id : graph.nodes.ids()) times[graph.nodes[id].group] += backward_time(view, id);
  for (const GroupId id : graph.groups.ids() | std::views::drop(1) | std::views::reverse)
    times[graph.groups[id].parent] += times[id];
  return times;
}

struct SumRow {
  View view;
  std::string name;
  std::string type;
  std::optional<std::int64_t> depth;
  std::int64_t count = 1;
  Costs sums;
  std::optional<double> time_us;
  std::string slow_twin;
  std::optional<double> slow_ratio;
  double backward_us = 0;

  [[nodiscard]] const Costs& costs() const { return sums; }
  [[nodiscard]] std::optional<double> latency() const { return time_us; }
  [[nodiscard]] std::int64_t module_depth() const { return depth.value_or(0); }

  void add(const Costs& more, std::optional<double> time) {
    sums += more;
    if (time) time_us = time_us.value_or(0) + *time;
  }
  void add(NodeId id) {
    add(view->counts.nodes[id], latency_of(view, id));
    backward_us += backward_time(view, id);
  }
  void add(GroupId id, const IdVector<GroupId, double>& backward) {
    add(view->counts.groups[id], view.timed() ? view.timings->groups[id] : std::nullopt);
    backward_us += backward[id];
  }
};

Columns<SumRow> sum_columns(By by) {
  using Row = const SumRow&;
  const bool counted = by == By::block || by == By::type;
  Columns<SumRow> columns{{"op", "Operator", Unit::text, &SumRow::name}};
  if (by != By::op)
    columns = {{"module",
                std::map<By, const char*>{
                    {By::module, "Module"}, {By::block, "Block"}, {By::type, ""}}[by],
                Unit::text, [](Row row) { return text_or_blank(row.name); }},
               {"type", "Type", Unit::text, &SumRow::type},
               {"depth", "", Unit::plain, &SumRow::depth}};
  // People read the count beside the name. Files have it after the columns that a module has too.
  if (counted) columns.push_back({"", "Count", Unit::plain, &SumRow::count});
  columns.push_back({"nodes", "Nodes", Unit::plain, [](Row row) { return row.sums.nodes; }});
  columns.append_range(main_cost_columns<SumRow>());
  columns.append_range(detailed_cost_columns<SumRow>());
  if (counted) columns.push_back({"count", "", Unit::plain, &SumRow::count});
  if (by == By::block)
    columns.append_range(Columns<SumRow>{
        {"slow_twin", "", Unit::text, [](Row row) { return text_or_blank(row.slow_twin); },
         has_timings},
        {"slow_twin_ratio", "", Unit::plain, &SumRow::slow_ratio, has_timings},
        {"", "Slower than identical blocks", Unit::text,
         [](Row row) {
           return row.slow_ratio ? std::format("{} ({:.1f}×)", row.slow_twin, *row.slow_ratio) : "";
         },
         has_timings}});
  columns.append_range(Columns<SumRow>{
      {"backward_macs", "Backward MACs", Unit::count, cost<SumRow>(&Costs::backward_macs),
       has_backward_pass},
      {"backward_flops", "", Unit::count, cost<SumRow>(&Costs::backward_flops), has_backward_pass},
      {"backward_latency_us", "Backward time", Unit::time,
       [](Row row) { return row.time_us ? Cell(row.backward_us) : Cell(); }, has_backward_pass},
      {"saved_bytes", "Saved", Unit::bytes, cost<SumRow>(&Costs::saved_bytes), has_backward_pass,
       [](View view) { return !view->graph.unlinked; }},
      source_column<SumRow>(),
      {"held_bytes", "Held at the peak", Unit::bytes, cost<SumRow>(&Costs::held_bytes), nullptr,
       has_step_memory}});
  return columns;
}

void put_costliest_first(std::vector<SumRow>& rows) {
  std::ranges::stable_sort(rows, std::greater{}, [](const SumRow& row) {
    return std::pair(row.time_us, row.sums.flops.value);
  });
}

std::int64_t depth_of(const Blocks& blocks, GroupId id) {
  return id == root_group ? 0 : 1 + depth_of(blocks, blocks.modules()[id].parent);
}

/// Depth first. A module in which nothing ran has no row.
std::vector<SumRow> module_rows(View view, bool for_people) {
  const Graph& graph = view->graph;
  const IdVector<GroupId, std::vector<GroupId>> children = modules_in_order(graph, for_people);
  const IdVector<GroupId, double> backward = backward_times(view);
  std::vector<SumRow> rows;
  for (std::vector pending(std::from_range, children[root_group] | std::views::reverse);
       !pending.empty();) {
    const GroupId id = pending.back();
    pending.pop_back();
    pending.append_range(children[id] | std::views::reverse);
    const Group& group = graph.groups[id];
    rows.emplace_back(view, group.path, group.type, std::ranges::count(group.path, '.') + 1)
        .add(id, backward);
  }
  return rows;
}

std::vector<SumRow> block_rows(View view) {
  const Blocks blocks(view);
  const IdVector<GroupId, double> backward = backward_times(view);
  std::vector<SumRow> rows;
  for (const std::vector<GroupId>& members : blocks.members() | std::views::drop(1)) {
    SumRow& row = rows.emplace_back(view, blocks.name_of(members), blocks.type_of(members),
                                    depth_of(blocks, members[0]), std::ssize(members));
    if (blocks.is_found(members[0])) {
      for (const NodeId id : blocks.nodes_in(members)) row.add(id);
    } else {
      for (const GroupId id : members) row.add(id, backward);
    }
    if (const auto slow = slowest_twin(view, blocks, members)) {
      row.slow_twin = blocks.modules()[members[slow->index]].path;
      row.slow_ratio = slow->ratio;
    }
  }
  return rows;
}

std::vector<SumRow> type_rows(View view) {
  const Blocks blocks(view);
  std::vector<SumRow> rows;
  for (const LayerType& type : layer_types(view, blocks)) {
    SumRow& row = rows.emplace_back(view, "", type.name, std::nullopt, type.count);
    for (const NodeId id : type.nodes) row.add(id);
    for (const GroupId id : type.modules)
      row.depth = std::min(row.depth.value_or(most_module_depth), depth_of(blocks, id));
    const auto block_of = [&](GroupId id) { return blocks.modules()[id].block; };
    if (std::ssize(type.modules) == type.count &&
        std::ranges::count(type.modules, block_of(type.modules[0]), block_of) == type.count)
      row.name = blocks.name_of(type.modules);
  }
  put_costliest_first(rows);
  return rows;
}

std::vector<SumRow> op_rows(View view) {
  std::map<std::string, SumRow> by_op;
  for (const NodeId id : view->graph.nodes.ids()) {
    const std::string& op = operator_of(view->graph, view.timings, id);
    by_op.try_emplace(op, view, op).first->second.add(id);
  }
  std::vector rows(std::from_range, by_op | std::views::values);
  put_costliest_first(rows);
  return rows;
}

}  // namespace

Table sum_headings(By by) { return headings(sum_columns(by)); }

Table sum_table(By by, View view, bool for_people) {
  const auto table = [&](std::vector<SumRow> rows) {
    return filled(sum_columns(by), {&view, 1}, std::move(rows));
  };
  if (by == By::module) return table(module_rows(view, for_people));
  if (by == By::block) return table(block_rows(view));
  return table(by == By::type ? type_rows(view) : op_rows(view));
}

}  // namespace layerheat
