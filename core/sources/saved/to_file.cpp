#include <algorithm>
#include <cmath>

#include "core/base/shareable_path.h"
#include "core/sources/saved/conversions.h"

namespace layerheat::saved {
namespace {

struct Writer : EachWith<Writer> {
  template <class Enum>
    requires std::is_enum_v<Enum>
  static std::string one(Enum value) {
    return std::string(name_of(value));
  }
  template <class Tag>
  static format_2::Id one(Id<Tag> id) {
    return id ? format_2::Id(id.value) : std::nullopt;
  }
  static format_2::Count one(Count count) {
    return count.known() ? format_2::Count(count.value()) : std::nullopt;
  }
  static format_2::Sum one(const Sum& sum) { return {sum.value, sum.exact}; }
  static format_2::Message one(const Message& message) {
    format_2::Message saved{one(message.form), message.id};
    for (const Message& argument : message.arguments) saved.arguments.push_back(one(argument));
    for (const Message& advice : message.advice) saved.advice.push_back(one(advice));
    return saved;
  }
  static format_2::Sparse one(const Sparse& sparse) {
    return {one(sparse.elements), one(sparse.index_bytes)};
  }
  static format_2::TensorType one(const TensorType& type) {
    return {one(type.dtype), type.shape, each(type.sparse)};
  }
  static format_2::Step one(const CostStep& step) {
    return {one(step.rule), each(step.factors), one(step.times)};
  }
  static format_2::Operation one(const Operation& operation) {
    const Geometry& geometry = operation.geometry;
    return {one(operation.kind),
            each(operation.steps),
            {geometry.extent, geometry.stride, geometry.permutation},
            operation.in_place,
            operation.copies};
  }
  static format_2::Tensor one(const Tensor& tensor) {
    format_2::Tensor saved{{tensor.name, one(tensor.type), one(tensor.role), one(tensor.producer),
                            one(tensor.owner), tensor.varies}};
    if (const Packed& packed = tensor.type.packed; packed.form != Packing::none)
      saved.packed = {one(packed.form), one(packed.bytes), packed.exact};
    return saved;
  }
  static format_2::CacheLayers one(const CacheLayers& layers) {
    return {one(layers.bytes_per_token), layers.most_tokens == CacheLayers::unlimited
                                             ? std::nullopt
                                             : one(Count(layers.most_tokens))};
  }
  static format_2::Growth one(const Growth& line) { return {one(line.fixed), one(line.per_token)}; }
  static format_2::Decoding one(const Decoding& pass) {
    return {pass.batch,
            pass.tokens,
            pass.context,
            pass.most_positions,
            one(pass.idle_params),
            each(pass.cache),
            each(pass.activations),
            pass.unexplained};
  }
  static format_3::ServerKernel one(const ServerKernel& kernel) {
    return {one(kernel.type), one(kernel.storage), kernel.parts,         kernel.kv_parts,
            kernel.inputs,    kernel.outputs,      kernel.kv_outputs,    kernel.count,
            kernel.chosen,    kernel.bytes,        kernel.splits_inputs, kernel.once_per_sequence};
  }
  static format_3::Served one(const Served& served) {
    format_3::Served saved{each(served.kernels),
                           {},
                           {std::from_range, served.split_bytes},
                           served.gpu_counts,
                           served.gpus};
    for (const auto& [kernel, nodes] : served.launches)
      saved.launches.emplace_back(kernel, each(nodes));
    return saved;
  }
  static format_3::DecodingDetails details_of(const Decoding& pass) {
    format_3::DecodingDetails saved{.served = each(pass.served)};
    for (const CacheLayers& layers : pass.cache)
      saved.cache.emplace_back(layers.parts, layers.is_state);
    if (const auto& own = pass.requests)
      saved.requests = {own->prompt, own->generate, own->prompt_bytes.value()};
    return saved;
  }
  static format_2::GpuMemory one(const GpuMemory& gpu) { return {gpu.name, gpu.bytes}; }
  static format_2::Attribute one(const Attribute& attribute) {
    return {attribute.name, attribute.text};
  }
  static format_2::Node one(const Node& node) {
    return {{node.name, node.op, one(node.group), each(node.inputs), each(node.outputs),
             each(node.attributes), one(node.operation), one(node.calls),
             one(node.elements_written), one(node.bytes_written), one(node.bytes_read)},
            node.source,
            one(node.saved_bytes),
            one(node.forward)};
  }
  static format_2::Group one(const Group& group) {
    return {group.path, group.type, one(group.parent)};
  }
  static format_2::Input one(const ModelInput& input) {
    return {input.name,    one(input.type), input.symbols,
            input.assumed, input.value,     one(input.tensor)};
  }
  static format_2::Graph one(const Graph& graph) {
    return {{each(graph.nodes), each(graph.tensors), each(graph.groups), each(graph.inputs),
             each(graph.outputs), each(graph.warnings), each(graph.live_bytes), graph.truncated},
            graph.unlinked};
  }
  static format_3::Residents one(const Residents& residents) {
    return {each(residents.gradients), each(residents.kept), each(residents.released),
            one(residents.other_bytes), residents.sharded};
  }
  static format_3::StepMemory one(const StepMemory& memory) {
    format_3::StepMemory saved{each(memory.moments), {},         {}, memory.exact,
                               memory.measured,      memory.gpus};
    for (const auto& [bytes, first, last, node, kind] : memory.blocks)
      saved.blocks.push_back({bytes, first, last, node.value, std::to_underlying(kind)});
    for (const Holding kind : all_holdings) saved.kinds.push_back(one(kind));
    return saved;
  }
  /// JSON has no infinity, which is the range of a tensor with no finite element.
  static auto one(const ValueFindings& values) {
    const auto finite = [](double value) {
      constexpr double most = std::numeric_limits<double>::max();
      return std::isnan(value) ? most : std::clamp(value, -most, most);
    };
    std::vector<std::pair<format_2::Id, format_2::ValueStats>> list;
    for (const auto& [id, stats] : values.tensors)
      list.emplace_back(one(id),
                        format_2::ValueStats{stats.elements, stats.zeros, stats.nans, stats.finite,
                                             finite(stats.mean), finite(stats.squares),
                                             finite(stats.min), finite(stats.max)});
    return list;
  }
  static std::string one(const ConventionCounts& counts) { return one(counts.convention); }
  static format_2::Settings one(const RunSettings& asked) {
    return {asked.warmup,        asked.runs,           asked.seconds,         asked.threads,
            one(asked.optimize), one(asked.precision), asked.cudnn_benchmark, asked.deterministic};
  }
  static format_2::Environment one(const Environment& place) {
    return {place.device, place.device_name, place.runtime,      place.threads,
            place.driver, place.host,        one(place.why_cpu), each(place.tf32)};
  }
  static format_2::Limits one(const Limits& limits) {
    format_2::Limits saved{limits.flops_per_second, limits.bytes_per_second, limits.launch_us,
                           limits.kernel_us};
    for (const auto& [arithmetic, peak] : limits.peaks) saved.peaks[one(arithmetic)] = peak;
    return saved;
  }
  static format_2::TimedNodes one(const TimedNodes& timed) {
    return {each(timed.members), timed.time,      timed.calls,
            timed.kernels,       timed.fell_back, timed.ran_as};
  }
  static format_2::SweepPoint one(const SweepPoint& point) {
    return {point.batch, point.runs, point.peak_memory_bytes, one(point.problem)};
  }
  static format_2::Lane one(const StepTimeline::Lane& lane) { return {lane.on_gpu, lane.name}; }

