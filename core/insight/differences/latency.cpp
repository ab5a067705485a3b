#include "core/insight/differences/latency.h"

#include <algorithm>
#include <cmath>

#include "core/timing/timings/dequantized.h"

namespace layerheat::compare {
namespace {

/// What the timings show about one side of a row.
struct RowTiming {
  double time = 0;
  double moving_us = 0;  ///< The time in nodes that only rearrange or convert data.
  double launches = 0;
  double flops = 0;
  bool fell_back = false;
  bool dequantized = false;
  bool launch_bound = true;
  bool fused = false;                    ///< True if its lead node is fused with another row's.
  std::optional<Arithmetic> arithmetic;  ///< The lead node's number format, if a trace has it.
  std::set<std::string> kernels;
  Samples runs;
};

RowTiming timing_of(const Row& row, std::size_t side, const Graph& graph, const Timings& profile) {
  RowTiming seen{.runs = Samples(profile.recording.profiled_runs.size())};
  for (const NodeId id : row.nodes[side]) {
    const NodeTiming& timing = profile.nodes[id];
    if (id == row.lead[side] && timing.fused_into)
      seen.fused = !std::ranges::binary_search(row.nodes[side], timing.fused_into);
    seen.dequantized = seen.dequantized || ran_dequantized(graph, profile, id);
    if (id == row.lead[side] && profile.timed(id) != nullptr)
      seen.arithmetic = profile.timed(id)->arithmetic;
    if (!timing.latency) continue;
    const TimedNodes& timed = *profile.timed(id);
    const Kind kind = graph.nodes[id].kind();
    seen.time += timing.latency->median;
    seen.moving_us += kind == Kind::view || kind == Kind::movement ? timing.latency->median : 0;
    seen.launches += timed.calls;
    for (auto [sum, time] : std::views::zip(seen.runs, timed.time)) sum += time;
    seen.fell_back = seen.fell_back || timed.fell_back;
    seen.launch_bound =
        seen.launch_bound && timing.roofline && timing.roofline->bound == Bound::launch;
    seen.kernels.insert(timed.kernels.begin(), timed.kernels.end());
  }
  seen.flops = static_cast<double>(row.costs[side].flops.value);
  return seen;
}

Cause cause_of(const Row& row, const RowTiming& a, const RowTiming& b, bool other_precision) {
  constexpr double notable = 1.1;
  const double delta = b.time - a.time;
  const auto [less, more] = delta > 0 ? std::tie(a, b) : std::tie(b, a);
  if (more.fell_back && !less.fell_back) return Cause::cpu_fallback;
  if ((less.fused && !more.fused) || (more.dequantized && !less.dequantized))
    return delta > 0 ? Cause::lost_fusion : Cause::gained_fusion;
  if (more.moving_us - less.moving_us > std::abs(delta) / 2) return Cause::layout_conversion;
  const bool paired = row.change != Change::added && row.change != Change::removed;
  const bool more_macs =
      row.costs[delta > 0 ? 1 : 0].macs.value > row.costs[delta > 0 ? 0 : 1].macs.value;
  if (paired && !more_macs &&
      (other_precision || (a.arithmetic && b.arithmetic && a.arithmetic != b.arithmetic) ||
       (row.precision[0] != row.precision[1] && !less.dequantized)))
    return Cause::another_precision;
  if (row.other_layout && !more_macs) return Cause::another_layout;
  if (more.launch_bound && more.launches > less.launches) return Cause::launch_overhead;
  if (!paired || more.flops > notable * less.flops)
    return delta > 0 ? Cause::more_work : Cause::less_work;
  if (more.launches > less.launches) return delta > 0 ? Cause::lost_fusion : Cause::gained_fusion;
  return a.kernels != b.kernels ? Cause::another_kernel : Cause::unexplained;
}

/// Returns how far the median may drift in another process. That process may stay at a speed which
/// this one only touched, and memory layout and clock rate alone move steady runs by a few percent.
double drift_of(const Spread& latency) {
  return std::max((latency.p95 - latency.p5) / 2, least_drift * latency.median);
}

/// Among hundreds of rows, some fall outside any interval by chance. So a row must also change by a
/// share of its own time, and by a larger share if the whole run is within noise.
bool is_noise(const RowTiming& a, const RowTiming& b, bool paired, bool imported, Verdict whole,
              double run_us) {
  const double size = std::abs(b.time - a.time);
  if (a.launches == 0 || b.launches == 0) return size == 0;
  // Two traces may take equally long, and spend that time quite differently.
  const bool doubtful = whole == Verdict::within_noise && !imported;
  const std::optional<double> margin = difference_of(a.runs, b.runs, paired).margin;
  return (margin ? size <= *margin : !imported) ||
         size <= (doubtful || !paired ? 0.2 : 0.05) * std::max(a.time, b.time) ||
         (doubtful && size <= run_us / 50);
}

/// Returns the margin of B − A towards zero, for when one or both latencies are predicted.
double prediction_margin(const Timings& a, const Timings& b) {
  const bool b_slower = b.latency.median > a.latency.median;
  const auto reach = [](const Timings& side, bool upward) {
    const Spread& own = side.latency;
    if (!side.recording.predicted()) return drift_of(own);
    return upward ? own.p95 - own.median : own.median - own.p5;
  };
  // Two predictions for one GPU have similar errors, and those for two GPUs assume the same host.
  // The error that they share does not turn the difference round, but it scales it.
  if (a.recording.predicted() && b.recording.predicted()) {
    const Timings& slower = b_slower ? b : a;
    const auto [least, most] = std::minmax(a.latency.median, b.latency.median);
    return std::hypot((same_device(a.environment(), b.environment()) ? 1 : 3) * least_drift * least,
                      most > 0 ? reach(slower, false) * (most - least) / most : 0);
  }
  return std::hypot(reach(a, b_slower), reach(b, !b_slower));
}

void give_verdict(LatencyDifference& result, const Timings& a, const Timings& b, bool paired) {
  constexpr double least_difference = 0.02;
  const double size = std::abs(result.delta.value);
  result.partial = a.recording.is_lower_bound() || b.recording.is_lower_bound();
  result.busy = !paired && (a.busy() || b.busy());
  const Timings& slower = result.delta.value > 0 ? b : a;
  const bool is_clear = !result.partial && !result.busy && result.delta.margin &&
                        size > *result.delta.margin && size > least_difference * a.latency.median;
  result.may_be_cupti = is_clear && slower.recording.profiler_attached() &&
                        size <= *result.delta.margin + slower.idle_us();
  if (is_clear && !result.may_be_cupti)
    result.verdict = result.delta.value < 0 ? Verdict::faster : Verdict::slower;
}

/// An engine has no modules, and fuses layers as it likes. So its rows are paired by their order,
/// and a pair means something only if both sides do the same work.
bool engines_differ(const std::vector<Row>& rows, const std::vector<RowLatency>& times,
                    const Both<const Graph*>& graphs) {
  if (!std::ranges::contains(graphs, Framework::tensorrt, &Graph::framework)) return false;
  double all = 0;
  double matched = 0;
  for (const auto [row, latency] : std::views::zip(rows, times)) {
    const double both = latency.time[0] + latency.time[1];
    all += both;
    if (row.lead[0] && row.lead[1] && row.costs[0].macs.value == row.costs[1].macs.value)
      matched += both;
  }
  return matched < all * 2 / 3;
}

}  // namespace

bool same_device(const Environment& a, const Environment& b) {
  return a.on_gpu() == b.on_gpu() && a.device_name == b.device_name &&
         (a.on_gpu() || a.threads == b.threads);
}

LatencyDifference compare_latency(const std::vector<Row>& rows, const Both<const Graph*>& graphs,
                                  const Both<const Timings*>& profiles, bool paired) {
  constexpr double large_row = 0.1;  // A share of the largest row's difference.
  const auto& [a, b] = profiles;
  LatencyDifference result{
      .delta = difference_of(a->recording.plain_runs, b->recording.plain_runs, paired),
      .same_device = same_device(a->environment(), b->environment())};
  // A trace is often of one step, and cannot be made longer.
  const bool predicted = a->recording.predicted() != nullptr || b->recording.predicted() != nullptr;
  const bool imported =
      a->recording.imported() != nullptr || b->recording.imported() != nullptr || predicted;
  result.margin_assumed = imported && !result.delta.margin && !predicted;
  if (!paired && (result.delta.margin || imported))
    result.delta.margin = std::max(result.delta.margin.value_or(0),
                                   std::hypot(drift_of(a->latency), drift_of(b->latency)));
  if (predicted) result.delta.margin = prediction_margin(*a, *b);
  give_verdict(result, *a, *b, paired);

  double explained = 0;
  double largest = 0;
  for (const Row& row : rows) {
    const RowTiming first = timing_of(row, 0, *graphs[0], *a);
    const RowTiming second = timing_of(row, 1, *graphs[1], *b);
    result.rows.push_back(
        {{first.time, second.time},
         cause_of(row, first, second, a->recording.precision() != b->recording.precision()),
         is_noise(first, second, paired, imported, result.verdict, a->latency.median) ||
             result.busy});
    if ((a->recording.predicted() == nullptr) != (b->recording.predicted() == nullptr)) {
      const auto [forecast, real] =
          a->recording.predicted() ? std::tie(first, second) : std::tie(second, first);
      result.rows.back().cause =
          real.time > forecast.time ? Cause::slower_than_predicted : Cause::faster_than_predicted;
      // A trace has a server's work between its steps in no node.
      const std::size_t side = a->recording.predicted() ? 0 : 1;
      result.rows.back().within_noise |= std::ranges::any_of(row.nodes[side], [&](NodeId id) {
        const TimedNodes* timed = profiles[side]->timed(id);
        return timed != nullptr &&
               std::ranges::contains(timed->terms, KernelKind::scheduling, &Term::kind);
      });
    }
    for (const std::size_t side : {0U, 1U}) {
      result.rows.back().partial[side] = std::ranges::any_of(
          row.nodes[side], [&](NodeId id) { return profiles[side]->nodes[id].unknown; });
      result.rows.back().within_noise |= result.rows.back().partial[side];
    }
    explained += result.rows.back().delta();
    largest = std::max(largest, std::abs(result.rows.back().delta()));
  }
  result.layers_differ = engines_differ(rows, result.rows, graphs);
  for (RowLatency& row : result.rows) {
    const double own = std::abs(row.delta());
    // A row that moves by a tenth of itself may only be noise.
    const bool clear =
        row.cause != Cause::unexplained || own > large_row * std::ranges::max(row.time);
    if (own <= large_row * largest || own < a->latency.median / 1000 || !clear ||
        row.within_noise || result.layers_differ)
      row.cause.reset();
  }

  std::map<TimeKind, double> others;
  for (const TimePart& each : a->overheads) others[each.kind] -= each.latency_us;
  for (const TimePart& each : b->overheads) others[each.kind] += each.latency_us;
  others[TimeKind::unattributed] = b->unattributed_us - a->unattributed_us;
  for (const auto& [kind, delta] : others) {
    result.overheads.push_back({kind, delta});
    explained += delta;
  }
  // The parts are medians of profiled runs, but the whole is a median of unprofiled runs.
  const bool any_ran = a->recording.predicted() == nullptr || b->recording.predicted() == nullptr;
  result.overheads.push_back({TimeKind::measurement, any_ran ? result.delta.value - explained : 0});
  return result;
}

}  // namespace layerheat::compare
