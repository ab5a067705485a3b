#include "core/insight/differences/totals.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/base/text.h"
#include "core/insight/differences/bundles.h"

namespace layerheat::compare {

Cell difference(const Sum& a, const Sum& b) {
  return a.exact && b.exact ? Cell(b.value - a.value) : Cell::Unknown{};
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
  add_sum("params", "Params", Unit::params, a->counts.total.params, b->counts.total.params);
  add_sum("param_bytes", "Weights", Unit::bytes, a->counts.total.param_bytes,
          b->counts.total.param_bytes);
  add_sum("macs", "MACs", Unit::count, a->counts.total.macs, b->counts.total.macs);
  add_sum("flops", "FLOPs", Unit::count, a->counts.total.flops, b->counts.total.flops);
  add_sum("activations", "Activations", Unit::count, a->counts.total.activations,
          b->counts.total.activations);
  if (const Both<const MemoryAt*> peaks{comparison.view(0).step_peak(),
                                        comparison.view(1).step_peak()};
      peaks[0] != nullptr && peaks[1] != nullptr) {
    add_sum("memory_bytes", "Peak memory", Unit::bytes, peaks[0]->use.total(),
            peaks[1]->use.total());
    for (const auto& [kind, title] : {std::pair{Holding::optimizer, "  optimizer state"},
                                      {Holding::gradients, "  gradients"},
                                      {Holding::activations, "  activations"},
                                      {Holding::temporary, "  temporaries"}}) {
      if (a->counts.trains && b->counts.trains && !a->graph.unlinked && !b->graph.unlinked)
        add_sum("", title, Unit::bytes, peaks[0]->use.of(kind), peaks[1]->use.of(kind));
    }
  }
  if (a->generates() && b->generates()) {
    const Both<DecoderTotals> own{a->decoder_totals(), b->decoder_totals()};
    if (a->decoding->idle_params != 0 || b->decoding->idle_params != 0)
      add_sum("active_params", "Active params", Unit::params, own[0].active_params,
              own[1].active_params);
    add_sum("kv_cache_bytes", "KV cache", Unit::bytes, own[0].kv_cache_bytes,
            own[1].kv_cache_bytes);
    add_sum("bytes_read_per_token", "Read per token", Unit::bytes, own[0].bytes_read_per_token,
            own[1].bytes_read_per_token);
  }
  if (!comparison.latency) return totals;
  const Both<Spread> spreads{a->first_timings()->latency, b->first_timings()->latency};
  add("latency_us", "Latency", Unit::time, spreads[0].median, spreads[1].median,
      comparison.latency->delta.value);
  Total& latency = totals.back();
  if (comparison.latency->partial) {
    for (const auto [text, side] : std::views::zip(latency.texts, comparison.sides))
      text = readable(latency_cell(*side->first_timings()), Unit::time);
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

Metric leading_metric(const Comparison& comparison) {
  if (comparison.latency && comparison.latency->verdict != Verdict::within_noise)
    return Metric::latency;
  const auto change = [&](Metric metric) {
    const Sum a = count_of(comparison.sides[0]->counts.total, metric);
    const Sum b = count_of(comparison.sides[1]->counts.total, metric);
    return a.exact && b.exact && a.value > 0 && b.value > 0
               ? std::abs(std::log(static_cast<double>(b.value) / static_cast<double>(a.value)))
               : 0;
  };
  constexpr double notable = 0.01;
  // A later metric must have changed clearly more, so that a deeper network opens on its FLOPs.
  constexpr double clearly = 1.25;
  Metric leading = Metric::flops;
  for (const Metric metric : {Metric::params, Metric::weights}) {
    if (change(metric) > std::max(clearly * change(leading), notable)) leading = metric;
  }
  if (change(leading) > notable) return leading;
  if (comparison.latency) return Metric::latency;
  return change(Metric::activations) > notable ? Metric::activations : leading;
}

Both<double> noise_band(const Comparison& comparison) {
  const auto [value, margin] = comparison.latency->delta;
  double steps = value;
  for (const TimePart& each : comparison.latency->overheads)
    steps -= each.kind == TimeKind::measurement ? each.latency_us : 0;
  return {std::min(value - margin.value_or(0), steps), std::max(value + margin.value_or(0), steps)};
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
  for (const TimePart& each : comparison.latency->overheads) {
    if (each.latency_us != 0 && each.kind != TimeKind::measurement)
      steps.push_back({std::string(name_of(each.kind)), std::nullopt, each.latency_us});
  }
  return steps;
}

}  // namespace layerheat::compare
