#include "core/model/graph/names.h"
#include "core/sources/ort_profile/runtime_names.h"
#include "core/sources/saved/conversions.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::saved {
namespace {

struct Migration : EachWith<Migration> {
  /// Format 1 holds messages as plain English text.
  static format_2::Message one(const std::string& text) { return {"verbatim", text}; }
  static format_2::TensorType one(const format_1::TensorType& type) {
    return {type.dtype, type.shape};
  }
  static format_2::Tensor one(const format_1::Tensor& tensor) {
    return {
        {tensor.name, one(tensor.type), tensor.role, tensor.producer, tensor.owner, tensor.varies}};
  }
  static format_2::Node one(const format_1::Node& node) {
    const format_1::Operation& operation = node.operation;
    return {{node.name,
             node.op,
             node.group,
             node.inputs,
             node.outputs,
             node.attributes,
             {operation.kind, operation.steps, operation.geometry, operation.in_place,
              operation.kind == "view" && copies_in_onnx(node.op)},
             node.calls,
             node.elements_written,
             node.bytes_written,
             node.bytes_read}};
  }
  static format_2::Input one(const format_1::Input& input) {
    return {input.name, one(input.type), input.symbols, input.assumed, input.value, input.tensor};
  }
  static format_2::Graph one(const format_1::Graph& graph) {
    return {{each(graph.nodes),
             each(graph.tensors),
             graph.groups,
             each(graph.inputs),
             graph.outputs,
             each(graph.warnings),
             {},
             graph.truncated}};
  }
  /// Format 1 does not say whether a GPU used TF32.
  static format_2::Environment one(const format_1::Environment& place) {
    return {place.device,
            place.device_name,
            place.runtime,
            place.threads,
            place.driver,
            place.host,
            one(place.why_cpu),
            place.device == "cpu" ? std::optional<std::string>("none") : std::nullopt};
  }
  static format_2::Limits one(const format_1::Limits& limits) {
    return {limits.flops_per_second, limits.bytes_per_second, limits.launch_us};
  }
  static format_2::TimedNodes one(const format_1::TimedNodes& timed) {
    return {timed.members, timed.time, timed.calls, timed.kernels, timed.fell_back};
  }
  static format_2::SweepPoint one(const format_1::SweepPoint& point) {
    return {point.batch, point.runs, point.peak_memory_bytes, one(point.problem)};
  }
  static format_2::Timings one(const format_1::Recording& old) {
    return {{"measured", one(old.environment), old.settings, old.plain_runs, old.profiled_runs,
             each(old.timed), old.overheads, old.unattributed, old.peak_memory_bytes,
             each(old.limits), each(old.sweep), each(old.warnings)},
            std::nullopt};
  }
};

/// Format 1 has one peak, which is that of the model's floating-point type.
std::string arithmetic_of_peak(const format_2::File& untimed, const std::string& precision) {
  const Graph graph = from_file(migrate(untimed)).graph;
  const auto cast = magic_enum::enum_cast<Precision>(precision).value_or(Precision::as_saved);
  return std::string(name_of(ArithmeticFinder(graph, cast, Tf32::none).usual()));
}

}  // namespace

format_2::File migrate(const format_1::File& file) {
  format_2::File next{{file.model, file.format, file.frames_per_sample, Migration::one(file.graph),
                       file.convention, file.tensor_stats}};
  if (!file.recording) return next;
  format_2::Timings timings = Migration::one(*file.recording);
  // On the CPU, the kernels that format 1 lists are the runtime's operators.
  for (format_2::TimedNodes& timed : timings.timed) {
    if (timings.environment.device == "cpu") timed.ran_as = main_operator(timed.kernels);
  }
  if (timings.limits)
    timings.limits->peaks[arithmetic_of_peak(next, timings.settings.precision)] =
        timings.limits->flops_per_second;
  next.timings.push_back(std::move(timings));
  return next;
}

}  // namespace layerheat::saved
