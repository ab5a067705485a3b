// A TensorRT engine as a graph: its layers are the nodes, and its reformats are overheads.
#include <algorithm>

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/model/graph/builder.h"
#include "core/sources/traces/traces.h"
#include "core/sources/traces/trtexec_layers.h"
#include "core/sources/traces/trtexec_times.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat::traces {
namespace {

/// Returns the kind of overhead that a layer is, or nothing for a layer of the model.
std::optional<TimeKind> overhead_of(const EngineLayer& layer) {
  const std::string& name = layer.name;
  if (name.starts_with("[HostToDeviceCopy") || name.starts_with("[DeviceToHostCopy"))
    return TimeKind::copy;
  if (!layer.reformats && !name.starts_with("Reformatting CopyNode") &&
      !name.contains("put reformatter "))
    return std::nullopt;
  const bool converts = !layer.inputs.empty() && !layer.outputs.empty() &&
                        layer.inputs[0].type.dtype != layer.outputs[0].type.dtype;
  return converts ? TimeKind::cast : TimeKind::layout;
}

/// The layer file's description of each timed layer.
std::vector<EngineLayer> described_layers(const TrtexecTimes& times,
                                          const std::filesystem::path& path) {
  auto layers = guarded(Fault::bad_file, [&] { return read_engine_layers(path); });
  if (!layers) fail(layers.error().fault, about(path.filename().string(), layers.error().message));
  std::multimap<std::string, EngineLayer> by_name;
  for (const EngineLayer& layer : *layers) by_name.emplace(layer.name, layer);
  std::vector<EngineLayer> described;
  std::vector<std::string> missing;
  for (const TrtexecTimes::Layer& timed : times.layers) {
    if (const auto found = by_name.lower_bound(timed.name);
        found != by_name.end() && found->first == timed.name) {
      described.push_back(std::move(by_name.extract(found).mapped()));
    } else {
      missing.push_back(printable(timed.name));
      described.push_back({.name = timed.name, .weights = {{"Weights"}}});
    }
  }
  if (missing.size() * 10 > times.layers.size())
    fail(Fault::bad_file,
         say("The layer file is of another engine: it lacks {} of the {} layers that were timed, "
             "such as {}.",
             missing.size(), times.layers.size(), missing[0]),
         say("Export both files from one engine."));
  return described;
}

class Engine {
 public:
  Trace read(const TrtexecTimes& times, const std::vector<EngineLayer>& layers, bool described) && {
    Graph& graph = builder_.graph();
    graph.unlinked = !described;
    graph.framework = Framework::tensorrt;
    graph.truncated = trace_.partial = times.cut;
    if (times.tables > 1)
      builder_.warn(trace_.notes_on_times.emplace_back(
          say("The log holds {} tables of times per layer. The last one is shown.", times.tables)));
    if (times.cut) builder_.warn(trace_.notes_on_times.emplace_back(cut_off_note()));
    builder_.warn(
        described ? say("The counts are for the TensorRT engine, in which batch norms are folded "
                        "into the weights.")
                  : say("trtexec's times come with no shapes, weights or edges, so the counts are "
                        "unknown.")
                        .with(advice::give_layers_or_model()));
    if (!described)
      trace_.notes_on_times.push_back(
          say("Without the layer file, each layer's precision and tactic are unknown, so there is "
              "no roofline."));
    Recording& recording = trace_.recording;
    double sum_us = 0;
    for (const auto [layer, timed] : std::views::zip(layers, times.layers)) {
      sum_us += timed.time_us;
      if (const auto overhead = overhead_of(layer)) {
        recording.overheads.try_emplace(*overhead, 1).first->second[0] += timed.time_us;
        if (!layer.inputs.empty() && !layer.outputs.empty())
          tensors_[layer.outputs[0].name] = tensor_of(layer.inputs[0]);
        continue;
      }
      const NodeId node = add_node(layer);
      TimedNodes& own = recording.timed.emplace_back(std::vector{node}, Samples{timed.time_us}, 1);
      if (!layer.tactic.empty()) own.kernels = {layer.tactic};
      own.arithmetic = arithmetic_seen(layer.dtype, layer.operation.kind, own.kernels);
    }
    add_ends(times);
    recording.unattributed = {0};
    recording.profiled_runs = {sum_us};
    recording.plain_runs = {times.engine_us.value_or(sum_us)};
    recording.source = Imported{.engine = EngineTimes{sum_us, times.engine_us}};
    recording.environment = {"cuda", times.device_name,
                             std::string(trim("TensorRT " + times.version))};
    trace_.graph = std::move(graph);
    return std::move(trace_);
  }

