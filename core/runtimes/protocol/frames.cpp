#include "core/runtimes/protocol/frames.h"

#include <bit>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/set.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <cstring>

#include "core/base/host.h"
#include "core/base/text.h"
#include "core/runtimes/protocol/archives.h"

static_assert(std::endian::native == std::endian::little);

// The structured binding makes a member that is missing here an error at compile time.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and names.
#define LH_MEMBERS(Type, ...)                      \
  template <class Archive>                         \
  void serialize(Archive& archive, Type& object) { \
    auto& [__VA_ARGS__] = object;                  \
    archive(__VA_ARGS__);                          \
  }
// NOLINTEND(bugprone-macro-parentheses)

// cereal finds these by argument-dependent look-up, so each stands in its type's namespace.
// NOLINTBEGIN(misc-use-internal-linkage)
namespace layerheat {

template <class Archive, class Tag>
void serialize(Archive& archive, Id<Tag>& id) {
  archive(id.value);
}

template <class Archive>
void serialize(Archive& archive, Count& count) {
  std::int64_t value = count.value();
  archive(value);
  if constexpr (Archive::is_loading::value) count = value;
}

LH_MEMBERS(Message, form, id, arguments, advice)
LH_MEMBERS(Error, fault, message, recipe)
LH_MEMBERS(Sum, value, exact)
LH_MEMBERS(Sparse, elements, index_bytes)
LH_MEMBERS(Packed, bytes, form, exact)
LH_MEMBERS(TensorType, dtype, shape, sparse, packed)
LH_MEMBERS(HostTensor, name, type, bytes)
LH_MEMBERS(CostStep, rule, factors, times)
LH_MEMBERS(Geometry, extent, stride, permutation)
LH_MEMBERS(PartialRead, operand, elements)
LH_MEMBERS(KernelHints, causal, channels_last, batch_first, window, kernels)
LH_MEMBERS(Operation, kind, steps, geometry, in_place, copies, partial, hints)
LH_MEMBERS(Tensor, name, type, role, producer, owner, varies)
LH_MEMBERS(Attribute, name, text)
LH_MEMBERS(Property, label, text)
LH_MEMBERS(OperatorDoc::Entry, name, type, value, text, is_default, listing)
LH_MEMBERS(OperatorDoc, op, source, text, attributes, inputs, outputs, types, signatures, metadata)
LH_MEMBERS(StoredArray, dtype, file, offset, size, bytes, places)
LH_MEMBERS(LocatedWeight, name, shape, values, blocks, scale, zero, fixed_zero, factor, code_book,
           texts, note, parts)
LH_MEMBERS(Node, name, op, group, inputs, outputs, attributes, operation, calls, elements, written,
           read, source, saved, forward, pass)
LH_MEMBERS(Group, path, type, parent)
LH_MEMBERS(ModelInput, name, type, symbols, assumed, value, tensor)
LH_MEMBERS(Residents, gradients, kept, released, other_bytes, sharded)
LH_MEMBERS(MemoryBlock, bytes, first, last, node, kind)
LH_MEMBERS(StepMemory, moments, blocks, exact, measured, gpus)
LH_MEMBERS(Graph, nodes, tensors, groups, inputs, outputs, warnings, live_bytes, truncated,
           unlinked, needs_a_run, lacks_weights, residents, memory, framework, metadata, literals)
LH_MEMBERS(InputSpec, name, type, bytes, optional)
LH_MEMBERS(PhaseOptions, prompt, context, batch, generate)
LH_MEMBERS(TrainingOptions, method, optimizer, lora_rank, checkpointing)
LH_MEMBERS(InputOptions, tensors, dims, values, method, ops_libraries, phase, weights, cache, eager,
           gpus, training, has_all_reduces, float_type)
LH_MEMBERS(ValueStats, elements, zeros, nans, finite, mean, squares, min, max)
LH_MEMBERS(SampledTensor, type, values, sum, squares, largest)
LH_MEMBERS(DeviceChoice, type, index)
LH_MEMBERS(RunSettings, device, warmup, runs, seconds, threads, optimize, precision,
           cudnn_benchmark, deterministic, channels_last)
LH_MEMBERS(Environment, device, device_name, runtime, threads, driver, host, why_cpu, tf32)
LH_MEMBERS(Limits, flops_per_second, bytes_per_second, launch_us, kernel_us, peaks)
LH_MEMBERS(Gpu, name, memory_bytes, capability)
LH_MEMBERS(CudaDriver, release, devices)
LH_MEMBERS(MachineReport, runtime, built_with_cuda, machine, cpu, cores, driver, obstacle, gpu)
LH_MEMBERS(UnitSamples, time, calls, kernels, on_host)
LH_MEMBERS(StepTimeline::Lane, on_gpu, name)
LH_MEMBERS(StepTimeline::Bar, start_us, length_us, lane, label, node, launch_lane, launch_us)
LH_MEMBERS(CodePlace, name, node)
LH_MEMBERS(IdleTime, cause, gap, place, synchronized_at, latency_us)
LH_MEMBERS(Idling, times, replays_graph)
LH_MEMBERS(StepTimeline::Span, start_us, length_us, label, is_python)
LH_MEMBERS(StepTimeline::Gap, start_us, length_us, main)
LH_MEMBERS(StepTimeline, lanes, labels, bars, length_us, busy_before_us, spans, longest_gaps)
LH_MEMBERS(Times, run, units, overheads, unattributed, timeline, bar_units, idling)
LH_MEMBERS(Point, x, y)
LH_MEMBERS(Sketch::Box, width, height, place)
LH_MEMBERS(Sketch::Edge, from, to, from_bottom, to_top)
LH_MEMBERS(Sketch, boxes, edges)
LH_MEMBERS(Placement, width, height, centres, curves)
LH_MEMBERS(NodeOutline, name, op, domain, inputs, outputs)

namespace pt2 {
LH_MEMBERS(Argument, type, integer, real, text, items)
LH_MEMBERS(Call, op, overload, names, arguments, results, node)
LH_MEMBERS(Weight, slot, tensor, entry, type, strides, offset)
LH_MEMBERS(Program, slot_count, weights, input_slots, calls, obstacle, host_tensors, torch_version)
}  // namespace pt2

namespace protocol {
template <class Archive, class Content>
  requires std::is_empty_v<Content> && std::is_aggregate_v<Content>
void serialize(Archive& /*archive*/, Content& /*message*/) {}

void epilogue(PieceWriter& writer, const IdVector<NodeId, Node>& /*nodes*/) {
  writer.after_nodes();
}

LH_MEMBERS(Skeleton, model, folder, input_names, files, least_repeats, most_repeats, idle_passes)
LH_MEMBERS(ObservedCall, node, outputs)
LH_MEMBERS(Measurements, times, executed)
LH_MEMBERS(Import, path, options, settings, only_to_time)
LH_MEMBERS(Preview, import)
LH_MEMBERS(Reimport, calls)
LH_MEMBERS(MakeSkeleton, expose_activations, moved)
LH_MEMBERS(LoadSkeleton, skeleton, inputs)
LH_MEMBERS(LoadProgram, path, program, graph, options)
LH_MEMBERS(LocateWeight, tensor)
LH_MEMBERS(DescribeOperator, op, node)
LH_MEMBERS(FetchStats, activations)
LH_MEMBERS(FetchValues, tensors, most_values)
LH_MEMBERS(Prepare, settings, for_profile)
LH_MEMBERS(ProbeLoad, threads)
LH_MEMBERS(Run, runs)
LH_MEMBERS(Record, runs)
LH_MEMBERS(Calibrate, usual)
LH_MEMBERS(MeasurePeak, arithmetic)
LH_MEMBERS(DescribeMachine, device)
LH_MEMBERS(Find, hash, path, size, modified)
LH_MEMBERS(Send, hash, offset, bytes, last)
LH_MEMBERS(StartWorker, worker, wants_gpu, launcher)
LH_MEMBERS(Forward, channel, worker, frame, allowed_seconds)
LH_MEMBERS(Ended, reason)
LH_MEMBERS(Place, sketch)
}  // namespace protocol
}  // namespace layerheat
// NOLINTEND(misc-use-internal-linkage)

