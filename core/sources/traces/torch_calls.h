// Finds, among torch.profiler's nested events, the calls that become nodes, and the work of each.
#pragma once

#include <functional>

#include "core/model/graph/graph.h"
#include "core/timing/events/steps.h"

namespace layerheat::traces {

using ModuleId = Id<struct ModuleTag>;

/// One of the user's modules, or a part of the step that belongs to no layer.
struct Module {
  enum class Role : std::uint8_t { layer, optimizer, communication };

  std::string type;
  ModuleId parent;
  Role role = Role::layer;
  std::optional<std::string> path;  ///< Its true path, if the recording knows that.
};

/// A candidate for a node. It is one of three things: the outermost operator that has a cost rule,
/// an operator that has no rule and lies inside none that has, or a kernel that no operator
/// launched.
struct TorchCall {
  const Event* event = nullptr;
  const Event* gradient = nullptr;  ///< Autograd's call for it, whose input is like its output.
  std::int64_t order_ns = 0;        ///< When the host began or launched it.
  StepIndex step = -1;
  ModuleId module;
  Pass pass = Pass::forward;
  bool has_rule = false;
  bool has_kernel = false;
  bool lost_kernel = false;       ///< The call launched a kernel that is not in the trace.
  std::int32_t parent = -1;       ///< The index of the call around this one.
  bool ran_elsewhere = false;     ///< The call launched work on a GPU that was left out.
  bool recomputed = false;        ///< Checkpointing called it again, inside a backward call.
  bool ends_recomputing = false;  ///< The last call that checkpointing computes again.
};

struct TorchCalls {
  struct Work {
    const Event* event = nullptr;
    StepIndex step = -1;
    std::int32_t call = -1;
  };

  std::vector<TorchCall> calls;
  std::vector<Work> work;
  std::vector<StepIndex> lost;  ///< The step of each launch whose kernel is not in the trace.
  std::vector<StepIndex> lost_graphs;  ///< The steps of the replayed graphs that have no kernel.
  std::vector<StepIndex> lost_nodes;   ///< The steps of the lost kernels that no operator launched.
  IdVector<ModuleId, Module> modules;
  double earlier_us = 0;        ///< The time of the work whose launch is not in the trace.
  double outside_us = 0;        ///< The time of the work that was launched in no step.
  bool used_gpu = false;        ///< The host's events show that a GPU was used.
  bool compiled = false;        ///< Regions of torch.compile ran on the CPU.
  bool hides_products = false;  ///< Optimized TorchScript ran: its convolutions have no event.
};

/// Whether it is one of PyTorch's operators that exchange data between ranks.
bool is_collective(std::string_view op);

/// Whether it is the event around code that torch.compile made. On a CPU, the kernels in it leave
/// no event of their own.
bool is_compiled_region(std::string_view name);

/// Says whether an operator is one call in that pass, with all the operators inside it.
using IsWhole = std::function<bool(TextId name, Pass pass)>;

/// Without `is_whole`, an operator is whole if it has a cost rule and no subclass of Tensor handles
/// it. Collectives then lie in a module of their own. The events must have been linked.
TorchCalls find_calls(const Events& events, const std::vector<Event>& steps,
                      const IsWhole& is_whole = {});

}  // namespace layerheat::traces
