#include "core/output/table/comparison_tables.h"

#include <algorithm>
#include <cmath>

#include <map>
#include "core/base/text.h"
#include "core/timing/timings/dequantized.h"

namespace layerheat::compare {
namespace {

/// True if a side has work in these rows for which its trace or prediction has no time.
bool lacks_time(const Comparison& comparison, const RowGroup& bundle, std::size_t side) {
  const Timings& timings = comparison.timings(side);
  if (std::ranges::any_of(bundle.rows, [&](std::size_t row) {
        return comparison.latency->rows[row].partial[side];
      }))
    return true;
  if (timings.recording.placed_share.value_or(1) >= 1) return false;
  bool computes = false;
  for (const std::size_t row : bundle.rows) {
    computes = computes || comparison.rows[row].costs[side].flops.value > 0;
    for (const NodeId id : comparison.rows[row].nodes[side]) {
      if (timings.timed(id) != nullptr) return false;
    }
  }
  return computes;
}

struct BundleRow {
  const Comparison& comparison;
  const RowGroup& bundle;

  /// In a table of layers, each group holds exactly one row.
  [[nodiscard]] std::size_t place() const { return bundle.rows[0]; }
  [[nodiscard]] const Row& layer() const { return comparison.rows[place()]; }

  [[nodiscard]] Sum sum(Sum Costs::* member, std::size_t side) const {
    Sum total;
    for (const std::size_t row : bundle.rows) total += comparison.rows[row].costs[side].*member;
    return total;
  }
  /// Covers the nodes whose cost is known, as the totals do.
  [[nodiscard]] Cell delta(Sum Costs::* member) const {
    const Both<Sum> sums{sum(member, 0), sum(member, 1)};
    const bool unrecorded = (comparison.sides[0]->graph.unlinked && !sums[0].exact) ||
                            (comparison.sides[1]->graph.unlinked && !sums[1].exact);
    return sums[0].value == sums[1].value || unrecorded ? difference(sums[0], sums[1])
                                                        : Cell(sums[1].value - sums[0].value);
  }
  /// Returns A's time times `of_a` plus B's time times `of_b`.
  [[nodiscard]] Cell time(double of_a, double of_b) const {
    if (!comparison.latency) return {};
    if ((of_a != 0 && lacks_time(comparison, bundle, 0)) ||
        (of_b != 0 && lacks_time(comparison, bundle, 1)))
      return Cell::Unknown{};
    double total = 0;
    for (const std::size_t row : bundle.rows)
      total += (of_a * comparison.latency->rows[row].time[0]) +
               (of_b * comparison.latency->rows[row].time[1]);
    return total;
  }
  [[nodiscard]] Cell what() const {
    std::vector<Message> changes = layer().what;
    for (const std::size_t side : {0U, 1U}) {
      const View own = comparison.view(side);
      if (const NodeId lead = layer().lead[side];
          lead && own.timed() && ran_dequantized(own->graph, *own.timings, lead))
        changes.push_back(say("{} ran in float", side == 0 ? "A" : "B"));
    }
    return changes;
  }
};

struct BundleColumn {
  std::string key;
  std::string title;
  Unit unit;
  std::function<Cell(BundleRow)> cell;
};

void add_layer_columns(std::vector<BundleColumn>& columns, bool timed, bool with_outputs) {
  for (const std::size_t side : {0U, 1U}) {
    columns.emplace_back(side == 0 ? "a" : "b", "", Unit::text, [side](BundleRow row) {
      return Cell::Ids{std::from_range,
                       row.layer().nodes[side] | std::views::transform(&NodeId::value)};
    });
    columns.emplace_back(side == 0 ? "a_name" : "b_name", "", Unit::text, [side](BundleRow row) {
      const NodeId lead = row.layer().lead[side];
      return lead ? Cell(row.comparison.sides[side]->graph.nodes[lead].name) : Cell();
    });
  }
  if (timed)
    columns.emplace_back("cause", "Likely cause", Unit::text, [](BundleRow row) {
      const auto& cause = row.comparison.latency->rows[row.place()].cause;
      return cause ? Cell(name_of(*cause)) : Cell();
    });
  if (with_outputs)
    columns.emplace_back("error", "Error", Unit::plain, [](BundleRow row) {
      return row.comparison.outputs->rows[row.place()].transform(
          [](const Deviation& each) { return each.scaled; });
    });
  columns.emplace_back("what", "What differs", Unit::text, &BundleRow::what);
}

std::vector<BundleColumn> bundle_columns(By by, bool timed, bool with_outputs) {
  const std::map<By, std::pair<const char*, const char*>> names{{By::node, {"name", "Layer"}},
                                                                {By::module, {"module", "Module"}},
                                                                {By::op, {"op", "Operator"}},
                                                                {By::block, {"module", "Block"}},
                                                                {By::type, {"type", "Type"}}};
  std::vector<BundleColumn> columns{{names.at(by).first, names.at(by).second, Unit::text,
                                     [](BundleRow row) { return row.bundle.name; }}};
  if (by == By::node)
    columns.emplace_back("op", "Operator", Unit::text,
                         [](BundleRow row) { return operator_of(row.comparison, row.layer()); });
  if (by == By::block || by == By::type)
    columns.emplace_back("count", "Count", Unit::plain,
                         [](BundleRow row) { return row.bundle.count; });
  columns.emplace_back("change", "Change", Unit::text, [](BundleRow row) {
    return name_of(change_of(row.comparison, row.bundle));
  });
  const auto add_sums = [&](const std::string& key, Sum Costs::* member, Unit unit,
                            const std::string& delta_title = "") {
    for (const std::size_t side : {0U, 1U})
      columns.emplace_back((side == 0 ? "a_" : "b_") + key, "", unit,
                           [=](BundleRow row) { return row.sum(member, side); });
    columns.emplace_back("delta_" + key, delta_title, unit,
                         [member](BundleRow row) { return row.delta(member); });
  };
  for (const Metric metric : {Metric::params, Metric::macs, Metric::flops, Metric::activations})
    add_sums(std::string(name_of(metric)), row_of(metric).count, unit_of(metric),
             metric == Metric::activations ? "" : "Δ " + row_of(metric).title.text());
  columns.emplace_back("a_latency_us", "", Unit::time,
                       [](BundleRow row) { return row.time(1, 0); });
  columns.emplace_back("b_latency_us", "", Unit::time,
                       [](BundleRow row) { return row.time(0, 1); });
  columns.emplace_back("delta_latency_us", "Δ Latency", Unit::time,
                       [](BundleRow row) { return row.time(-1, 1); });
  if (by == By::node) add_layer_columns(columns, timed, with_outputs);
  if (timed)
    columns.emplace_back("within_noise", "Noise", Unit::text,
                         [](BundleRow row) { return within_noise(row.comparison, row.bundle); });
  if (with_outputs) {
    columns.emplace_back("cosine", "Cosine", Unit::cosine, [](BundleRow row) {
      return worst_deviation(row.comparison, row.bundle).value_or(Deviation{}).cosine;
    });
    columns.emplace_back("snr_db", "SNR", Unit::decibels, [](BundleRow row) {
      return worst_deviation(row.comparison, row.bundle).and_then(&Deviation::snr_db);
    });
  }
  for (std::size_t side = 0; timed && side < 2; ++side)
    columns.emplace_back(
        side == 0 ? "a_timing_source" : "b_timing_source", "", Unit::text,
        [side](BundleRow row) { return row.comparison.timings(side).recording.source_name(); });
  if (by == By::node)
    columns.emplace_back("module", "", Unit::text, [](BundleRow row) {
      const std::size_t side = row.layer().lead[1] ? 1 : 0;
      const Graph& graph = row.comparison.sides[side]->graph;
      const NodeId lead = row.layer().lead[side];
      return lead ? Cell(graph.groups[graph.nodes[lead].group].path) : Cell();
    });
  add_sums("held_bytes", &Costs::held_bytes, Unit::bytes);
  add_sums("param_bytes", &Costs::param_bytes, Unit::bytes);
  return columns;
}

}  // namespace

Table bundle_table(const Comparison& comparison, By by, std::vector<RowGroup> bundles) {
  const auto shared = std::make_shared<const std::vector<RowGroup>>(std::move(bundles));
  Table table{.rows = shared->size()};
  table.depth = [shared](std::size_t place) { return (*shared)[place].depth; };
  for (const BundleColumn& each :
       bundle_columns(by, comparison.latency.has_value(), comparison.outputs.has_value())) {
    table.add(each.key, each.title, each.unit,
              [&comparison, shared, cell = each.cell](std::size_t place) {
                return cell({comparison, (*shared)[place]});
              });
    table.columns.back().is_signed = each.key.starts_with("delta_");
  }
  if (leading_metric(comparison) == Metric::weights) {
    // People read it before the other differences. CSV and JSON keep their order.
    Column shown = table.columns.back();
    shown.key.clear();
    shown.title = "Δ Weights";
    table.columns.insert(std::ranges::find(table.columns, "a_params", &Column::key),
                         std::move(shown));
  }
  return table;
}

Result<> check_sorted_column(By by, const RowChoice& choice, bool with_outputs) {
  Table headings;
  for (const BundleColumn& each : bundle_columns(by, true, with_outputs))
    headings.columns.push_back({each.key, each.title, each.unit});
  return check_sort(headings, choice);
}

Table totals_table(const Comparison& comparison) {
  const auto totals = std::make_shared<const std::vector<Total>>(totals_of(comparison));
  Table table{.rows = totals->size()};
  const auto column = [&](std::string_view title, Unit unit, auto text) {
    table.add("", title, unit, [totals, text](std::size_t row) { return text((*totals)[row]); });
  };
  column("Total", Unit::text, [](const Total& total) { return total.title; });
  column("A: " + comparison.title(0), Unit::plain,
         [](const Total& total) { return total.texts[0]; });
  column("B: " + comparison.title(1), Unit::plain,
         [](const Total& total) { return total.texts[1]; });
  const char* const doubt = comparison.has_prediction() ? "within error" : "within noise";
  column("B − A", Unit::plain, [doubt](const Total& total) {
    return total.within_noise ? doubt : signed_text(total.delta, total.unit);
  });
  column("Of A", Unit::plain, [](const Total& total) {
    return total.within_noise ? "" : signed_text(total.ratio, Unit::share);
  });
  return table;
}

}  // namespace layerheat::compare
