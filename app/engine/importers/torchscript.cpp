// TorchScript. Only LibTorch can read it, and it takes a run to find the shapes.
#include <algorithm>

#include "app/engine/importers/table.h"
#include "app/engine/runtimes/table.h"
#include "core/base/advice.h"
#include "core/model/inputs/phases.h"

namespace layerheat {
namespace {

class TorchScriptImporter : public RunnableImporter {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    if (context.request.inputs.phase.any_length()) return std::unexpected(takes_no_tokens());
    Runner& runner = context.runner();
    LH_TRY(path, runner.deliver(context.request.path));
    LH_TRY(inputs, runner.deliver(context.request.inputs));
    context.job.progress(Stage::reading, 0, 0);
    const protocol::Import request{path, std::move(inputs), context.settings, context.only_to_time};
    if (context.job.preview) {
      LH_TRY(early, runner.ask(protocol::Preview{request}));
      context.job.preview({.path = context.request.path,
                           .origin = {.format = std::string(torchscript_format().name)},
                           .graph = early,
                           .counts = count(early)});
      context.job.progress(Stage::learning, 0, 0);
    }
    LH_TRY(graph, runner.ask(request));
    return Analysis{.graph = std::move(graph)};
  }

  Result<LocatedWeight> locate_weight(const ImportContext& context, const Graph& /*graph*/,
                                      TensorId tensor, std::size_t /*part*/) override {
    return context.runner().ask(protocol::LocateWeight{tensor});
  }

  [[nodiscard]] const Runtime& runtime() const override { return libtorch(); }

  /// The worker loaded the model when it read it.
  Result<> load(const ImportContext& /*context*/, const Graph& /*graph*/,
                bool /*expose_activations*/) override {
    return {};
  }

  /// Reading a TorchScript model already runs it.
  Result<Graph> reread(const ImportContext& context,
                       std::vector<protocol::ObservedCall> /*calls*/) override {
    return read(context).transform([](Analysis analysis) { return std::move(analysis.graph); });
  }

  Result<> restore(const ImportContext& context, const Graph& graph) override {
    LH_TRY(again, read(context));
    if (std::ranges::equal(again.graph.nodes, graph.nodes, {}, &Node::name, &Node::name)) return {};
    return error(Fault::cannot_run,
                 say("The model takes another path each time it runs, so its nodes cannot be timed "
                     "after a sweep."),
                 advice::drop_batches());
  }
};

bool is_torchscript(const Candidate& candidate) {
  const bool packaged = candidate.has_entry(".data/extern_modules");
  return candidate.has_entry("constants.pkl") && candidate.has_entry("data.pkl") && !packaged;
}

}  // namespace

Format torchscript_format() {
  return {"TorchScript", "*.pt *.pth *.ptl *.jit *.ts *.torchscript", is_torchscript,
          make_importer<TorchScriptImporter>};
}

}  // namespace layerheat
