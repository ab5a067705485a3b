// What one recorded operator computes: from its own arguments, and from the operators inside it.
#pragma once

#include "core/sources/aten/call.h"
#include "core/sources/traces/torch_calls.h"

namespace layerheat::traces {

struct Described {
  aten::Call call;
  Operation operation;
  DType dtype = DType::unknown;  ///< The type that it computes in.
  bool lacks_values = false;     ///< The call's shapes were recorded, but not its strides or flags.
};

class Describer {
 public:
  explicit Describer(const Events& events) : events_(events) {}

  /// `call.event` must be one of the host's events.
  Described describe(const TorchCall& call);

 private:
  struct Arguments {
    std::vector<aten::Argument> list;
    bool lacks_values = false;
    bool channels_last = false;               ///< At least one of the tensors is channels-last.
    std::map<std::size_t, bool> has_strides;  ///< By argument index, where the trace tells.
  };

  const Arguments& arguments_of(const Event& event);
  /// Returns the operators inside an event, in their order.
  [[nodiscard]] std::vector<const Event*> inside(const Event& event) const;
  bool is_mapped(const Event& event, const std::vector<const Event*>& inner);
  bool is_larger(const Event& a, const Event& b);
  bool is_sharded(const Event& event, const std::vector<const Event*>& inner);
  void mark_sparse(const Event& event, const std::vector<const Event*>& inner, aten::Call& call);
  bool is_script_function(const Event& event);
  Described describe(const TorchCall& recorded, int depth);
  void look_inside(const std::vector<const Event*>& inner, Described& outer);
  void sum_parts(const std::vector<const Event*>& inner, Described& outer, int depth);

  const Events& events_;
  std::unordered_map<std::int32_t, Arguments> arguments_;
};

}  // namespace layerheat::traces
