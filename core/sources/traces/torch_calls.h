// Finds, among torch.profiler's nested events, the calls that become nodes, and the work of each.
#pragma once

#include <functional>

#include "core/sources/traces/steps.h"

namespace layerheat::traces {

using ModuleId = Id<struct ModuleTag>;

/// An instance of the user's, or a part of the step that is no layer's.
struct Module {
  enum class Role : std::uint8_t { layer, optimizer, communication };

  std::string type;
  ModuleId parent;
  Role role = Role::layer;
};

enum class Pass : std::uint8_t { forward, backward, optimizer };

/// An operator with a cost rule and no such one around it; an operator with no rule, outside all
/// those; or a kernel that no operator launched.
struct TorchCall {
  const Event* event = nullptr;
  const Event* gradient = nullptr;  ///< Autograd's call for it, whose input is like its output.
  const Event* caller = nullptr;    ///< The event right around it, or a kernel's launch.
  std::int64_t order_ns = 0;        ///< When the host began or launched it.
  std::int64_t own_ns = 0;          ///< The host's time, less that of the calls inside it.
  StepIndex step = -1;
  ModuleId module;
  Pass pass = Pass::forward;
  bool has_rule = false;
  bool has_kernel = false;
  bool lost_kernel = false;       ///< It launched one that is not in the trace.
  std::int32_t parent = -1;       ///< The call around it, which is not whole.
  bool ran_elsewhere = false;     ///< It launched work on a GPU that was left out.
  bool recomputed = false;        ///< It lies in a backward call, and may itself be differentiated.
  bool ends_recomputing = false;  ///< It is the last that checkpointing computes again.
};

struct TorchCalls {
  struct Work {
    const Event* event = nullptr;
    StepIndex step = -1;
    std::int32_t call = -1;
  };

  std::vector<TorchCall> calls;
  std::vector<Work> work;
  std::vector<const Event*> waits;  ///< The host waits for the GPU, outside any operator.
  std::vector<StepIndex> lost;      ///< The step of each launch whose kernel is not in the trace.
  std::vector<StepIndex> lost_graphs;  ///< The steps of the replayed graphs that have no kernel.
  std::vector<StepIndex> lost_nodes;   ///< The steps of the lost kernels that no operator launched.
  IdVector<ModuleId, Module> modules;
  double earlier_us = 0;        ///< Of work whose launch is not in the trace.
  double outside_us = 0;        ///< Of work that was launched in no step.
  bool used_gpu = false;        ///< Its host events say so.
  bool compiled = false;        ///< It ran regions of torch.compile on the CPU.
  bool hides_products = false;  ///< It ran optimized TorchScript, whose convolutions have no event.
};

/// Whether it is one of PyTorch's operators that exchange data between ranks.
bool is_collective(std::string_view op);

/// Says whether an operator is one call in that pass, with all the operators inside it.
using IsWhole = std::function<bool(TextId name, Pass pass)>;

/// Without `is_whole`, that holds for the operators that have a cost rule, unless a subclass of
/// Tensor handles them; and collectives lie in a module of their own.
TorchCalls find_calls(const Events& events, const std::vector<Event>& steps,
                      const IsWhole& is_whole = {});

/// Where the time of one call goes.
struct CallAccount {
  NodeId node;
  bool has_host_time = false;  ///< Otherwise only its work on the GPU counts.
  bool multiplies = false;     ///< Then its transfers are its own, and no overhead.
};

/// The calls and their work, for `tally`. `accounts` has one for each call.
std::vector<Entry> entries_of(const TorchCalls& found, const std::vector<Event>& steps,
                              const std::vector<CallAccount>& accounts);

}  // namespace layerheat::traces
