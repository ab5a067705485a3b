#include "core/compare/tables.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/text.h"
#include "core/graph/names.h"
#include "core/profile/dequantized.h"

namespace layerheat::compare {
namespace {

/// Unknown if either side is a lower bound: the difference of two bounds bounds nothing.
Cell difference(const Sum& a, const Sum& b) {
  return a.exact && b.exact ? Cell(b.value - a.value) : Cell::Unknown{};
}

std::string operator_of(const Comparison& comparison, const Row& row) {
  const std::size_t side = row.lead[1] ? 1 : 0;
  if (!row.lead[side]) return "";
  return shown_operator(comparison.sides[side]->graph.nodes[row.lead[side]].op);
}

Change change_of(const Comparison& comparison, const RowGroup& bundle) {
  const Change first = comparison.rows[bundle.rows[0]].change;
  return std::ranges::all_of(bundle.rows,
                             [&](std::size_t row) { return comparison.rows[row].change == first; })
             ? first
             : Change::changed;
}

void add_layer_columns(Table& table, const Comparison& comparison,
                       const std::shared_ptr<const std::vector<RowGroup>>& bundles) {
  const auto column = [&](const char* key, const char* title, Unit unit, auto cell) {
    table.add(key, title, unit,
              [bundles, cell](std::size_t place) { return cell((*bundles)[place].rows[0]); });
  };
  for (const std::size_t side : {0U, 1U}) {
    column(side == 0 ? "a" : "b", "", Unit::text, [&, side](std::size_t row) {
      return Cell::Ids{std::from_range,
                       comparison.rows[row].nodes[side] | std::views::transform(&NodeId::value)};
    });
    column(side == 0 ? "a_name" : "b_name", "", Unit::text, [&, side](std::size_t row) {
      const NodeId lead = comparison.rows[row].lead[side];
      return lead ? Cell(comparison.sides[side]->graph.nodes[lead].name) : Cell();
    });
  }
  if (comparison.latency) {
    column("cause", "Likely cause", Unit::text, [&](std::size_t row) {
      const auto& cause = comparison.latency->rows[row].cause;
      return cause ? Cell(name_of(*cause)) : Cell();
    });
  }
  if (comparison.outputs) {
    column("error", "Error", Unit::plain, [&](std::size_t row) {
      return comparison.outputs->rows[row].transform(
          [](const Deviation& each) { return each.scaled; });
    });
  }
  column("what", "What", Unit::text, [&](std::size_t row) {
    std::vector<Message> what = comparison.rows[row].what;
    for (const std::size_t side : {0U, 1U}) {
      const Analysis& own = *comparison.sides[side];
      if (const NodeId lead = comparison.rows[row].lead[side];
          lead && own.profile() && ran_dequantized(own.graph, *own.profile(), lead))
        what.push_back(say("{} ran in float", side == 0 ? "A" : "B"));
    }
    return what;
  });
}

}  // namespace

std::vector<RowGroup> bundles_by(By by, const Comparison& comparison) {
  std::vector<RowGroup> bundles;
  std::map<std::string, std::size_t> places;
  const auto add = [&](const Message& name, std::size_t row) {
    if (places.try_emplace(name.id, bundles.size()).second) bundles.push_back({name});
    bundles[places[name.id]].rows.push_back(row);
  };
  for (std::size_t index = 0; index < comparison.rows.size(); ++index) {
    const Row& row = comparison.rows[index];
    const std::size_t side = row.lead[1] ? 1 : 0;
    if (by == By::node) {
      bundles.push_back({comparison.name_of(index), {index}});
    } else if (by == By::op || !row.lead[side]) {
      add(row.lead[side] ? verbatim(operator_of(comparison, row)) : comparison.name_of(index),
          index);
    } else {
      const Graph& graph = comparison.sides[side]->graph;
      const std::string& path = graph.groups[graph.nodes[row.lead[side]].group].path;
      for (auto dot = path.find('.'); dot != std::string::npos; dot = path.find('.', dot + 1))
        add(verbatim(path.substr(0, dot)), index);
      add(path.empty() ? say("(no module)") : verbatim(path), index);
    }
  }
  return bundles;
}

std::vector<RowGroup> ranked(std::vector<RowGroup> bundles, const Comparison& comparison,
                             Metric metric) {
  std::vector<std::pair<std::array<double, 2>, RowGroup>> sized;
  for (RowGroup& bundle : bundles) {
    std::array<double, 2> size{};
    bool diverges = false;
    for (const std::size_t row : bundle.rows) {
      size = {size[0] + comparison.delta(row, metric),
              size[1] + comparison.delta(row, Metric::params)};
      diverges = diverges || (comparison.outputs &&
                              !comparison.outputs->rows[row].value_or(Deviation{}).within);
    }
    if (size[0] != 0 || diverges || change_of(comparison, bundle) != Change::same)
      sized.emplace_back(std::array{std::abs(size[0]), std::abs(size[1])}, std::move(bundle));
  }
  std::ranges::stable_sort(sized, std::greater{}, [](const auto& entry) { return entry.first; });
  return {std::from_range, sized | std::views::values | std::views::as_rvalue};
}

Table bundle_table(const Comparison& comparison, By by, std::vector<RowGroup> bundles) {
  const auto shared = std::make_shared<const std::vector<RowGroup>>(std::move(bundles));
  Table table{.rows = shared->size()};
  const auto column = [&](const std::string& key, std::string_view title, Unit unit, auto cell) {
    table.add(key, title, unit,
              [shared, cell](std::size_t place) { return cell((*shared)[place]); });
  };
  constexpr std::array<std::pair<const char*, const char*>, 3> names{
      {{"name", "Layer"}, {"module", "Module"}, {"op", "Operator"}}};
  const auto [key, title] = names.at(static_cast<std::size_t>(by));
  column(key, title, Unit::text, [](const RowGroup& bundle) { return bundle.name; });
  if (by == By::node)
    column("op", "Operator", Unit::text, [&](const RowGroup& bundle) {
      return operator_of(comparison, comparison.rows[bundle.rows[0]]);
    });
  column("change", "Change", Unit::text,
         [&](const RowGroup& bundle) { return name_of(change_of(comparison, bundle)); });

  const auto counts = [&](const std::string& name, std::string_view heading, Sum Costs::* member) {
    const auto sum = [&comparison, member](const RowGroup& bundle, std::size_t side) {
      Sum total;
      for (const std::size_t row : bundle.rows) total += comparison.rows[row].costs[side].*member;
      return total;
    };
    column("a_" + name, "", Unit::count, [sum](const RowGroup& bundle) { return sum(bundle, 0); });
    column("b_" + name, "", Unit::count, [sum](const RowGroup& bundle) { return sum(bundle, 1); });
    // Of the known nodes, as the totals are.
    column("delta_" + name, heading, Unit::count, [sum](const RowGroup& bundle) {
      const Both<Sum> sums{sum(bundle, 0), sum(bundle, 1)};
      return sums[0].value == sums[1].value ? difference(sums[0], sums[1])
                                            : Cell(sums[1].value - sums[0].value);
    });
    table.columns.back().is_signed = true;
  };
  counts("params", "Δ Params", &Costs::params);
  counts("macs", "Δ MACs", &Costs::macs);
  counts("flops", "Δ FLOPs", &Costs::flops);
  counts("activations", "", &Costs::activations);
  const auto time = [&comparison](double of_a, double of_b) {
    return [&comparison, of_a, of_b](const RowGroup& bundle) {
      if (!comparison.latency) return Cell();
      double total = 0;
      for (const std::size_t row : bundle.rows)
        total += (of_a * comparison.latency->rows[row].time[0]) +
                 (of_b * comparison.latency->rows[row].time[1]);
      return Cell(total);
    };
  };
  column("a_latency_us", "", Unit::time, time(1, 0));
  column("b_latency_us", "", Unit::time, time(0, 1));
  column("delta_latency_us", "Δ Latency", Unit::time, time(-1, 1));
  table.columns.back().is_signed = true;
  if (by == By::node) add_layer_columns(table, comparison, shared);
  return table;
}

std::vector<Total> totals_of(const Comparison& comparison) {
  const auto& [a, b] = comparison.sides;
  std::vector<Total> totals;
  const auto add = [&](std::string_view key, std::string_view title, Unit unit, const Cell& first,
                       const Cell& second, const Cell& delta) {
    const bool has_ratio = delta.number() && first.number() > 0.0;
    totals.push_back({key,
                      title,
                      unit,
                      {first, second},
                      delta,
                      has_ratio ? Cell(*delta.number() / *first.number()) : Cell()});
  };
  const auto add_sum = [&](std::string_view key, std::string_view title, Unit unit,
                           const Sum& first, const Sum& second) {
    add(key, title, unit, first, second, difference(first, second));
  };
  add_sum("params", "Params", Unit::count, a->counts.total.params, b->counts.total.params);
  add_sum("param_bytes", "Weights", Unit::bytes, a->counts.total.param_bytes,
          b->counts.total.param_bytes);
  add_sum("macs", "MACs", Unit::count, a->counts.total.macs, b->counts.total.macs);
  add_sum("flops", "FLOPs", Unit::count, a->counts.total.flops, b->counts.total.flops);
  add_sum("activations", "Activations", Unit::count, a->counts.total.activations,
          b->counts.total.activations);
  if (comparison.latency)
    add("latency_us", "Latency", Unit::time, a->profile()->latency.median,
        b->profile()->latency.median, b->profile()->latency.median - a->profile()->latency.median);
  return totals;
}

std::vector<WaterfallStep> waterfall(const Comparison& comparison, std::size_t most_rows) {
  std::vector<WaterfallStep> steps;
  double rest = 0;
  for (const RowGroup& bundle :
       ranked(bundles_by(By::node, comparison), comparison, Metric::latency)) {
    const double delta = comparison.latency->rows[bundle.rows[0]].delta();
    if (steps.size() < most_rows && delta != 0) {
      steps.push_back({bundle.name.text(), bundle.rows[0], delta});
    } else {
      rest += delta;
    }
  }
  if (rest != 0) steps.push_back({"other_layers", std::nullopt, rest});
  for (const Overhead& each : comparison.latency->overheads) {
    if (each.latency_us != 0) steps.push_back({each.kind, std::nullopt, each.latency_us});
  }
  return steps;
}

}  // namespace layerheat::compare
