// ONNX Runtime, which fuses nodes, and knows them by tokens in place of their names.
#include <algorithm>

#include "app/engine/runtimes/table.h"
#include "core/base/advice.h"
#include "core/runtimes/machine/memory.h"
#include "core/sources/ort_profile/runtime_names.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat {
namespace {

class OnnxRuntime : public Runtime {
 public:
  [[nodiscard]] std::string worker_name() const override { return "ort"; }
  [[nodiscard]] std::string_view formats() const override { return "ONNX"; }
  [[nodiscard]] bool optimizes() const override { return true; }

  [[nodiscard]] Result<> check_memory(const Graph& graph, Precision precision) const override {
    return layerheat::check_memory(graph, dtype_of(precision), true);
  }

  [[nodiscard]] Result<> check_settings(const Graph& graph,
                                        const RunSettings& settings) const override {
    if (settings.channels_last)
      return error(Fault::usage,
                   say("ONNX Runtime chooses the layout itself, so channels last does not apply."),
                   say("Leave that option out."));
    const Precision precision = settings.precision;
    const DType own = float_type_of(graph);
    if (precision == Precision::as_saved || dtype_of(precision) == own) return {};
    return error(
        Fault::usage,
        say("An ONNX file fixes its types, and this one computes in {}, so it cannot run in {}.",
            name_of(own), name_of(precision)),
        advice::convert_or_keep_precision());
  }

  [[nodiscard]] std::vector<TimedGroup> map_to_nodes(
      const Graph& graph, const protocol::Measurements& measured) const override {
    return map_onnx_runtime(graph, measured.executed);
  }

  [[nodiscard]] Error explain(Error problem, const Analysis& analysis) const override {
    Message& message = problem.message;
    if (message.id != onnx_runtime_refusal("").id) return problem;
    message = onnx_runtime_refusal(with_file_names(message.arguments.at(0).text(), analysis.graph));
    if (std::ranges::any_of(analysis.graph.inputs, &ModelInput::assumed))
      message =
          joined({say("Some input sizes were assumed: {}.", analysis.inputs_words()), message});
    return problem;
  }
};

}  // namespace

const Runtime& onnx_runtime() {
  static const OnnxRuntime runtime;
  return runtime;
}

}  // namespace layerheat
