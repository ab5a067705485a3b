#include "core/predict/predict.h"

#include <algorithm>
#include <cmath>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/costs/liveness.h"
#include "core/predict/fitted.h"
#include "core/predict/fusions.h"
#include "core/predict/ideal.h"
#include "core/predict/served.h"
#include "core/timing/timings/dequantized.h"

namespace layerheat::predict {
namespace {

constexpr double notable_share = 0.1;

/// The measured models had large batches, so hardly any of their kernels was shorter than this.
constexpr double short_kernel_us = 20;

std::string percent(double share) { return std::format("{:.0f}%", 100 * share); }

/// Returns the memory use, with the types that the tensors have at the predicted precision.
MemoryUse memory_of(const Analysis& analysis, const TensorStates& states,
                    const std::set<TensorId>& unwritten) {
  const Graph& graph = analysis.graph;
  if (graph.unlinked) return analysis.counts.memory;
  // An optimizer's state is known only for the types that it was recorded in.
  if (std::ranges::contains(graph.nodes, Pass::optimizer, &Node::pass))
    return {.weights = {0, false}, .activations = {0, false}, .gradients = {0, false}};
  const auto bytes = [&](TensorId id) {
    const TensorType& type = graph.tensors[id].type;
    if (unwritten.contains(id)) return Count(0);
    return type.bytes().known() && !type.sparse
               ? Count(std::llround(std::min(states[id].bytes, 9e18)))
               : type.bytes();
  };
  Sum peak = analysis.counts.peak_activation_bytes;
  // The memory that a loop holds is known only for the file's own types.
  if (graph.live_bytes.empty()) {
    peak.value = 0;
    for (const Sum& live : live_bytes(graph, bytes)) peak.value = std::max(peak.value, live.value);
  }
  return analysis.completed(memory_use(graph, peak, bytes), bytes);
}

class Forecaster {
 public:
  Forecaster(const Analysis& analysis, const GpuSpec& gpu, Precision precision, bool fuses)
      : analysis_(analysis),
        gpu_(gpu),
        precision_(precision),
        fitted_(Fitted::of(gpu)),
        finder_(analysis, precision, gpu.limits.peaks.contains(Arithmetic::tf32)),
        fusions_(analysis, finder_, gpu.limits.peaks.contains(Arithmetic::tf32), fuses),
        like_measured_models_(precision == Precision::amp && !is_configuration() &&
                              analysis.graph.framework == Framework::pytorch &&
                              !analysis.graph.unlinked &&
                              std::ranges::none_of(analysis.graph.nodes, [](const Node& node) {
                                return node.operation.hints.channels_last;
                              })) {}

  Result<Recording> run() {
    recording_.timed.reserve(analysis_.graph.nodes.size());
    for (const NodeId id : analysis_.graph.nodes.ids()) add_node(id);
    if (gpu_us_ <= 0)
      return error(Fault::usage, say("No node has a known cost, so no time can be predicted."),
                   how_to_get_costs());
    const double total_us = std::max(gpu_us_, launches_ * fitted_.host_us);
    std::ranges::sort(forecast_.unknown);
    forecast_.interval = interval();
    forecast_.host_us = launches_ * fitted_.host_us;
    forecast_.gpu_description = gpu_.description;
    forecast_.partial =
        !forecast_.unknown.empty() || analysis_.graph.truncated || analysis_.gpus() > 1;
    const std::set<TensorId> scores = fusions_.attention_scores();
    const bool is_followed = analysis_.counts.trains && analysis_.counts.step_peak &&
                             !analysis_.is_converted_by(precision_);
    forecast_.memory = is_followed || (precision_ == Precision::as_saved && scores.empty())
                           ? analysis_.counted_memory()
                           : memory_of(analysis_, finder_.states(), scores);
    forecast_.lacks_memory = forecast_.memory.total().value > gpu_.memory_bytes;
    recording_.environment = {
        .device = "cuda", .device_name = gpu_.driver_name, .runtime = "PyTorch in eager mode"};
    recording_.plain_runs = recording_.profiled_runs = {total_us};
    recording_.unattributed = {0};
    recording_.overheads[TimeKind::idle] = {total_us - gpu_us_};
    if (const Sum memory = forecast_.memory.total(); memory.exact)
      recording_.peak_memory_bytes = memory.value;
    add_limits();
    add_notes(total_us);
    recording_.source = std::move(forecast_);
    return std::move(recording_);
  }

 private:
  [[nodiscard]] bool is_configuration() const {
    return analysis_.origin.type == Origin::Type::configuration;
  }
  [[nodiscard]] bool is_engine() const { return analysis_.graph.framework == Framework::tensorrt; }