  static format_2::Bar one(const StepTimeline::Bar& bar) {
    return {bar.start_us, bar.length_us, bar.lane, bar.label, one(bar.node)};
  }

  static std::optional<format_2::Origin> origin_of(const Recording& found) {
    if (found.predicted()) return std::nullopt;
    const StepTimeline& timeline = found.timeline;
    format_2::Origin saved{.placed_share = found.placed_share,
                           .timeline = {each(timeline.lanes), timeline.labels, each(timeline.bars),
                                        timeline.length_us, timeline.busy_before_us}};
    if (const Imported* trace = found.imported())
      std::tie(saved.file, saved.step) = std::tie(trace->file, trace->step);
    if (const EngineTimes* engine = found.engine())
      std::tie(saved.layers_us, saved.engine_us) = std::tie(engine->layers_us, engine->engine_us);
    for (const TimedNodes& timed : found.timed) saved.arithmetic.push_back(each(timed.arithmetic));
    return saved;
  }

  static format_2::Interval one(const Interval& interval) {
    return {interval.low_us, interval.high_us};
  }
  static format_2::Term one(const Term& term) {
    return {one(term.kind),         term.compute_us, term.memory_us, term.compute_efficiency,
            term.memory_efficiency, term.kernels,    term.kernel_us};
  }

  static std::optional<format_2::Forecast> forecast_of(const Recording& found) {
    if (!found.predicted()) return std::nullopt;
    const Predicted& own = *found.predicted();
    format_2::Forecast saved{one(own.interval),     each(own.unknown),
                             own.partial,           one(own.memory.weights),
                             one(own.memory.cache), one(own.memory.activations),
                             own.other_phase_us};
    for (const TimedNodes& timed : found.timed)
      saved.working.push_back({each(timed.terms), each(timed.arithmetic), timed.bytes});
    for (const SweepPoint& point : found.sweep) saved.sweep.push_back(each(point.interval));
    return saved;
  }

