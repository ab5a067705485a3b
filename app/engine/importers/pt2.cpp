// torch.export's archives. They state every shape, so no worker is needed to count them.
#include "app/engine/importers/table.h"
#include "app/engine/runtimes/table.h"
#include "core/sources/pt2/reader.h"
#include "core/sources/pt2/weight_places.h"

namespace layerheat {
namespace {

class Pt2Importer : public RunnableImporter {
 public:
  Result<Analysis> read(const ImportContext& context) override {
    LH_TRY(graph, reread(context, {}));
    return Analysis{.graph = std::move(graph)};
  }

  Result<LocatedWeight> locate_weight(const ImportContext& context, const Graph& /*graph*/,
                                      TensorId tensor, std::size_t /*part*/) override {
    return pt2::locate_weight(context.request.path, program_, tensor);
  }

  [[nodiscard]] const Runtime& runtime() const override { return libtorch(); }

  Result<> load(const ImportContext& context, const Graph& graph,
                bool /*expose_activations*/) override {
    Runner& runner = context.runner();
    LH_TRY(path, runner.deliver(context.request.path));
    LH_TRY(inputs, runner.deliver(context.request.inputs));
    LH_CHECK(runner.ask(protocol::LoadProgram{path, program_, graph, std::move(inputs)}));
    return {};
  }

  Result<Graph> reread(const ImportContext& context,
                       std::vector<protocol::ObservedCall> calls) override {
    pt2::ObservedShapes observed;
    for (const protocol::ObservedCall& call : calls) observed[call.node].add(call.outputs);
    LH_TRY(imported, pt2::read(context.request.path, context.request.inputs, observed));
    program_ = std::move(imported.program);
    return std::move(imported.graph);
  }

 private:
  pt2::Program program_;
};

bool is_pt2(const Candidate& candidate) { return candidate.has_entry("archive_format"); }

}  // namespace

Format pt2_format() { return {"pt2", "*.pt2", is_pt2, make_importer<Pt2Importer>}; }

}  // namespace layerheat
