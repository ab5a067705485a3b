#include "core/insight/differences/comparison.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>

#include "core/base/text.h"
#include "core/model/graph/names.h"

namespace layerheat::compare {

namespace {

/// Two formats may spell the same layer differently, even within one framework.
bool same_format(const Analysis& a, const Analysis& b) {
  return a.origin.format == b.origin.format;
}

bool is_quantized_by_nodes(const Graph& graph) {
  return std::ranges::contains(graph.nodes, std::string_view("DequantizeLinear"), &Node::op);
}

/// Returns each change in the form "threads 1 → 2".
std::vector<std::string> changed_settings(const Recording& a, const Recording& b) {
  std::vector<std::string> changes;
  if (a.imported() || a.source.index() != b.source.index()) return changes;
  const auto add = [&](const char* name, const auto& value) {
    if (value(a) != value(b))
      changes.push_back(std::format("{} {} → {}", name, value(a), value(b)));
  };
  add("threads", [](const Recording& each) { return each.environment.threads; });
  add("precision", [](const Recording& each) { return name_of(each.precision()); });
  if (a.measured() && a.measured()->optimized && b.measured()->optimized)
    add("optimize", [](const Recording& each) { return name_of(each.settings().optimize); });
  add("cudnn-benchmark", [](const Recording& each) { return each.settings().cudnn_benchmark; });
  add("channels-last", [](const Recording& each) { return each.settings().channels_last; });
  add("deterministic", [](const Recording& each) { return each.settings().deterministic; });
  // Different runtimes go with different formats, so report only a change of version.
  const auto without_version = [](const std::string& runtime) {
    return std::string(trim(runtime.substr(0, runtime.find_first_of("0123456789"))));
  };
  if (without_version(a.environment.runtime) == without_version(b.environment.runtime))
    add("runtime", [](const Recording& each) { return each.environment.runtime; });
  add("driver", [](const Recording& each) { return each.environment.driver; });
  return changes;
}

/// True if the sides are the same work, done the same way, but timed on separate occasions. Then
/// only the machine's state can differ, and that alone can double a time.
bool timed_twice(const Comparison& comparison) {
  const auto& [a, b] = comparison.sides;
  if (comparison.paired || !comparison.latency) return false;
  const Recording& first = a->first_timings()->recording;
  const Recording& second = b->first_timings()->recording;
  // A module may be compiled, or in another memory format, with the same operators.
  return !first.from_trace() && first.predicted() == nullptr && same_format(*a, *b) &&
         a->counts.exact() && a->sizes_text() == b->sizes_text() &&
         std::ranges::equal(a->graph.nodes, b->graph.nodes, {}, &Node::op, &Node::op) &&
         std::ranges::all_of(comparison.rows,
                             [](const Row& row) { return row.change == Change::same; }) &&
         first.source.index() == second.source.index() &&
         first.environment.runtime == second.environment.runtime &&
         first.environment.device_text() == second.environment.device_text() &&
         changed_settings(first, second).empty();
}

}  // namespace

double Comparison::amount(std::size_t row, std::size_t side, Metric metric) const {
  if (!is_timed(metric)) return static_cast<double>(count_of(rows[row].costs[side], metric).value);
  return measure(view(side), metric, rows[row].nodes[side]).number().value_or(0);
}

Message Comparison::name_of(std::size_t row) const {
  const std::size_t side = rows[row].lead[1] ? 1 : 0;
  if (!rows[row].lead[side]) return say("(unused weights)");
  const Graph& graph = sides[side]->graph;
  return verbatim(shown_layer(graph, graph.nodes[rows[row].lead[side]]));
}

bool Comparison::medians_agree() const {
  const double base = timings(0).latency.median;
  return std::abs(timings(1).latency.median - base - latency->delta.value) <= base / 50;
}

std::vector<Message> Comparison::warnings() const {
  std::vector<Message> notes;
  if (latency && !latency->same_device) {
    notes.push_back(
        say("The timings are from different devices, {} and {}, so part of the difference comes "
            "from the hardware.",
            timings(0).environment().device_words(), timings(1).environment().device_words()));
  }
  if (latency && latency->layers_differ)
    notes.push_back(say("The engines' layers do not match, so no layer is given a cause.")
                        .with(say("Compare two engines of one model, at one batch size.")));
  if (sides[0]->batch().known() && sides[1]->batch().known() &&
      sides[0]->sizes_text() != sides[1]->sizes_text())
    notes.push_back(say("The inputs differ: A has {}, and B has {}.", sides[0]->inputs_words(),
                        sides[1]->inputs_words()));
  return notes;
}

std::vector<Message> Comparison::caveats() const {
  std::vector<Message> notes = warnings();
  if (const auto changes = latency ? changed_settings(timings(0).recording, timings(1).recording)
                                   : std::vector<std::string>();
      !changes.empty())
    notes.push_back(say("The two were timed with different settings: {}.", join(changes, ", ")));
  const bool predicted = has_prediction();
  if (latency && !predicted && !medians_agree())
    notes.push_back(
        say("The machine's speed varied, so the latencies are given as ranges. A and B ran "
            "alternately."));
  if (latency && latency->timed_twice)
    notes.push_back(
        say("A and B have the same layers, device and settings, but were timed separately. Any "
            "difference in latency is treated as machine noise."));
  if (latency && latency->margin_assumed)
    notes.push_back(
        say("There are too few steps for a confidence interval, so a difference of up to {} is "
            "taken as noise.",
            time_text(*latency->delta.margin)));
  if (latency && timings(0).recording.source.index() != timings(1).recording.source.index())
    notes.push_back(
        joined({say("A's times are {} and B's are {}.", timings(0).recording.source_words(),
                    timings(1).recording.source_words()),
                timings(0).recording.imported() || timings(1).recording.imported()
                    ? say("A trace's step times include the profiler's overhead.")
                    : Message()}));
  if (latency && timings(0).recording.engine() && timings(1).recording.engine() &&
      timings(0).recording.engine()->engine_us.has_value() !=
          timings(1).recording.engine()->engine_us.has_value())
    notes.push_back(
        say("One latency is the engine's total GPU time. The other is the sum of its layers' "
            "times, which is usually higher."));
  if (latency && !latency->delta.margin)
    notes.push_back(say("There are too few runs for a confidence interval.")
                        .with(say("Measure at least five.")));
  if (outputs && outputs->other_optimizations)
    notes.push_back(
        say("Layers are compared uncompiled, and with graph optimizations off. Only the final "
            "outputs show "
            "the effect of those."));
  if (is_quantized_by_nodes(sides[0]->graph) != is_quantized_by_nodes(sides[1]->graph))
    notes.push_back(
        say("The counted activations and FLOPs include QuantizeLinear and DequantizeLinear, even "
            "where a runtime fuses them away."));
  return notes;
}

std::vector<Row> compare_rows(const Analysis& a, const Analysis& b) {
  return compare_graphs(a.graph, a.counts, b.graph, b.counts, !same_format(a, b));
}

Comparison make_comparison(Analysis a, Analysis b, std::vector<Row> rows, bool paired,
                           Both<DType> casts) {
  Comparison result{.rows = std::move(rows), .paired = paired, .casts = casts};
  if (!a.first_timings() || !b.first_timings()) {
    convert_rows(result.rows, casts);
    set_layouts(result.rows, {&a.graph, &b.graph}, {});
  } else {
    convert_rows(result.rows, {dtype_of(a.first_timings()->recording.precision()),
                               dtype_of(b.first_timings()->recording.precision())});
    set_layouts(result.rows, {&a.graph, &b.graph},
                {a.first_timings()->recording.settings().channels_last,
                 b.first_timings()->recording.settings().channels_last});
    result.latency = compare_latency(result.rows, {&a.graph, &b.graph},
                                     {a.first_timings(), b.first_timings()}, paired);
  }
  result.sides = {std::make_shared<const Analysis>(std::move(a)),
                  std::make_shared<const Analysis>(std::move(b))};
  if (!timed_twice(result)) return result;
  LatencyDifference& latency = *result.latency;
  latency.timed_twice = true;
  for (RowLatency& row : latency.rows) row = {row.time};
  if (latency.verdict != Verdict::within_noise)
    latency.delta.margin = std::abs(latency.delta.value);
  latency.verdict = Verdict::within_noise;
  return result;
}

Comparison swapped(const Comparison& comparison) {
  const auto& [a, b] = comparison.sides;
  Comparison result = make_comparison(*b, *a, compare_rows(*b, *a), comparison.paired,
                                      {comparison.casts[1], comparison.casts[0]});
  result.names = {comparison.names[1], comparison.names[0]};
  if (!comparison.outputs) return result;
  const OutputDifference& before = *comparison.outputs;
  std::map<Both<TensorId>, std::size_t> old_rows;
  for (std::size_t row = 0; row < comparison.rows.size(); ++row)
    old_rows.emplace(comparison.rows[row].result, row);
  OutputDifference& outputs = result.outputs.emplace(before.tolerance, before.outputs);
  outputs.other_optimizations = before.other_optimizations;
  for (OutputCheck& check : outputs.outputs) {
    std::ranges::reverse(check.names);
    if (check.problem.arguments.size() == 2) {  // The two shapes.
      std::ranges::reverse(check.problem.arguments);
    } else if (std::ranges::any_of(check.names, &std::string::empty)) {
      check.problem = say("only {} has it", check.names[1].empty() ? "A" : "B");
    }
  }
  for (const Row& row : result.rows) {
    const auto old = old_rows.find({row.result[1], row.result[0]});
    if (old != old_rows.end() && old->second == before.first_diverging)
      outputs.first_diverging = outputs.rows.size();
    outputs.rows.push_back(old != old_rows.end() ? before.rows[old->second] : std::nullopt);
  }
  return result;
}

}  // namespace layerheat::compare
