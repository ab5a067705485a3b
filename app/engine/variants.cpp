#include "app/engine/variants.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/timing/gpus/catalogue.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat {
namespace {

using Changes = Trial::Changes;

std::vector<Trial> onnx_trials(const RunSettings& baseline) {
  std::vector<Trial> trials;
  for (const Optimize level :
       {Optimize::all, Optimize::extended, Optimize::basic, Optimize::none}) {
    if (level != baseline.optimize)
      trials.push_back(
          {std::format("optimize_{}", name_of(level)), Changes::optimization, {.optimize = level}});
  }
  return trials;
}

std::vector<Trial> torch_trials(const Graph& graph, const RunSettings& baseline,
                                const Environment& device) {
  std::vector<Trial> trials;
  const Card* card = card_of_driver(device.device_name);
  const auto has = [&](Arithmetic arithmetic) {
    return !device.on_gpu() ? arithmetic == Arithmetic::bfloat16
                            : card == nullptr || card->peaks.at(std::to_underlying(arithmetic)) > 0;
  };
  const DType own = baseline.precision == Precision::as_saved ? float_type_of(graph)
                                                              : dtype_of(baseline.precision);
  for (const auto& [precision, arithmetic] : {std::pair{Precision::tf32, Arithmetic::tf32},
                                              {Precision::bf16, Arithmetic::bfloat16},
                                              {Precision::fp16, Arithmetic::float16}}) {
    if (own == DType::float32 && precision != baseline.precision && has(arithmetic))
      trials.push_back(
          {std::string(name_of(precision)), Changes::precision, {.precision = precision}});
  }
  if (!std::ranges::contains(graph.nodes, Kind::convolution, &Node::kind)) return trials;
  const auto convolves_images = [&](const Node& node) {
    return node.kind() == Kind::convolution && !node.inputs.empty() &&
           graph.tensors[node.inputs[0]].type.rank() == 4;
  };
  if (!baseline.channels_last && std::ranges::any_of(graph.nodes, convolves_images))
    trials.push_back({"channels_last", Changes::layout, {.channels_last = true}});
  if (device.on_gpu() && !baseline.cudnn_benchmark)
    trials.push_back({"cudnn_benchmark", Changes::algorithms, {.cudnn_benchmark = true}});
  return trials;
}

std::string onnx_code(const OwnSettings& own, const Analysis& model, const Environment& device) {
  std::vector<std::string> lines{"import os, onnxruntime",
                                 "options = onnxruntime.SessionOptions()"};
  if (own.optimize)
    lines.push_back(
        std::format("options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_{}",
                    std::array{"DISABLE_ALL", "ENABLE_BASIC", "ENABLE_EXTENDED", "ENABLE_ALL"}.at(
                        std::to_underlying(*own.optimize))));
  if (own.threads) lines.push_back(std::format("options.intra_op_num_threads = {}", *own.threads));
  // A string of JSON is one of Python too.
  lines.push_back(std::format("path = os.path.expanduser({})",
                              nlohmann::json(printable(with_tilde(model.path))).dump()));
  lines.push_back(std::format(
      R"(session = onnxruntime.InferenceSession(path, options, ["{}ExecutionProvider"]))",
      device.on_gpu() ? "CUDA" : "CPU"));
  return join(lines, "\n");
}

std::string torch_code(const OwnSettings& own) {
  std::vector<std::string> lines{"import torch"};
  if (own.precision == Precision::tf32) {
    lines.emplace_back(R"(torch.set_float32_matmul_precision("high"))");
  } else if (own.precision && own.precision != Precision::fp32) {
    const std::string_view type = name_of(dtype_of(*own.precision));
    lines.emplace_back("# Convert the module before its export, since a file fixes some types.");
    lines.push_back(std::format("model = model.to(torch.{})", type));
    lines.push_back(std::format(
        "inputs = [x.to(torch.{}) if x.is_floating_point() else x for x in inputs]", type));
  }
  if (own.channels_last) {
    lines.emplace_back("model = model.to(memory_format=torch.channels_last)");
    lines.emplace_back(
        "inputs = [x.to(memory_format=torch.channels_last) if x.dim() == 4 else x for x in "
        "inputs]");
  }
  if (own.cudnn_benchmark) lines.emplace_back("torch.backends.cudnn.benchmark = True");
  if (own.threads) lines.push_back(std::format("torch.set_num_threads({})", *own.threads));
  return join(lines, "\n");
}

}  // namespace

void Trial::combine_with(const Trial& other) {
  name += (name.empty() ? "" : "+") + other.name;
  if (other.settings.precision) settings.precision = other.settings.precision;
  if (other.settings.optimize) settings.optimize = other.settings.optimize;
  if (other.settings.threads) settings.threads = other.settings.threads;
  settings.channels_last |= other.settings.channels_last;
  settings.cudnn_benchmark |= other.settings.cudnn_benchmark;
}

std::vector<Trial> trials_for(const Graph& graph, const RunSettings& baseline,
                              const Environment& device) {
  std::vector<Trial> trials = graph.framework == Framework::onnx
                                  ? onnx_trials(baseline)
                                  : torch_trials(graph, baseline, device);
  // A small model can be faster on fewer threads.
  for (const int threads :
       std::set{1, device.threads / 4, device.threads / 2} | std::views::reverse) {
    if (!device.on_gpu() && threads > 0 && threads < device.threads)
      trials.push_back(
          {std::format("threads_{}", threads), Changes::threads, {.threads = threads}});
  }
  return trials;
}

std::string code_for(const Trial& trial, const RunSettings& baseline, const Analysis& model,
                     const Environment& device) {
  Trial whole{.settings = {.channels_last = baseline.channels_last,
                           .cudnn_benchmark = baseline.cudnn_benchmark}};
  if (baseline.precision != Precision::as_saved) whole.settings.precision = baseline.precision;
  if (baseline.optimize != Optimize::all) whole.settings.optimize = baseline.optimize;
  if (baseline.threads > 0) whole.settings.threads = baseline.threads;
  whole.combine_with(trial);
  return model.graph.framework == Framework::onnx ? onnx_code(whole.settings, model, device)
                                                  : torch_code(whole.settings);
}

}  // namespace layerheat
