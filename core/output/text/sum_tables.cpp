#include "core/output/text/sum_tables.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/insight/breakdown/blocks.h"
#include "core/output/text/cost_columns.h"

namespace layerheat {
namespace {

double backward_time(const Analysis& analysis, NodeId id) {
  return analysis.graph.nodes[id].pass() == "backward" ? latency_of(analysis, id).value_or(0) : 0;
}

/// Each module's, with the modules inside it.
IdVector<GroupId, double> backward_times(const Analysis& analysis) {
  const Graph& graph = analysis.graph;
  IdVector<GroupId, double> times(graph.groups.size());
  for (const NodeId id : graph.nodes.ids())
    times[graph.nodes[id].group] += backward_time(analysis, id);
  for (const GroupId id : graph.groups.ids() | std::views::drop(1) | std::views::reverse)
    times[graph.groups[id].parent] += times[id];
  return times;
}

struct SumRow {
  std::string name;
  std::string type;
  std::optional<std::int64_t> depth;
  std::int64_t count = 1;
  Costs costs;
  std::optional<double> latency;
  std::string slow_twin;
  std::optional<double> slow_ratio;
  double backward_us = 0;

  void add(const Costs& more, std::optional<double> time) {
    costs += more;
    if (time) latency = latency.value_or(0) + *time;
  }
  void add(const Analysis& analysis, NodeId id) {
    add(analysis.counts.nodes[id], latency_of(analysis, id));
    backward_us += backward_time(analysis, id);
  }
  void add(const Analysis& analysis, GroupId id, const IdVector<GroupId, double>& backward) {
    backward_us += backward[id];
    add(analysis.counts.groups[id],
        analysis.profile() ? analysis.profile()->groups[id] : std::nullopt);
  }
};

/// Adds the columns that show members of its rows.
class SumTable {
 public:
  SumTable(const Analysis& analysis, std::vector<SumRow> rows)
      : analysis_(analysis),
        rows_(std::make_shared<const std::vector<SumRow>>(std::move(rows))),
        table_{.rows = rows_->size()} {}

  template <class Member>
  SumTable& add(const char* key, const char* title, Unit unit, const Member& member) {
    table_.add(key, title, unit, [rows = rows_, member](std::size_t row) {
      return std::invoke(member, (*rows)[row]);
    });
    return *this;
  }

  SumTable& add_costs() {
    add("nodes", "Nodes", Unit::plain, [](const SumRow& row) { return row.costs.nodes; });
    CostColumns costs(
        table_, analysis_,
        [rows = rows_](std::size_t row) -> const Costs& { return (*rows)[row].costs; },
        [rows = rows_](std::size_t row) { return (*rows)[row].latency; });
    costs.add_main();
    costs.add_details();
    return *this;
  }

  /// People read the count beside the name, and files have it after the columns of a module.
  SumTable& add_module_columns(const char* title, bool counted) {
    const auto or_blank = [](std::string SumRow::* member) {
      return [member](const SumRow& row) {
        return (row.*member).empty() ? Cell() : Cell(row.*member);
      };
    };
    table_.depth = [rows = rows_](std::size_t row) { return (*rows)[row].depth.value_or(0); };
    add("module", title, Unit::text, or_blank(&SumRow::name));
    add("type", "Type", Unit::text, &SumRow::type);
    add("depth", "", Unit::plain, &SumRow::depth);
    if (counted) add("", "Count", Unit::plain, &SumRow::count);
    add_costs();
    return counted ? add("count", "", Unit::plain, &SumRow::count) : *this;
  }

  Table table() {
    if (!analysis_.counts.trains) return std::move(table_);
    add("backward_macs", "Backward MACs", Unit::count,
        [](const SumRow& row) { return row.costs.backward_macs; });
    add("backward_flops", "", Unit::count,
        [](const SumRow& row) { return row.costs.backward_flops; });
    add("backward_latency_us", "Backward time", Unit::time,
        [](const SumRow& row) { return row.latency ? Cell(row.backward_us) : Cell(); });
    add("saved_bytes", analysis_.graph.unlinked ? "" : "Saved", Unit::bytes,
        [](const SumRow& row) { return row.costs.saved_bytes; });
    return std::move(table_);
  }