  [[nodiscard]] Message how_to_get_costs() const {
    if (!analysis_.graph.unlinked) return advice::set_sizes();
    if (is_engine()) return advice::give_layers_or_model();
    return analysis_.graph.framework == Framework::pytorch
               ? say("Record the trace with record_shapes=True, or open the model that was traced.")
               : say("Open the model that was traced.");
  }

  [[nodiscard]] Evidence evidence_for(NodeId id, const Kernel& kernel, const Term& term,
                                      Evidence own) const {
    const Node& node = analysis_.graph.nodes[id];
    const bool quantized =
        has_dequantized_weight(analysis_.graph, id) ||
        std::ranges::any_of(node.inputs, [&](TensorId input) {
          return analysis_.graph.tensors[input].type.packed.form != Packing::none;
        });
    const bool usual_format = kernel.arithmetic == Arithmetic::float32 ||
                              kernel.arithmetic == Arithmetic::float16 ||
                              kernel.arithmetic == Arithmetic::bfloat16;
    if (quantized || !usual_format || !gpu_.limits.peaks.contains(kernel.arithmetic) ||
        node.pass != Pass::forward || node.kind() == Kind::recurrent ||
        node.kind() == Kind::transform || node.kind() == Kind::selection)
      return Evidence::none;
    const bool as_measured =
        like_measured_models_ && term.time_us() > short_kernel_us * term.kernels;
    return as_measured ? own : std::max(own, Evidence::operators);
  }

  void add_node(NodeId id) {
    const Node& node = analysis_.graph.nodes[id];
    std::vector<NodeId> members = fusions_.led_by(id);
    if (members.empty()) return;
    if (!fusions_.find(id, kernels_)) {
      forecast_.unknown.append_range(members);
      return;
    }
    if (node.calls == 0) return;
    launches_ += launches_of(node, kernels_);
    for (Kernel& kernel :
         node.pass == Pass::optimizer ? std::span(kernels_) : std::span<Kernel>()) {
      kernel.operations /= analysis_.gpus();
      kernel.bytes /= analysis_.gpus();
      kernel.weight_bytes /= analysis_.gpus();
    }
    TimedNodes timed{.members = std::move(members), .time = {0}, .calls = real(node.calls)};
    for (const Kernel& kernel : kernels_) {
      const Ideal ideal = ideal_time(kernel, gpu_);
      const Efficiencies& own =
          fitted_.kernels.at(is_narrow(kernel) ? 1 : 0).at(std::to_underlying(kernel.kind));
      const Term& term =
          timed.terms.emplace_back(kernel.kind, ideal.compute_us,
                                   ideal.memory_us + (ideal.cached_us / fitted_.cache_speedup),
                                   own.compute, own.memory, kernel.count, own.kernel_us);
      const double time_us = term.time_us();
      timed.time[0] += time_us;
      by_evidence_.at(std::to_underlying(evidence_for(id, kernel, term, own.evidence))) += time_us;
      if (kernel.kind == KernelKind::cast && kernel.weight_bytes > 0) weight_casts_us_ += time_us;
      short_us_ += time_us <= short_kernel_us * term.kernels ? time_us : 0;
    }
    if (!kernels_.empty()) {
      timed.arithmetic = main_kernel(kernels_).arithmetic;
      timed.bytes = main_kernel(kernels_).bytes;
    }
    gpu_us_ += timed.time[0];
    recording_.timed.push_back(std::move(timed));
  }

  [[nodiscard]] Interval interval() const {
    Interval on_gpu;
    for (const auto [time_us, range] : std::views::zip(by_evidence_, fitted_.errors)) {
      on_gpu.low_us += time_us * range.low;
      on_gpu.high_us += time_us * range.high;
    }
    return {std::max(on_gpu.low_us, launches_ * fitted_.host_range.low_us),
            std::max(on_gpu.high_us, launches_ * fitted_.host_range.high_us)};
  }

  void add_limits() {
    Limits& limits =
        recording_.limits.emplace(Limits{.bytes_per_second = gpu_.limits.bytes_per_second});
    for (const TimedNodes& timed : recording_.timed) {
      if (timed.arithmetic)
        limits.peaks.try_emplace(*timed.arithmetic, gpu_.peak(*timed.arithmetic));
    }
    limits.flops_per_second = std::ranges::max(limits.peaks | std::views::values);
  }

