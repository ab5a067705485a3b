#include "core/output/text/comparison_tables.h"

#include <algorithm>
#include <cmath>

#include <map>
#include "core/base/text.h"
#include "core/insight/findings/timing_tables.h"
#include "core/timing/timings/dequantized.h"

namespace layerheat::compare {
namespace {

/// Whether a side computes something in these rows that its trace could not place.
bool lacks_time(const Comparison& comparison, const RowGroup& bundle, std::size_t side) {
  const Timings& timings = *comparison.sides[side]->profile();
  if (std::ranges::any_of(bundle.rows, [&](std::size_t row) {
        return comparison.latency->rows[row].partial[side];
      }))
    return true;
  if (timings.recording.origin.placed_share.value_or(1) >= 1) return false;
  bool computes = false;
  for (const std::size_t row : bundle.rows) {
    computes = computes || comparison.rows[row].costs[side].flops.value > 0;
    for (const NodeId id : comparison.rows[row].nodes[side]) {
      if (timings.timed(id) != nullptr) return false;
    }
  }
  return computes;
}

/// Unknown if either side is a lower bound: the difference of two bounds bounds nothing.
Cell difference(const Sum& a, const Sum& b) {
  return a.exact && b.exact ? Cell(b.value - a.value) : Cell::Unknown{};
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

Table bundle_table(const Comparison& comparison, By by, std::vector<RowGroup> bundles) {
  const auto shared = std::make_shared<const std::vector<RowGroup>>(std::move(bundles));
  Table table{.rows = shared->size()};
  const auto column = [&](const std::string& key, std::string_view title, Unit unit, auto cell) {
    table.add(key, title, unit,
              [shared, cell](std::size_t place) { return cell((*shared)[place]); });
  };
  const std::map<By, std::pair<const char*, const char*>> names{{By::node, {"name", "Layer"}},
                                                                {By::module, {"module", "Module"}},
                                                                {By::op, {"op", "Operator"}},
                                                                {By::block, {"module", "Block"}},
                                                                {By::type, {"type", "Type"}}};
  const auto [key, title] = names.at(by);
  table.depth = [shared](std::size_t place) { return (*shared)[place].depth; };
  column(key, title, Unit::text, [](const RowGroup& bundle) { return bundle.name; });
  if (by == By::node)
    column("op", "Operator", Unit::text, [&](const RowGroup& bundle) {
      return operator_of(comparison, comparison.rows[bundle.rows[0]]);
    });
  if (by == By::block || by == By::type)
    column("count", "Count", Unit::plain, [](const RowGroup& bundle) { return bundle.count; });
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
    column("delta_" + name, heading, Unit::count, [sum, &comparison](const RowGroup& bundle) {
      const Both<Sum> sums{sum(bundle, 0), sum(bundle, 1)};
      const bool unrecorded = (comparison.sides[0]->graph.unlinked && !sums[0].exact) ||
                              (comparison.sides[1]->graph.unlinked && !sums[1].exact);
      return sums[0].value == sums[1].value || unrecorded ? difference(sums[0], sums[1])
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
      if ((of_a != 0 && lacks_time(comparison, bundle, 0)) ||
          (of_b != 0 && lacks_time(comparison, bundle, 1)))
        return Cell(Cell::Unknown{});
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
  if (comparison.latency)
    column("within_noise", "Noise", Unit::text,
           [&](const RowGroup& bundle) { return within_noise(comparison, bundle); });
  if (comparison.outputs) {
    column("cosine", "Cosine", Unit::cosine, [&](const RowGroup& bundle) {
      return worst_deviation(comparison, bundle).value_or(Deviation{}).cosine;
    });
    column("snr_db", "SNR", Unit::decibels, [&](const RowGroup& bundle) {
      return worst_deviation(comparison, bundle).and_then(&Deviation::snr_db);
    });
  }
  for (std::size_t side = 0; comparison.latency && side < 2; ++side)
    column(side == 0 ? "a_timing_source" : "b_timing_source", "", Unit::text,
           [&comparison, side](const RowGroup&) {
             return name_of(comparison.sides[side]->profile()->recording.source);
           });
  return table;
}

Result<> check_sorted_column(By by, const RowChoice& choice, bool with_outputs) {
  Comparison empty{.latency = LatencyDifference()};
  if (with_outputs) empty.outputs.emplace();
  return check_sort(bundle_table(empty, by, {}), choice);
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
                      {readable(first, unit), readable(second, unit)},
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
  if (a->decoding && b->decoding) {
    const Both<DecoderTotals> own{a->decoder_totals(), b->decoder_totals()};
    if (a->decoding->idle_params != 0 || b->decoding->idle_params != 0)
      add_sum("active_params", "Active params", Unit::count, own[0].active_params,
              own[1].active_params);
    add_sum("kv_cache_bytes", "Cache", Unit::bytes, own[0].kv_cache_bytes, own[1].kv_cache_bytes);
    add_sum("bytes_read_per_token", "Read per token", Unit::bytes, own[0].bytes_read_per_token,
            own[1].bytes_read_per_token);
  }
  if (!comparison.latency) return totals;
  const Both<Spread> spreads{a->profile()->latency, b->profile()->latency};
  add("latency_us", "Latency", Unit::time, spreads[0].median, spreads[1].median,
      comparison.latency->delta.value);
  Total& latency = totals.back();
  if (comparison.latency->partial) {
    for (const auto [text, side] : std::views::zip(latency.texts, comparison.sides))
      text = readable(latency_cell(*side->profile()), Unit::time);
    latency.delta = latency.ratio = Cell::Unknown{};
    return totals;
  }
  latency.within_noise = comparison.latency->verdict == Verdict::within_noise;
  for (const auto [text, spread] : std::views::zip(latency.texts, spreads)) {
    if ((latency.within_noise || !comparison.medians_agree()) && spread.p5 < spread.p95)
      text = time_text(spread.p5) + " – " + time_text(spread.p95);
  }
  return totals;
}

Table totals_table(const Comparison& comparison) {
  const auto totals = std::make_shared<const std::vector<Total>>(totals_of(comparison));
  Table table{.rows = totals->size()};
  const auto column = [&](std::string_view title, Unit unit, auto text) {
    table.add("", title, unit, [totals, text](std::size_t row) { return text((*totals)[row]); });
  };
  column("Total", Unit::text, [](const Total& total) { return total.title; });
  column("A: " + comparison.sides[0]->file_name(), Unit::plain,
         [](const Total& total) { return total.texts[0]; });
  column("B: " + comparison.sides[1]->file_name(), Unit::plain,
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
