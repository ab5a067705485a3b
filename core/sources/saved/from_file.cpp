#include <algorithm>

#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/sources/saved/conversions.h"

namespace layerheat::saved {
namespace {

void require(bool holds, const Message& otherwise) {
  if (!holds) fail(Fault::bad_file, otherwise);
}

void require_fit(bool holds) { require(holds, say("its timings do not fit its graph")); }

Message unknown_word(const std::string& word) {
  return say("'{}' is not a known value", word.substr(0, 40));
}

template <class Enum>
Enum from_word(const std::string& word) {
  for (const Enum value : magic_enum::enum_values<Enum>()) {
    if (name_of(value) == word) return value;
  }
  fail(Fault::bad_file, unknown_word(word));
}

/// Returns -1 for an unknown count or a missing id.
template <class Whole>
Whole or_minus_one(std::optional<Whole> number) {
  if (number.value_or(0) < 0) fail(Fault::bad_file, say("a count or an id is not a whole number"));
  return number.value_or(-1);
}

template <class AnyId>
AnyId id_from(format_2::Id id) {
  return AnyId(or_minus_one(id));
}

template <class AnyId>
std::vector<AnyId> ids_from(const std::vector<format_2::Id>& ids) {
  return {std::from_range, ids | std::views::transform(id_from<AnyId>)};
}

struct Reader : EachWith<Reader> {
  static Count one(format_2::Count count) { return or_minus_one(count); }
  static Sum one(const format_2::Sum& sum) { return {sum.value, sum.exact}; }
  static Message one(const format_2::Message& saved) {
    Message message{from_word<Message::Form>(saved.form), saved.id};
    for (const format_2::Message& argument : saved.arguments)
      message.arguments.push_back(one(argument));
    for (const format_2::Message& advice : saved.advice) message.advice.push_back(one(advice));
    return message;
  }
  static Sparse one(const format_2::Sparse& sparse) {
    return {one(sparse.elements), one(sparse.index_bytes)};
  }
  static TensorType one(const format_2::TensorType& type) {
    return {from_word<DType>(type.dtype), type.shape, each(type.sparse)};
  }
  static CostStep one(const format_2::Step& step) {
    return {from_word<Rule>(step.rule), each(step.factors), one(step.times)};
  }
  static Operation one(const format_2::Operation& operation) {
    const format_2::Geometry& geometry = operation.geometry;
    return {from_word<Kind>(operation.kind),
            each(operation.steps),
            {geometry.extent, geometry.stride, geometry.permutation},
            operation.in_place,
            operation.copies};
  }
  static Tensor one(const format_2::Tensor& tensor) {
    TensorType type = one(tensor.type);
    if (const auto& packed = tensor.packed)
      type.packed = {one(packed->bytes), from_word<Packing>(packed->form), packed->exact};
    return {tensor.name,
            std::move(type),
            from_word<Role>(tensor.role),
            id_from<NodeId>(tensor.producer),
            id_from<GroupId>(tensor.owner),
            tensor.varies};
  }
  static CacheLayers one(const format_2::CacheLayers& layers) {
    return {one(layers.bytes_per_token),
            layers.most_tokens ? one(layers.most_tokens).value() : CacheLayers::unlimited};
  }
  static Growth one(const format_2::Growth& line) { return {one(line.fixed), one(line.per_token)}; }
  static StepMemory one(const format_3::StepMemory& saved) {
    StepMemory memory{ids_from<NodeId>(saved.moments), {}, saved.exact, saved.measured, saved.gpus};
    for (const auto& [bytes, first, last, node, kind] : saved.blocks) {
      require(std::in_range<std::int32_t>(first) && std::in_range<std::int32_t>(last) &&
                  std::in_range<std::int32_t>(node) && kind >= 0 && kind < std::ssize(saved.kinds),
              say("its graph contradicts itself"));
      memory.blocks.push_back({bytes, static_cast<std::int32_t>(first),
                               static_cast<std::int32_t>(last),
                               NodeId(std::max<std::int64_t>(node, -1)),
                               from_word<Holding>(saved.kinds[static_cast<std::size_t>(kind)])});
    }
    return memory;
  }
  static ServerKernel one(const format_3::ServerKernel& kernel) {
    return {from_word<ServerKernel::Type>(kernel.type),
            from_word<Storage>(kernel.storage),
            kernel.parts,
            kernel.kv_parts,
            kernel.inputs,
            kernel.outputs,
            kernel.kv_outputs,
            kernel.count,
            kernel.chosen,
            kernel.bytes,
            kernel.splits_inputs,
            kernel.once_per_sequence};
  }
  static Served one(const format_3::Served& saved) {
    Served served{each(saved.kernels),
                  {},
                  {std::from_range, saved.split_bytes},
                  saved.gpu_counts,
                  saved.gpus};
    for (const auto& [kernel, nodes] : saved.launches)
      served.launches.push_back({kernel, ids_from<NodeId>(nodes)});
    return served;
  }
  static void add_details(const format_3::DecodingDetails& saved, Decoding& pass) {
    for (auto [layers, details] : std::views::zip(pass.cache, saved.cache))
      std::tie(layers.parts, layers.is_state) = details;
    pass.served = each(saved.served);
    if (const auto& own = saved.requests) pass.requests = {(*own)[0], (*own)[1], (*own)[2]};
  }
  static Decoding one(const format_2::Decoding& pass) {
    return {pass.batch,
            pass.tokens,
            pass.context,
            pass.most_positions,
            one(pass.idle_params),
            each(pass.cache),
            each(pass.activations),
            pass.unexplained};
  }
  static GpuMemory one(const format_2::GpuMemory& gpu) { return {gpu.name, gpu.bytes}; }
  static Attribute one(const format_2::Attribute& attribute) {
    return {attribute.name, attribute.text};
  }
  static Node one(const format_2::Node& node) {
    return {node.name,
            node.op,
            id_from<GroupId>(node.group),
            ids_from<TensorId>(node.inputs),
            ids_from<TensorId>(node.outputs),
            each(node.attributes),
            one(node.operation),
            one(node.calls),
            one(node.elements_written),
            one(node.bytes_written),
            one(node.bytes_read),
            shareable_path(node.source),
            one(node.saved_bytes),
            id_from<NodeId>(node.forward)};
  }
  static Group one(const format_2::Group& group) {
    return {group.path, group.type, id_from<GroupId>(group.parent)};
  }
  static ModelInput one(const format_2::Input& input) {
    return {input.name,    one(input.type), input.symbols,
            input.assumed, input.value,     id_from<TensorId>(input.tensor)};
  }
  static Graph one(const format_2::Graph& saved) {
    return {{std::from_range, each(saved.nodes) | std::views::as_rvalue},
            {std::from_range, each(saved.tensors) | std::views::as_rvalue},
            {std::from_range, each(saved.groups)},
            each(saved.inputs),
            ids_from<TensorId>(saved.outputs),
            each(saved.warnings),
            {std::from_range, each(saved.live_bytes)},
            saved.truncated,
            saved.unlinked};
  }
  static Residents one(const format_3::Residents& saved) {
    require(saved.other_bytes.value >= 0, say("a count or an id is not a whole number"));
    return {ids_from<TensorId>(saved.gradients), ids_from<TensorId>(saved.kept),
            ids_from<TensorId>(saved.released), one(saved.other_bytes), saved.sharded};
  }
  static ValueStats one(const format_2::ValueStats& stats) {
    return {stats.elements, stats.zeros,   stats.nans, stats.finite,
            stats.mean,     stats.squares, stats.min,  stats.max};
  }
  static RunSettings one(const format_2::Settings& asked) {
    return {{},
            asked.warmup,
            asked.runs,
            asked.seconds,
            asked.threads,
            from_word<Optimize>(asked.optimize),
            from_word<Precision>(asked.precision),
            asked.cudnn_benchmark,
            asked.deterministic};
  }
  static Environment one(const format_2::Environment& place) {
    return {
        place.device, place.device_name, place.runtime,      place.threads,
        place.driver, place.host,        one(place.why_cpu), place.tf32.transform(from_word<Tf32>)};
  }
  static Limits one(const format_2::Limits& saved) {
    Limits limits{saved.flops_per_second, saved.bytes_per_second, saved.launch_us, saved.kernel_us};
    for (const auto& [arithmetic, peak] : saved.peaks)
      limits.peaks[from_word<Arithmetic>(arithmetic)] = peak;
    return limits;
  }
  static TimedNodes one(const format_2::TimedNodes& timed) {
    return {ids_from<NodeId>(timed.members),
            timed.time,
            timed.calls,
            timed.kernels,
            timed.fell_back,
            timed.ran_as};
  }
  static SweepPoint one(const format_2::SweepPoint& point) {
    return {point.batch, point.runs, point.peak_memory_bytes, one(point.problem), point.batch};
  }
  static StepTimeline::Lane one(const format_2::Lane& lane) { return {lane.on_gpu, lane.name}; }