  /// Adds a note for each way in which the graph differs from what PyTorch would run.
  void add_assumptions() {
    const Graph& graph = analysis_.graph;
    std::vector<Message>& notes = recording_.warnings;
    if (graph.framework == Framework::onnx)
      notes.push_back(
          graph.unlinked
              ? say("Each ONNX operator is predicted as one PyTorch kernel.")
              : say("Assuming that the runtime folds constants, and fuses attention, norms, "
                    "activations and quantized layers. Its kernels are predicted as PyTorch's."));
    if (std::ranges::any_of(graph.tensors, [](const Tensor& each) {
          return each.type.packed.form != Packing::none;
        }))
      notes.push_back(
          say("Assuming that quantized weights are read in their stored type, and multiplied in 16 "
              "bits."));
    if (std::ranges::any_of(graph.nodes,
                            [&](const Node& each) { return joins_untyped_tensors(graph, each); }))
      notes.push_back(
          say("The trace has no types for cat and stack, so each is assumed to have the previous "
              "node's type."));
    if (guesses_autocast(graph, precision_))
      notes.push_back(
          say("A trace has no edges, so under autocast each input's type is guessed from the "
              "latest result of the same size."));
    if (is_engine())
      notes.push_back(
          say("Each layer of the engine is predicted as one PyTorch kernel. TensorRT's own kernels "
              "are faster."));
    if (analysis_.gpus() > 1)
      notes.push_back(
          say("The times are one GPU's, without the exchange of weights and gradients."));
    if (is_configuration() && !analysis_.counts.trains)
      notes.push_back(
          say("Assuming that the KV cache is written in place. The default cache of transformers "
              "is copied in every step, which is slower at long contexts."));
  }

  void add_notes(double total_us) {
    std::vector<Message>& notes = recording_.warnings;
    std::vector<std::string> unknown;
    unknown.reserve(forecast_.unknown.size());
    for (const NodeId id : forecast_.unknown) unknown.push_back(analysis_.graph.nodes[id].name);
    if (forecast_.partial)
      notes.push_back(
          say("Work of unknown cost is left out, so the predicted latency is a lower bound."));
    if (!unknown.empty())
      notes.back() = joined({notes.back(), say("Left out: {}.", listed(unknown, 3))});
    add_assumptions();
    if (precision_ == Precision::amp && weight_casts_us_ > 2 * notable_share * gpu_us_)
      notes.push_back(
          say("Autocast converts the weights in every run, which takes {} of the GPU's time. "
              "With fp16 or bf16 they stay converted.",
              percent(weight_casts_us_ / gpu_us_)));
    if (launches_ * fitted_.host_range.high_us > gpu_us_)
      notes.push_back(
          say("This run may be host-bound, so the predicted range is wider. The host launches "
              "about {} kernels, at {} each ({} to {}, depending on the CPU). CUDA graphs or an "
              "inference server would remove that overhead.",
              grouped(std::llround(launches_)), time_text(fitted_.host_us),
              time_text(fitted_.host_range.low_us), time_text(fitted_.host_range.high_us)));
    const auto [models_us, operators_us, none_us] = by_evidence_;
    if (none_us > notable_share * total_us)
      notes.push_back(
          say("The predicted range is wider, since {} of the GPU's time is in kernels that were "
              "not measured on the {} in this number format.",
              percent(none_us / gpu_us_), gpu_.name));
    if (operators_us > notable_share * total_us)
      notes.push_back(
          short_us_ > operators_us / 2
              ? say("The predicted range is wider, since the batch is smaller than those of the "
                    "measured models: {} of the GPU's time is in short kernels.",
                    percent(short_us_ / gpu_us_))
              : say("The predicted range is wider, since only single operators, or other kinds of "
                    "model, were measured on the {}.",
                    gpu_.name));
    if (precision_ == Precision::tf32 && !gpu_.limits.peaks.contains(Arithmetic::tf32))
      notes.push_back(say("The {} has no TF32, so fp32 is predicted.", gpu_.name));
    if (!gpu_.limits.peaks.contains(Arithmetic::bfloat16) &&
        recording_.limits->peaks.contains(Arithmetic::bfloat16))
      notes.push_back(
          say("The {} has no tensor cores for bf16, so bf16 runs at the speed of fp32. Choose fp16 "
              "instead.",
              gpu_.name));
    if (forecast_.lacks_memory)
      notes.push_back(
          say("The model does not fit the {}, so no rate is given. The times assume enough memory.",
              gpu_.name));
  }

  const Analysis& analysis_;
  const GpuSpec& gpu_;
  Precision precision_;
  Fitted fitted_;
  KernelFinder finder_;
  Fusions fusions_;
  /// True for a model like the measured ones: PyTorch, under autocast, with channels first.
  bool like_measured_models_;
  std::vector<Kernel> kernels_;
  Recording recording_;
  Predicted forecast_{.precision = precision_};
  double gpu_us_ = 0;
  double launches_ = 0;
  double short_us_ = 0;
  double weight_casts_us_ = 0;
  std::array<double, magic_enum::enum_count<Evidence>()> by_evidence_{};
};

}  // namespace

Result<Recording> forecast(const Analysis& analysis, const GpuSpec& gpu, Precision precision,
                           bool fuses) {
  if (analysis.decoding && analysis.decoding->served)
    return forecast_served(analysis, gpu, precision);
  return Forecaster(analysis, gpu, precision, fuses).run();
}

}  // namespace layerheat::predict