 private:
  const Analysis& analysis_;
  std::shared_ptr<const std::vector<SumRow>> rows_;
  Table table_;
};

void put_costliest_first(std::vector<SumRow>& rows) {
  std::ranges::stable_sort(rows, std::greater{}, [](const SumRow& row) {
    return std::pair(row.latency, row.costs.flops.value);
  });
}

std::int64_t depth_of(const Blocks& blocks, GroupId id) {
  return id == root_group ? 0 : 1 + depth_of(blocks, blocks.modules()[id].parent);
}

}  // namespace

Table module_table(const Analysis& analysis, bool for_people) {
  const Graph& graph = analysis.graph;
  const IdVector<GroupId, std::vector<GroupId>> children = modules_in_order(graph, for_people);
  const IdVector<GroupId, double> backward = backward_times(analysis);
  std::vector<SumRow> rows;
  for (std::vector pending(std::from_range, children[root_group] | std::views::reverse);
       !pending.empty();) {
    const GroupId id = pending.back();
    pending.pop_back();
    pending.append_range(children[id] | std::views::reverse);
    const Group& group = graph.groups[id];
    rows.emplace_back(group.path, group.type, std::ranges::count(group.path, '.') + 1)
        .add(analysis, id, backward);
  }
  return SumTable(analysis, std::move(rows)).add_module_columns("Module", false).table();
}

Table block_table(const Analysis& analysis) {
  const Blocks blocks(analysis);
  const IdVector<GroupId, double> backward = backward_times(analysis);
  std::vector<SumRow> rows;
  for (const std::vector<GroupId>& members : blocks.members() | std::views::drop(1)) {
    SumRow& row = rows.emplace_back(blocks.name_of(members), blocks.type_of(members),
                                    depth_of(blocks, members[0]), std::ssize(members));
    if (blocks.is_found(members[0])) {
      for (const NodeId id : blocks.nodes_in(members)) row.add(analysis, id);
    } else {
      for (const GroupId id : members) row.add(analysis, id, backward);
    }
    if (const auto slow = slowest_twin(analysis, blocks, members)) {
      row.slow_twin = blocks.modules()[members[slow->index]].path;
      row.slow_ratio = slow->ratio;
    }
  }
  SumTable table(analysis, std::move(rows));
  table.add_module_columns("Block", true);
  if (!analysis.profile()) return table.table();
  return table
      .add("slow_twin", "", Unit::text,
           [](const SumRow& row) { return row.slow_ratio ? Cell(row.slow_twin) : Cell(); })
      .add("slow_twin_ratio", "", Unit::plain, &SumRow::slow_ratio)
      .add("", "Slower than its twins", Unit::text,
           [](const SumRow& row) {
             return row.slow_ratio ? std::format("{} ({:.1f}×)", row.slow_twin, *row.slow_ratio)
                                   : "";
           })
      .table();
}

Table type_table(const Analysis& analysis) {
  const Blocks blocks(analysis);
  std::vector<SumRow> rows;
  for (const LayerType& type : layer_types(analysis, blocks)) {
    SumRow& row = rows.emplace_back("", type.name, std::nullopt, type.count);
    for (const NodeId id : type.nodes) row.add(analysis, id);
    for (const GroupId id : type.modules)
      row.depth = std::min(row.depth.value_or(most_module_depth), depth_of(blocks, id));
    const auto block_of = [&](GroupId id) { return blocks.modules()[id].block; };
    if (std::ssize(type.modules) == type.count &&
        std::ranges::count(type.modules, block_of(type.modules[0]), block_of) == type.count)
      row.name = blocks.name_of(type.modules);
  }
  put_costliest_first(rows);
  return SumTable(analysis, std::move(rows)).add_module_columns("", true).table();
}

Table op_table(const Analysis& analysis) {
  std::map<std::string, SumRow> by_op;
  for (const NodeId id : analysis.graph.nodes.ids()) {
    const std::string& op = operator_of(analysis.graph, analysis.profile(), id);
    by_op.try_emplace(op, op).first->second.add(analysis, id);
  }
  std::vector rows(std::from_range, by_op | std::views::values);
  put_costliest_first(rows);
  return SumTable(analysis, std::move(rows))
      .add("op", "Operator", Unit::text, &SumRow::name)
      .add_costs()
      .table();
}

}  // namespace layerheat