  static StepTimeline::Bar one(const format_2::Bar& bar) {
    const auto& [start_us, length_us, lane, label, node] = bar;
    return {start_us, length_us, lane, label, id_from<NodeId>(node)};
  }

  static void add_timeline(const format_2::Origin& saved, Recording& recording) {
    const format_2::Timeline& timeline = saved.timeline;
    recording.timeline = {each(timeline.lanes), timeline.labels, each(timeline.bars),
                          timeline.length_us, timeline.busy_before_us};
    recording.placed_share = saved.placed_share;
    require_fit(saved.arithmetic.size() == recording.timed.size());
    for (auto [timed, word] : std::views::zip(recording.timed, saved.arithmetic))
      timed.arithmetic = word.transform(from_word<Arithmetic>);
  }
  static Interval one(const format_2::Interval& interval) {
    return {interval.first, interval.second};
  }
  static Term one(const format_2::Term& term) {
    return std::apply(
        [](const std::string& pattern, auto... figures) {
          return Term{from_word<KernelKind>(pattern), figures...};
        },
        term);
  }

  static void add_terms(const format_2::Forecast& saved, const format_3::TimingDetails& details,
                        Recording& recording) {
    require_fit(saved.working.size() == recording.timed.size() &&
                saved.sweep.size() == recording.sweep.size());
    for (auto [timed, working] : std::views::zip(recording.timed, saved.working)) {
      timed.terms = each(working.terms);
      timed.arithmetic = working.arithmetic.transform(from_word<Arithmetic>);
      timed.bytes = working.bytes;
    }
    for (auto [point, interval] : std::views::zip(recording.sweep, saved.sweep))
      point.interval = each(interval);
    if (!details.serving) return;
    for (auto [timed, flops] : std::views::zip(recording.timed, details.serving->flops))
      timed.flops = flops;
    for (auto [point, gpus] : std::views::zip(recording.sweep, details.serving->sweep_gpus))
      point.gpus = gpus;
  }

