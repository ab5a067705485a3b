#include "core/insight/differences/findings.h"

#include <algorithm>
#include <cmath>

#include <map>
#include "core/base/text.h"
#include "core/insight/differences/bundles.h"
#include "core/insight/differences/totals.h"
#include "core/timing/timings/dequantized.h"

namespace layerheat::compare {
namespace {

/// Words the confidence interval of B − A without signs.
Message on_interval(double low_us, double high_us) {
  if (low_us >= 0)
    return say("The 99% interval is {} to {} slower.", time_text(low_us), time_text(high_us));
  if (high_us <= 0)
    return say("The 99% interval is {} to {} faster.", time_text(std::abs(high_us)),
               time_text(-low_us));
  return say("The 99% interval for B is {} faster to {} slower.", time_text(-low_us),
             time_text(high_us));
}

/// Says what the two latencies leave unsaid: that a side does not fit, or has more GPUs.
Message on_gpus(const Comparison& comparison) {
  std::vector<Message> parts;
  Both<int> gpus{1, 1};
  for (const std::size_t side : {0U, 1U}) {
    const Predicted* own = comparison.timings(side).recording.predicted();
    if (own != nullptr && own->lacks_memory)
      parts.push_back(say("{} does not fit its GPU's memory.", side == 0 ? "A" : "B"));
    if (own != nullptr && own->serving) gpus[side] = own->serving->gpus;
  }
  if (gpus[0] != gpus[1])
    parts.push_back(say("The numbers of GPUs differ: A has {}, and B has {}.", gpus[0], gpus[1]));
  return joined(std::move(parts));
}

Message on_latency(const Comparison& comparison) {
  const LatencyDifference& latency = *comparison.latency;
  const auto [value, margin] = latency.delta;
  const double base = comparison.timings(0).latency.median;
  const std::string share = readable(base > 0 ? std::abs(value) / base : 0.0, Unit::share);
  const bool predicted = comparison.has_prediction();
  if (latency.partial)
    return say("Which is faster is unknown, since a prediction leaves out work of unknown cost.");
  if (latency.busy && !latency.timed_twice)
    return say("Which is faster is unknown, since the machine was busy during a profile.");
  if (latency.may_be_cupti)
    return say(
        "Which is faster is unknown, since CUPTI from an earlier profile may have slowed the "
        "launches of the slower one. Profile each in a new process.");
  if (predicted && latency.verdict == Verdict::within_noise)
    return joined({say("The two latencies differ by less than the prediction's margin of error."),
                   on_gpus(comparison)});
  if (latency.timed_twice)
    return say("Neither is faster: the two do the same work, and what differs is within noise.");
  Message verdict = say("These runs cannot tell which is faster: the difference is within noise.");
  if (latency.verdict == Verdict::slower)
    verdict = say("B is slower by {}, or {}.", time_text(value), share);
  if (latency.verdict == Verdict::faster)
    verdict = say("B is faster by {}, or {}.", time_text(-value), share);
  if (const auto& [a, b] = comparison.names; !a.empty() && latency.verdict != Verdict::within_noise)
    verdict = value > 0 ? say("{} is slower than {} by {}, or {}.", b, a, time_text(value), share)
                        : say("{} is faster than {} by {}, or {}.", b, a, time_text(-value), share);
  if (predicted)
    return joined({verdict, on_gpus(comparison), say("This is based on a prediction.")});
  if (!margin || latency.margin_assumed) return verdict;
  return joined({verdict, on_interval(value - *margin, value + *margin)});
}

/// Names the layers whose real time exceeds their predicted time by the most.
Message on_prediction(const Comparison& comparison) {
  constexpr double notable = 1.5;
  const std::size_t real = comparison.view(0).is_predicted() ? 1 : 0;
  const std::vector<RowLatency>& rows = comparison.latency->rows;
  const auto excess = [&](std::size_t row) {
    return rows[row].time[real] - rows[row].time[1 - real];
  };
  std::vector<std::size_t> slow;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double predicted = rows[row].time[1 - real];
    if (predicted > 0 && rows[row].time[real] > notable * predicted &&
        excess(row) > comparison.timings(real).nodes_us / 200)
      slow.push_back(row);
  }
  if (slow.empty()) return say("No layer takes much longer than predicted.");
  std::ranges::stable_sort(slow, std::greater{}, excess);
  std::vector<Message> layers;
  layers.reserve(slow.size());
  for (const std::size_t row : slow)
    layers.push_back(say("{} ({} against {})", comparison.name_of(row),
                         time_text(rows[row].time[real]), time_text(rows[row].time[1 - real])));
  return say("Slower than predicted: {}.", listed(std::move(layers), 3));
}

/// Names the change of precision, if most of A's MACs have gone from one type to another.
Message on_precision(const Comparison& comparison) {
  std::map<Both<DType>, std::int64_t> macs;
  for (const Row& row : comparison.rows) {
    if (row.precision[0] != row.precision[1] &&
        !std::ranges::contains(row.precision, DType::unknown))
      macs[row.precision] += row.costs[0].macs.value;
  }
  for (const auto& [types, count] : macs) {
    if (count > comparison.sides[0]->counts.total.macs.value / 2)
      return say("B is in {} where A is in {}.", name_of(types[1]), name_of(types[0]));
  }
  return {};
}

Message on_outputs(const Comparison& comparison) {
  const OutputDifference& outputs = *comparison.outputs;
  Deviation worst;
  std::vector sentences{outputs.within() ? say("The outputs agree.") : say("The outputs differ.")};
  for (const OutputCheck& check : outputs.outputs) {
    const Deviation own = check.deviation.value_or(Deviation{});
    worst = {std::max(worst.absolute, own.absolute), std::max(worst.relative, own.relative)};
    if (!check.deviation)
      sentences.push_back(say("The output {} cannot be compared: {}.",
                              check.names[check.names[0].empty() ? 1 : 0], check.problem));
  }
  if (std::ranges::any_of(outputs.outputs,
                          [](const OutputCheck& check) { return check.deviation.has_value(); }))
    sentences.push_back(say("The largest absolute error is {}, and the largest relative error {}.",
                            number_words(std::format("{:.3g}", worst.absolute)),
                            number_words(std::format("{:.3g}", worst.relative))));
  const std::optional<Deviation> noisiest = outputs.noisiest();
  if (noisiest)
    sentences.push_back(say("Cosine similarity is {}, and signal-to-noise {}.",
                            number_words(readable(noisiest->cosine, Unit::cosine)),
                            readable(noisiest->snr_db(), Unit::decibels)));
  if (const auto least_db = outputs.tolerance.least_snr_db(); least_db && noisiest)
    sentences.push_back(say("For {}, the least that counts as agreeing is {}.",
                            name_of(outputs.tolerance.precision),
                            readable(*least_db, Unit::decibels)));
  if (const auto row = outputs.first_diverging)
    sentences.push_back(say("The first layer that diverges is {}.", comparison.name_of(*row)));
  return joined(std::move(sentences));
}

Message on_counts(const Comparison& comparison) {
  std::vector<Message> changes;
  bool known = true;
  const bool weights_lead = leading_metric(comparison) == Metric::weights;
  for (const Total& total : totals_of(comparison)) {
    if (total.key != "flops" && total.key != "params" &&
        (total.key != "param_bytes" || (!changes.empty() && !weights_lead)))
      continue;
    known = known && total.delta.number();
    const double delta = total.delta.number().value_or(0);
    if (delta == 0) continue;
    const double ratio = std::abs(total.ratio.number().value_or(0));
    const std::string size = ratio >= 0.001 ? readable(Cell(ratio), Unit::share)
                                            : readable(Cell(std::abs(delta)), total.unit);
    const bool more = delta > 0;
    if (total.key == "flops")
      changes.insert(weights_lead ? changes.end() : changes.begin(),
                     more ? say("{} more FLOPs", size) : say("{} fewer FLOPs", size));
    if (total.key == "params")
      changes.push_back(more ? say("{} more params", size) : say("{} fewer params", size));
    if (total.key == "param_bytes")
      changes.insert(changes.begin(), more ? say("{} more weight memory", size)
                                           : say("{} less weight memory", size));
  }
  if (!changes.empty()) return say("Compared with A, B has {}.", joined(std::move(changes), ", "));
  return known ? say("The two have the same FLOPs and params.")
               : say("Some counts are lower bounds, so their difference is unknown.");
}

/// Returns the modules of a repeated block that make its difference, or its pattern if many do.
Message modules_that_differ(
    const Comparison& comparison, const RowGroup& block,
    const std::function<double(const std::vector<std::size_t>&)>& share_of) {
  constexpr std::size_t most_named = 3;
  std::string_view pattern = block.name.id;
  // A pattern has as many dots as the paths of its modules. Each `*` is a level that can be named.
  const auto depth_of = [](std::string_view path) { return std::ranges::count(path, '.') + 1; };
  const std::vector<RowGroup> modules = bundles_by(By::module, comparison);
  std::vector<Message> fewest;
  for (auto depth = depth_of(pattern); depth >= depth_of(pattern.substr(0, pattern.find('*')));
       --depth) {
    double share = 0;
    std::vector<Message> names;
    for (const RowGroup& module : modules) {
      if (module.depth != depth) continue;
      std::vector<std::size_t> rows;
      std::ranges::copy_if(module.rows, std::back_inserter(rows), [&](std::size_t row) {
        return std::ranges::binary_search(block.rows, row);
      });
      if (share_of(rows) < 0.1) continue;
      share += share_of(rows);
      names.push_back(module.name);
    }
    if (names.size() <= most_named && std::ssize(names) < block.count && share > 0.5 &&
        (fewest.empty() || names.size() < fewest.size()))
      fewest = std::move(names);
  }
  if (!fewest.empty()) return joined(std::move(fewest), ", ");
  if (!pattern.ends_with(".*")) return block.name;
  while (pattern.ends_with(".*")) pattern.remove_suffix(2);
  return verbatim(std::string(pattern));
}

/// Names the smallest block that holds most of the difference, unless that is the whole model.
Message on_place(const Comparison& comparison, Metric metric) {
  const auto delta_of = [&](const std::vector<std::size_t>& rows) {
    double sum = 0;
    for (const std::size_t row : rows) sum += comparison.delta(row, metric);
    return sum;
  };
  double whole =
      delta_of({std::from_range, std::views::iota(std::size_t{0}, comparison.rows.size())});
  if (is_timed(metric)) {
    // Time outside the layers, such as idle time, may add to their difference or offset it.
    const double total = comparison.latency->delta.value;
    const double idle = comparison.timings(1).idle_us() - comparison.timings(0).idle_us();
    if (total != 0 && idle / total > 0.5) return say("Most of that is the GPU's idle time.");
    if (whole * total < 0 || comparison.latency->layers_differ) return {};
    if (std::abs(total) > std::abs(whole)) whole = total;
  }
  if (whole == 0) return {};
  std::vector<RowGroup> blocks = bundles_by(By::block, comparison);
  std::erase_if(blocks, [&](const RowGroup& block) {
    return delta_of(block.rows) / whole <= 0.5 || block.name.form != Message::Form::verbatim ||
           block.rows.size() * 10 > comparison.rows.size() * 9;
  });
  if (blocks.empty()) return {};
  const RowGroup& smallest = *std::ranges::max_element(blocks, {}, &RowGroup::depth);
  const Message name = modules_that_differ(
      comparison, smallest,
      [&](const std::vector<std::size_t>& rows) { return delta_of(rows) / whole; });
  return is_timed(metric)
             ? say("Most of that is in {}.", name)
             : say("Most of the difference in {} is in {}.", row_of(metric).noun, name);
}

}  // namespace

