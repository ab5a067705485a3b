// Lays torch.profiler's trace on the recorded calls. Both list the same operators in the same
// order, but for those that only one of them sees.
#include <format>

#include "core/aten/operators.h"
#include "core/base/enum_names.h"
#include "core/base/hash.h"
#include "core/base/text.h"
#include "core/compare/align.h"
#include "core/live/parts.h"
#include "core/traces/placing.h"

namespace layerheat::live {
namespace {

/// What two calls are compared by.
struct Likeness {
  std::uint64_t name = 0;
  std::uint64_t first_operand = 0;
  std::int64_t macs = 0;
  std::int64_t flops = 0;
  bool backward = false;
  bool copies = false;
};

std::vector<Likeness> likenesses_of(const Graph& graph, const Counts& counts) {
  std::vector<Likeness> all;
  for (const auto [node, costs] : std::views::zip(graph.nodes, counts.nodes)) {
    const Shape first =
        node.inputs.empty() ? Shape() : graph.tensors[node.inputs[0]].type.shape.value_or(Shape());
    all.push_back({Hash().add(std::string_view(aten::plain_name(node.op))).value(),
                   Hash().add_all(first).value(), costs.macs.value, costs.flops.value,
                   node.pass() == "backward",
                   node.kind() == Kind::movement || node.operation.copies});
  }
  return all;
}

/// A compiled module, and a derivative, may call the same work by another name.
std::int64_t score_of(const Likeness& a, const Likeness& b) {
  if (a.backward != b.backward) return 0;
  const std::int64_t same_work = a.macs > 0 && a.macs == b.macs ? 8 : 0;
  if (a.name == b.name) return same_work + (a.first_operand == b.first_operand ? 4 : 2);
  const bool alike = (a.copies && b.copies) || (a.flops > 0 && a.flops == b.flops);
  return same_work + (alike && a.first_operand == b.first_operand ? 3 : 0);
}

std::vector<traces::Placed> place_calls(const Graph& trace, const Graph& graph,
                                        const Counts& counts, bool compiled) {
  const std::vector<Likeness> own = likenesses_of(graph, counts);
  const std::vector<Likeness> traced = likenesses_of(trace, count(trace));
  const auto score = [&](std::size_t i, std::size_t j) {
    // The compiler's own copies and views are none of the module's.
    return compiled && own[i].macs == 0 ? 0 : score_of(own[i], traced[j]);
  };
  std::vector<traces::Placed> places;
  for (std::size_t next = 0;
       const auto& [i, j] : compare::align(own.size(), traced.size(), score)) {
    traces::Placed& place = places.emplace_back(std::vector{NodeId(j)}, std::vector{NodeId(i)});
    // To the profiler, autocast's conversions lie inside the operator that they are for.
    for (const TensorId input : graph.nodes[NodeId(i)].inputs) {
      const NodeId from = graph.tensors[input].producer;
      if (from && from.index() >= next && graph.nodes[from].op == "aten::to" &&
          graph.nodes[from].kind() == Kind::movement &&
          !std::ranges::contains(place.of_model, from))
        place.of_model.push_back(from);
    }
    next = i + 1;
  }
  // A conversion that changes nothing is no node, and its time is Python's.
  for (const NodeId id : trace.nodes.ids()) {
    if (trace.nodes[id].kind() == Kind::view && !trace.nodes[id].operation.copies)
      places.push_back({{id}, {}, "between_nodes"});
  }
  return places;
}

void describe_run(const Json& profile, Recording& recording) {
  recording.source = Source::measured;
  recording.origin.file.clear();
  recording.origin.step.reset();
  recording.plain_runs = profile.at("plain_runs").get<Samples>();
  if (profile.contains("peak_memory_bytes"))
    recording.peak_memory_bytes = profile.at("peak_memory_bytes").get<std::int64_t>();
  recording.settings = {
      .warmup = profile.at("warmup"),
      .precision = magic_enum::enum_cast<Precision>(profile.at("precision").get<std::string>())
                       .value_or(Precision::as_saved),
      .cudnn_benchmark = profile.at("cudnn_benchmark"),
      .deterministic = profile.at("deterministic")};
  recording.environment = {
      .device = printable(profile.at("device").get<std::string>()),
      .device_name = printable(profile.value("device_name", cpu_name())),
      .runtime = printable(profile.at("runtime").get<std::string>()),
      .threads = profile.at("threads"),
      .why_cpu = verbatim(printable(profile.value("why_cpu", ""))),
      .tf32 = magic_enum::enum_cast<Tf32>(profile.at("tf32").get<std::string>())};
}

}  // namespace

Recording times_of(const Json& profile, const std::filesystem::path& folder, const Graph& graph,
                   const Counts& counts) {
  constexpr double nearly_all = 0.95;
  const traces::Imported trace = or_fail(traces::read(folder / "trace.json"));
  const bool on_gpu = profile.at("device") != "cpu";
  if (trace.recording.plain_runs.empty() || (on_gpu && !trace.recording.environment.on_gpu()))
    fail(Fault::cannot_run, say("torch.profiler saw no kernel on the GPU, so there are no times."),
         say("Check that CUPTI works here and that no other profiler runs, or pass "
             "device=\"cpu\"."));
  const bool compiled = profile.at("compiled");
  Recording recording =
      traces::move_times(trace, place_calls(trace.graph, graph, counts, compiled), counts);
  describe_run(profile, recording);
  recording.warnings.clear();
  traces::add_limits(recording);
  if (const double share = recording.origin.placed_share.value_or(0); share < nearly_all) {
    const std::string rest = std::format("{:.0f}%", 100 * (1 - share));
    recording.warnings.push_back(
        compiled ? say("The module is compiled, and its fused kernels belong to no single node: {} "
                       "of the time is unattributed.",
                       rest)
                       .with(say("Profile it uncompiled for the time of every layer."))
                 : say("{} of the time is in calls that the counted run did not make, and is "
                       "unattributed.",
                       rest));
  }
  if (!recording.fits(graph)) fail(Fault::bad_file, say("its timings do not fit its graph"));
  return recording;
}

}  // namespace layerheat::live