 private:
  /// A tensor that no layer has written is an input, unless the compiler made it.
  TensorId tensor_of(const EngineLayer::Value& value) {
    const auto [found, is_new] = tensors_.try_emplace(value.name);
    if (is_new)
      found->second = value.name.contains("_myl") ? builder_.add_recorded(value.name, value.type)
                                                  : builder_.add_input({value.name, value.type});
    return found->second;
  }

  NodeId add_node(const EngineLayer& layer) {
    std::vector<Operand> inputs;
    inputs.reserve(layer.inputs.size() + layer.weights.size());
    for (const EngineLayer::Value& input : layer.inputs)
      inputs.push_back({tensor_of(input), input.type});
    for (const EngineLayer::Value& weight : layer.weights)
      inputs.push_back(
          {builder_.add_stored(layer.name + ':' + weight.name, weight.type, Role::param),
           weight.type});
    if (inputs.empty()) inputs.emplace_back();
    const NodeId node = builder_.add_node(layer.name, layer.op.empty() ? layer.name : layer.op,
                                          root_group, layer.attributes);
    std::vector<TensorType> outputs;
    for (const EngineLayer::Value& output : layer.outputs) {
      tensors_[output.name] = builder_.output(node, outputs.size(), output.type, output.name);
      outputs.push_back(output.type);
    }
    if (outputs.empty()) builder_.output(node, 0, outputs.emplace_back());
    builder_.record(node, layer.operation, inputs, outputs);
    trace_.names.add({layer.name});
    trace_.names.back().append_range(layer.onnx_nodes);
    return node;
  }

  void add_ends(const TrtexecTimes& times) {
    Graph& graph = builder_.graph();
    if (graph.unlinked) {
      graph.inputs = times.inputs;
      return;
    }
    const auto readers = graph.consumers();
    for (const TensorId id : graph.tensors.ids()) {
      if (graph.tensors[id].producer && graph.tensors[id].type.shape && readers[id].empty())
        graph.outputs.push_back(id);
    }
  }

  GraphBuilder builder_;
  std::unordered_map<std::string, TensorId> tensors_;
  Trace trace_;
};

}  // namespace

Trace read_trtexec(const std::filesystem::path& path, TraceKind kind, const Options& options) {
  const TrtexecTimes times =
      kind == TraceKind::trtexec_log ? read_trtexec_log(path) : read_trtexec_profile(path);
  if (options.step)
    fail(Fault::usage, say("trtexec gives medians, and no single steps."),
         say("Open the file without choosing a step."));
  std::vector<EngineLayer> layers;
  layers.reserve(times.layers.size());
  for (const TrtexecTimes::Layer& timed : times.layers) layers.push_back({timed.name});
  if (std::ranges::all_of(layers,
                          [](const EngineLayer& layer) { return overhead_of(layer).has_value(); }))
    fail(Fault::bad_file, say("trtexec's output holds no times per layer."),
         say("Run trtexec with --dumpProfile or --exportProfile=FILE, and with "
             "--separateProfileRun."));
  if (!options.layers.empty()) layers = described_layers(times, options.layers);
  Trace imported = Engine().read(times, layers, !options.layers.empty());
  if (imported.graph.nodes.empty())
    fail(Fault::bad_file, say("trtexec's output holds no times per layer."));
  return imported;
}

}  // namespace layerheat::traces