  static format_3::CompilerEvent one(const CompilerEvent& event) {
    return {event.recompiled, event.source, event.reason, one(event.node)};
  }
  static format_3::Place one(const CodePlace& place) { return {place.name, one(place.node)}; }
  static format_3::IdleTime one(const IdleTime& time) {
    return {one(time.cause), one(time.gap), one(time.place), one(time.synchronized_at),
            time.latency_us};
  }
  static format_3::Gap one(const StepTimeline::Gap& gap) {
    return {gap.start_us, gap.length_us, one(gap.main)};
  }
  static format_3::Span one(const StepTimeline::Span& span) {
    return {span.start_us, span.length_us, span.label, span.is_python};
  }
  static format_3::Idling idling_of(const Recording& found) {
    format_3::Idling saved{each(found.idling.times), found.idling.replays_graph,
                           each(found.timeline.longest_gaps), each(found.timeline.spans)};
    if (!found.environment.on_gpu()) return saved;
    for (const StepTimeline::Bar& bar : found.timeline.bars)
      saved.launches.emplace_back(bar.launch_lane, bar.launch_us);
    return saved;
  }
  static std::optional<format_3::Serving> serving_of(const Recording& found) {
    return found.predicted()->serving.transform([&](const Serving& own) {
      format_3::Serving saved{own.gpus, own.first_token_us, own.time_per_token_us};
      for (const TimedNodes& timed : found.timed) saved.flops.push_back(timed.flops.value_or(0));
      for (const SweepPoint& point : found.sweep) saved.sweep_gpus.push_back(point.gpus);
      return saved;
    });
  }
  static format_3::TimingDetails details_of(const Recording& found) {
    if (const Predicted* own = found.predicted())
      return {.gradient_bytes = one(own->memory.gradients),
              .host_us = own->host_us,
              .gpu_description = own->gpu_description,
              .lacks_memory = own->lacks_memory,
              .serving = serving_of(found)};
    if (const Measured* run = found.measured())
      return {.in_python = run->in_python,
              .optimized = run->optimized,
              .cpu_share = run->cpu_share,
              .profiler_attached = run->profiler_attached,
              .compiler_events = each(run->compiler_events),
              .compiled = run->compiled,
              .channels_last = run->settings.channels_last,
              .idling = idling_of(found)};
    return {.lacks_kernels = found.imported()->lacks_kernels,
            .placed_by_order = found.imported()->placed_by_order,
            .idling = idling_of(found)};
  }
  static format_2::Timings one(const Recording& found) {
    std::map<std::string, Samples> overheads;
    for (const auto& [kind, samples] : found.overheads) overheads[one(kind)] = samples;
    std::optional<format_2::Swept> swept;
    if (!found.swept.empty())
      swept = {found.swept,
               {std::from_range, found.sweep | std::views::transform(&SweepPoint::size)}};
    return {{found.source_name(), one(found.environment), one(found.settings()), found.plain_runs,
             found.profiled_runs, each(found.timed), overheads, found.unattributed,
             found.peak_memory_bytes, each(found.limits), each(found.sweep), each(found.warnings)},
            origin_of(found),
            swept,
            forecast_of(found)};
  }
};

}  // namespace

format_3::File to_file(const Analysis& analysis, const Timings* earlier) {
  const Graph& graph = analysis.graph;
  const Origin& origin = analysis.origin;
  format_3::File file{{{with_tilde(origin.saved_from.value_or(analysis.path)), origin.format,
                        analysis.frames_per_sample, Writer::one(graph),
                        Writer::each(analysis.convention), Writer::each(analysis.values)},
                       Writer::each(analysis.decoding),
                       Writer::each(analysis.gpu)},
                      {Writer::one(origin.type), Writer::one(graph.framework)},
                      {},
                      {},
                      Writer::one(graph.residents),
                      graph.lacks_weights};
  if (analysis.decoding) file.decoding_details = Writer::details_of(*analysis.decoding);
  if (graph.memory) file.memory = Writer::one(*graph.memory);
  for (const NodeId id : graph.nodes.ids()) {
    const Node& node = graph.nodes[id];
    const KernelHints& hints = node.operation.hints;
    if (node.pass != Pass::forward || hints != KernelHints())
      file.node_details.push_back({Writer::one(id), Writer::one(node.pass), hints.causal,
                                   hints.channels_last, hints.batch_first, hints.window,
                                   hints.kernels});
  }
  const auto add = [&](const Timings& timings) {
    file.timings.push_back(Writer::one(timings.recording));
    file.timing_details.push_back(Writer::details_of(timings.recording));
  };
  std::ranges::for_each(analysis.timings, add);
  if (earlier != nullptr) add(*earlier);
  return file;
}

}  // namespace layerheat::saved
