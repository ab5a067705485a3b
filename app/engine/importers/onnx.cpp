// ONNX. A worker with libonnx reads the file, and ONNX Runtime gets it without its weights.
#include "app/engine/importers/table.h"
#include "app/engine/runtimes/table.h"
#include "core/base/advice.h"
#include "core/model/inputs/generate.h"

namespace layerheat {
namespace {

class OnnxImporter : public RunnableImporter {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    const InputOptions& inputs = context.request.inputs;
    if (!inputs.method.empty())
      return error(Fault::usage, say("An ONNX model has one graph and no methods."),
                   advice::drop_method());
    if (!inputs.ops_libraries.empty())
      return error(Fault::usage,
                   say("--ops-library loads PyTorch operators, and this is an ONNX model."),
                   say("Leave that option out."));
    if (!reader_) reader_.emplace("onnx", context.job);
    LH_TRY(graph, reader_->ask(protocol::Import{context.request.path, inputs}));
    return Analysis{.graph = std::move(graph)};
  }

  Result<LocatedWeight> locate_weight(const ImportContext& /*context*/, const Graph& /*graph*/,
                                      TensorId tensor, std::size_t /*part*/) override {
    return reader_->ask(protocol::LocateWeight{tensor});
  }

  [[nodiscard]] const Runtime& runtime() const override { return onnx_runtime(); }

  Result<> load(const ImportContext& context, const Graph& graph,
                bool expose_activations) override {
    Runner& runner = context.runner();
    protocol::MakeSkeleton wanted{expose_activations};
    LH_TRY(skeleton, reader_->ask(wanted));
    // The files must end up in one folder: all where they are, or all in the worker's cache.
    for (const bool in_place : {true, false}) {
      for (const std::string& file : skeleton.files) {
        LH_TRY(place, runner.deliver(file, in_place));
        if (place != file) wanted.moved[file] = place;
      }
      if (wanted.moved.empty() || wanted.moved.size() == skeleton.files.size()) break;
    }
    if (!wanted.moved.empty()) {
      LH_TRY(moved, reader_->ask(wanted));
      skeleton = std::move(moved);
    }
    LH_TRY(inputs, make_inputs(graph, context.request.inputs));
    LH_CHECK(runner.ask(protocol::LoadSkeleton{std::move(skeleton), std::move(inputs)}));
    return {};
  }

  Result<Graph> reread(const ImportContext& /*context*/,
                       std::vector<protocol::ObservedCall> calls) override {
    return reader_->ask(protocol::Reimport{std::move(calls)});
  }

  Worker* weights_worker() override { return &*reader_; }

 private:
  std::optional<Worker> reader_;
};

bool is_onnx(const Candidate& candidate) {
  return wire::resemblance(candidate.file.bytes()) == wire::Resemblance::model;
}

}  // namespace

Format onnx_format() { return {"ONNX", "*.onnx", is_onnx, make_importer<OnnxImporter>}; }

}  // namespace layerheat