  static TimingSource source_of(const format_2::Timings& saved,
                                const format_3::TimingDetails& details) {
    require_fit(saved.forecast.has_value() == (saved.source == "predicted"));
    if (const auto& forecast = saved.forecast) {
      MemoryUse memory{one(forecast->weights), one(forecast->cache), one(forecast->activations)};
      memory.gradients = one(details.gradient_bytes);
      return Predicted{from_word<Precision>(saved.settings.precision),
                       one(forecast->interval),
                       ids_from<NodeId>(forecast->unknown),
                       forecast->partial,
                       memory,
                       forecast->other_phase_us,
                       details.host_us,
                       details.gpu_description,
                       details.lacks_memory,
                       details.serving.transform([](const format_3::Serving& own) {
                         require_fit(own.gpus > 0 && own.time_per_token_us > 0);
                         return Serving{own.gpus, own.first_token_us, own.time_per_token_us};
                       })};
    }
    if (saved.source == "imported") {
      if (!saved.origin) return Imported();
      const format_2::Origin& trace = *saved.origin;
      return Imported{trace.file, trace.step, trace.layers_us.transform([&](double layers_us) {
                        return EngineTimes{layers_us, trace.engine_us};
                      }),
                      details.lacks_kernels, details.placed_by_order};
    }
    require(saved.source == "measured", unknown_word(saved.source));
    require_fit(details.cpu_share.value_or(1) >= 0 && details.cpu_share.value_or(1) <= 1);
    RunSettings settings = one(saved.settings);
    settings.channels_last = details.channels_last;
    return Measured{settings,          details.in_python,         details.optimized,
                    details.cpu_share, details.profiler_attached, each(details.compiler_events),
                    details.compiled};
  }
  static CodePlace one(const format_3::Place& place) {
    return {place.first, id_from<NodeId>(place.second)};
  }
  static IdleTime one(const format_3::IdleTime& time) {
    const auto& [cause, gap, place, synchronized_at, latency_us] = time;
    return {from_word<IdleCause>(cause), from_word<IdleTime::Gap>(gap), one(place),
            one(synchronized_at), latency_us};
  }
  static StepTimeline::Gap one(const format_3::Gap& gap) {
    return {std::get<0>(gap), std::get<1>(gap), one(std::get<2>(gap))};
  }
  static StepTimeline::Span one(const format_3::Span& span) {
    const auto [start_us, length_us, label, is_python] = span;
    return {start_us, length_us, label, is_python};
  }
  static void add_idling(const format_3::Idling& saved, Recording& recording) {
    StepTimeline& timeline = recording.timeline;
    recording.idling = {each(saved.times), saved.replays_graph};
    timeline.longest_gaps = each(saved.longest_gaps);
    timeline.spans = each(saved.spans);
    require_fit(saved.launches.empty() || saved.launches.size() == timeline.bars.size());
    for (auto [bar, launch] : std::views::zip(timeline.bars, saved.launches))
      std::tie(bar.launch_lane, bar.launch_us) = launch;
  }
  static CompilerEvent one(const format_3::CompilerEvent& event) {
    return {event.recompiled, printable(event.source), printable(event.reason),
            id_from<NodeId>(event.node)};
  }
  static Recording recording_of(const format_2::Timings& saved,
                                const format_3::TimingDetails& details) {
    Recording recording{source_of(saved, details), one(saved.environment),  saved.plain_runs,
                        saved.profiled_runs,       each(saved.timed),       {},
                        saved.unattributed,        saved.peak_memory_bytes, each(saved.limits),
                        each(saved.sweep),         each(saved.warnings)};
    for (const auto& [word, samples] : saved.overheads) {
      const auto kind = from_word<TimeKind>(word);
      require(is_overhead(kind), unknown_word(word));
      recording.overheads[kind] = samples;
    }
    if (saved.origin) add_timeline(*saved.origin, recording);
    add_idling(details.idling, recording);
    if (saved.forecast) add_terms(*saved.forecast, details, recording);
    if (!saved.swept) return recording;
    const std::vector<std::int64_t>& sizes = saved.swept->sizes;
    if (sizes.size() != saved.sweep.size() ||
        std::ranges::any_of(sizes, [](std::int64_t size) { return size < 0; }))
      fail(Fault::bad_file, say("the sizes of its sweep do not fit"));
    recording.swept = saved.swept->dimension;
    for (auto [point, size] : std::views::zip(recording.sweep, sizes)) point.size = size;
    return recording;
  }
};

}  // namespace

Analysis from_file(const format_3::File& file) {
  Analysis analysis{.origin = {from_word<Origin::Type>(file.origin.type), file.format, file.model},
                    .graph = Reader::one(file.graph),
                    .frames_per_sample = file.frames_per_sample};
  analysis.graph.residents = Reader::one(file.residents);
  analysis.graph.lacks_weights = file.lacks_weights;
  if (file.memory) analysis.graph.memory = Reader::one(*file.memory);
  analysis.graph.framework = from_word<Framework>(file.origin.framework);
  const Graph& graph = analysis.graph;
  for (const format_3::NodeDetails& saved : file.node_details) {
    const auto id = id_from<NodeId>(saved.node);
    require(graph.nodes.holds(id), say("its graph contradicts itself"));
    Node& node = analysis.graph.nodes[id];
    node.pass = from_word<Pass>(saved.pass);
    node.operation.hints = {saved.causal, saved.channels_last, saved.batch_first, saved.window,
                            saved.kernels};
  }
  require(graph.consistent() && analysis.frames_per_sample > 0,
          say("its graph contradicts itself"));
  analysis.counts = count(graph);
  analysis.decoding = Reader::each(file.decoding);
  if (analysis.decoding) Reader::add_details(file.decoding_details, *analysis.decoding);
  analysis.gpu = Reader::each(file.gpu);
  require((!analysis.decoding ||
           (analysis.decoding->valid() &&
            (!analysis.decoding->served || analysis.decoding->served->fits(graph)) &&
            analysis.decoding->idle_params.value() <= analysis.counts.total.params.value)) &&
              (!analysis.gpu || analysis.gpu->bytes > 0),
          say("its graph contradicts itself"));
  if (file.convention)
    analysis.convention = count_as(from_word<Convention>(*file.convention), graph);
  if (file.tensor_stats) {
    TensorStats tensors;
    for (const auto& [id, stats] : *file.tensor_stats) {
      require(graph.tensors.holds(id_from<TensorId>(id)) && stats.zeros >= 0 &&
                  stats.zeros <= stats.elements,
              say("its statistics do not fit its graph"));
      tensors.emplace(id_from<TensorId>(id), Reader::one(stats));
    }
    analysis.values = ValueFindings::of(graph, std::move(tensors));
  }
  require_fit(file.timing_details.size() == file.timings.size());
  for (const auto [saved, details] : std::views::zip(file.timings, file.timing_details)) {
    Recording recording = Reader::recording_of(saved, details);
    require_fit(recording.fits(graph));
    analysis.timings.push_back(summarize(graph, analysis.counts, std::move(recording)));
  }
  return analysis;
}

}  // namespace layerheat::saved
