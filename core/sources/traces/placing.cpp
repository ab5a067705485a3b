#include "core/sources/traces/placing.h"

#include <algorithm>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/sources/aten/operators.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::traces {
namespace {

void move_to_model(const std::vector<Placed>& places, const Trace& trace, const Counts& counts,
                   Recording& recording) {
  const std::size_t nodes = trace.graph.nodes.size();
  const Counts own_counts = count(trace.graph);
  IdVector<NodeId, const TimedNodes*> timed_of(nodes);
  for (const TimedNodes& timed : trace.recording.timed) timed_of[timed.members[0]] = &timed;
  IdVector<NodeId, NodeId> lead_of(nodes);
  recording.timed.clear();
  for (const Placed& place : places) {
    if (place.of_model.empty() && !place.overhead) continue;
    TimedNodes merged{place.of_model};
    std::ranges::sort(merged.members);
    std::pair<std::int64_t, double> heaviest{-1, 0};
    for (const NodeId id : place.of_trace) {
      if (!merged.members.empty())
        lead_of[id] = std::ranges::max(merged.members, {},
                                       [&](NodeId each) { return counts.nodes[each].flops.value; });
      const TimedNodes* timed = std::exchange(timed_of[id], nullptr);
      if (timed == nullptr) continue;
      add_samples(merged.time, timed->time);
      merged.calls = std::max(merged.calls, timed->calls);
      merged.kernels.append_range(timed->kernels);
      if (const std::pair weight(own_counts.nodes[id].macs.value, spread_of(timed->time).median);
          weight > heaviest) {
        heaviest = weight;
        std::tie(merged.arithmetic, merged.fell_back, merged.ran_as) =
            std::tie(timed->arithmetic, timed->fell_back, timed->ran_as);
      }
    }
    if (merged.time.empty()) continue;
    std::ranges::sort(merged.kernels);
    merged.kernels.erase(std::ranges::unique(merged.kernels).begin(), merged.kernels.end());
    if (merged.members.empty()) {
      add_samples(recording.overheads[*place.overhead], merged.time);
    } else {
      recording.timed.push_back(std::move(merged));
    }
  }
  for (const TimedNodes* left : timed_of) {
    if (left != nullptr) add_samples(recording.unattributed, left->time);
  }
  recording.map_nodes([&](NodeId id) { return lead_of[id]; });
}

/// Whether the model ran on other operators than transformers' own: replayed, compiled or custom.
bool is_served(const Graph& traced) {
  return std::ranges::any_of(traced.nodes, [](const Node& node) {
    const bool matters = node.kind() == Kind::norm ||
                         (node.kind() >= Kind::product && node.kind() <= Kind::attention);
    return matters && (node.operation.told_by_name() || aten::server_rule(node.op) != nullptr);
  });
}

/// Refuses sizes at which the GPU would have been faster than it can be. Its 4-bit products have
/// four times the peak of its 16-bit ones.
void check_speed(const Counts& counts, const Recording& recording) {
  if (!recording.limits || recording.limits->peaks.empty()) return;
  double time_us = 0;
  for (const TimedNodes& timed : recording.timed) time_us += spread_of(timed.time).median;
  const double peak = std::ranges::max(recording.limits->peaks | std::views::values);
  const double times = static_cast<double>(counts.total.flops.value) * 1e6 / time_us / peak;
  if (times > 4)
    refuse_other_sizes(say("At these sizes the GPU would have run at {} times its peak speed.",
                           std::format("{:.0f}", times)));
}

/// A server's kernels may not tell their number format, so the model's is taken.
void finish_by_layers(const LayerPlaces& found, const Graph& model, const Counts& counts,
                      Recording& recording) {
  for (TimedNodes& timed : recording.timed) {
    const Node& node = model.nodes[timed.members.back()];
    if (!timed.arithmetic && !node.outputs.empty())
      timed.arithmetic =
          arithmetic_seen(model.tensors[node.outputs[0]].type.dtype, node.kind(), timed.kernels);
    if (found.is_shard) timed.arithmetic.reset();
  }
  recording.limits.reset();
  add_limits(recording);
  std::get<Imported>(recording.source).placed_by_order = !found.sizes_agree;
  if (found.is_shard) {
    recording.warnings.push_back(
        say("The trace is of one GPU among several, and the counts are the whole model's, so there "
            "is no roofline. The exchanges are in their blocks' times."));
  } else if (found.sizes_agree) {
    recording.warnings.push_back(
        say("The trace's shapes confirm the model's widths and the number of tokens, but not the "
            "length of the context."));
  } else {
    check_speed(counts, recording);
    recording.warnings.push_back(
        say("The trace has no shapes, so its kernels were laid on the layers by their names and "
            "order. Nothing confirms the model's widths, the batch or the context.")
            .with(advice::add_capture()));
  }
}

}  // namespace

void refuse_other_model(const Message& evidence) {
  fail(Fault::bad_file, joined({say("The trace is of another model."), evidence}),
       say("Choose the model that was traced, or open the trace alone."));
}

void refuse_other_sizes(const Message& evidence) {
  fail(Fault::usage,
       joined({say("The trace was recorded with other input sizes, or from another model."),
               evidence}),
       advice::set_sizes());
}

double placed_share(const Recording& recording) {
  double placed_us = 0;
  for (const TimedNodes& timed : recording.timed) placed_us += spread_of(timed.time).median;
  const double whole_us = placed_us + spread_of(recording.unattributed).median;
  return whole_us > 0 ? placed_us / whole_us : 0;
}

Result<Recording> place(Trace trace, const Graph& model, const Counts& counts, bool is_decoder) {
  return guarded(Fault::bad_file, [&] {
    if (trace.recording.plain_runs.empty())
      fail(Fault::bad_file,
           say("The model ran on a GPU, but the trace holds no kernels, so it has no times."),
           trace.how_to_record.kernels);
    Recording recording = trace.recording;
    if (is_decoder && is_served(trace.graph)) {
      const LayerPlaces found = place_by_layers(trace, model, counts);
      move_to_model(found.places, trace, counts, recording);
      finish_by_layers(found, model, counts, recording);
    } else {
      move_to_model(trace.format->find_places(trace, model, counts), trace, counts, recording);
    }
    recording.placed_share = placed_share(recording);
    if (recording.timed.empty())
      refuse_other_model(say("None of the trace's events match a node of this model."));
    recording.warnings.insert_range(recording.warnings.begin(), trace.notes_on_times);
    return recording;
  });
}

}  // namespace layerheat::traces