namespace layerheat::protocol {
namespace {

/// The header needs the size, so the message is gone through twice.
template <class Content>
void write_frame(const Content& message, PieceWriter& writer) {
  std::uint64_t size = 0;
  PieceWriter([&](std::string_view piece) { size += piece.size(); })(message).flush();
  writer(cereal::binary_data(magic.data(), magic.size()), version, size, message).flush();
}

template <class Content>
std::string to_frame(const Content& message) {
  std::string frame;
  PieceWriter writer([&](std::string_view piece) { frame += piece; });
  write_frame(message, writer);
  return frame;
}

template <class Content>
Result<Content> from_pieces(const Pieces& next) {
  auto message = guarded(Fault::cannot_run, [&] {
    Content read;
    PieceReader{next}(read);
    return read;
  });
  if (!message)
    return error(Fault::cannot_run, say("A message between LayerHeat and its worker was damaged."),
                 say("Try again; if it recurs, reinstall LayerHeat."));
  return message;
}

}  // namespace

std::string encode(const Request& request) { return to_frame(request); }
std::string encode(const Reply& reply) { return to_frame(reply); }

void encode(Reply reply, const std::function<void(std::string_view)>& sink) {
  PieceWriter writer(sink);
  auto* graph = std::get_if<Graph>(&reply);
  constexpr std::size_t many_nodes = 10'000;
  const bool is_large = graph != nullptr && graph->nodes.size() > many_nodes;
  if (is_large) {
    give_back_memory();
    writer.after_nodes = [graph] {
      graph->nodes = decltype(graph->nodes)();
      give_back_memory();
    };
  }
  write_frame(reply, writer);
  if (!is_large) return;
  *graph = {};
  give_back_memory();
}

Result<std::size_t> payload_size(std::string_view header) {
  if (header.size() < header_size || !header.starts_with(magic)) {
    return error(Fault::cannot_run, say("Expected a LayerHeat message, but got '{}'. Something "
                                        "else writes to the worker's output.",
                                        printable(header.substr(0, 60))));
  }
  std::uint32_t theirs = 0;
  std::uint64_t size = 0;
  std::memcpy(&theirs, &header[magic.size()], sizeof theirs);
  std::memcpy(&size, &header[header_size - sizeof size], sizeof size);
  if (theirs != version) {
    return error(Fault::cannot_run,
                 say("The other side speaks version {} of LayerHeat's protocol, and this one {}.",
                     theirs, version),
                 say("Use the same release for both."));
  }
  return size;
}

Result<Request> decode_request(std::string_view payload) {
  return from_pieces<Request>([&] { return std::exchange(payload, {}); });
}

Result<Reply> decode_reply(const Pieces& next) {
  LH_TRY(reply, from_pieces<Reply>(next));
  if (const auto* graph = std::get_if<Graph>(&reply); graph != nullptr && !graph->consistent()) {
    return error(Fault::cannot_run, say("The worker's graph contradicts itself."),
                 say("Please report this, with the model."));
  }
  return std::move(reply);
}

}  // namespace layerheat::protocol
