// LibTorch, which runs a graph node by node, as the file has it.
#include "app/engine/runtimes/table.h"
#include "core/runtimes/machine/memory.h"

namespace layerheat {
namespace {

class LibTorch : public Runtime {
 public:
  [[nodiscard]] std::string worker_name() const override { return "torch"; }
  [[nodiscard]] std::string_view formats() const override { return "TorchScript, .pt2"; }

  [[nodiscard]] Result<> check_memory(const Graph& graph, Precision precision) const override {
    return layerheat::check_memory(graph, dtype_of(precision), false);
  }

  [[nodiscard]] std::vector<TimedGroup> map_to_nodes(
      const Graph& graph, const protocol::Measurements& /*measured*/) const override {
    return map_directly(graph);
  }
};

}  // namespace

const Runtime& libtorch() {
  static const LibTorch runtime;
  return runtime;
}

}  // namespace layerheat