std::vector<Message> findings(const Comparison& comparison) {
  const auto rows = [&](Change change) {
    return grouped(std::ranges::count(comparison.rows, change, &Row::change));
  };
  const auto& [a, b] = comparison.sides;
  const Metric metric = leading_metric(comparison);
  const Sum before = count_of(a->counts.total, is_timed(metric) ? Metric::flops : metric);
  const Sum after = count_of(b->counts.total, is_timed(metric) ? Metric::flops : metric);
  const bool notable = before.exact && after.exact && metric != Metric::activations &&
                       std::abs(after.value - before.value) > before.value / 100;
  std::vector<Message> lines;
  if (comparison.latency)
    lines.push_back(
        joined({on_latency(comparison), comparison.latency->verdict == Verdict::within_noise
                                            ? Message()
                                            : on_place(comparison, Metric::latency)}));
  if (comparison.latency && comparison.view(0).is_predicted() != comparison.view(1).is_predicted())
    lines.push_back(on_prediction(comparison));
  if (comparison.latency && comparison.view(0).is_predicted() &&
      comparison.view(1).is_predicted() && !comparison.latency->partial &&
      std::ranges::any_of(comparison.sides, [](const auto& side) {
        return side->first_timings()->nodes_us < 0.99 * side->first_timings()->latency.median;
      }))
    lines.push_back(say("The run is host-bound. The GPU alone takes {} for A, and {} for B.",
                        time_text(a->first_timings()->nodes_us),
                        time_text(b->first_timings()->nodes_us)));
  if (comparison.outputs) lines.push_back(on_outputs(comparison));
  if (lines.empty())
    lines.push_back(
        joined({on_counts(comparison), notable ? on_place(comparison, metric) : Message()}));
  if (Message types = on_precision(comparison); !types.empty()) lines.push_back(std::move(types));
  if (comparison.latency && !comparison.view(1).is_predicted()) {
    std::int64_t in_float = 0;
    for (const NodeId id : b->graph.nodes.ids())
      in_float += ran_dequantized(b->graph, *b->first_timings(), id) ? 1 : 0;
    if (in_float > 0)
      lines.push_back(say("Of B's quantized layers, {} ran in floating point.", in_float));
  }
  lines.push_back(say("Layers: {} the same, {} changed, {} added, {} removed.", rows(Change::same),
                      rows(Change::changed), rows(Change::added), rows(Change::removed)));
  return lines;
}

}  // namespace layerheat::compare
