// An exported program as a flat list of operator calls, which the torch worker can run.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "core/model/graph/graph.h"

namespace layerheat::pt2 {

/// A constant, or a reference to one of the program's numbered slots.
struct Argument {
  enum class Type : std::uint8_t {
    none,
    slot,
    integer,
    real,
    boolean,
    text,
    list,
    dtype,
    layout,
    memory_format,
    device,
    complex,    ///< Its items are the real and the imaginary part.
    dictionary  ///< Its items are keys and values in turn.
  };
  Type type = Type::none;
  std::int64_t integer =
      0;  ///< Also the slot, the boolean, the DType, and PyTorch's saved enum values.
  double real = 0;
  std::string text;
  std::vector<Argument> items;
};

struct Call {
  /// aten::conv2d, a Python operator on sizes (_operator.mul), or one of those below.
  std::string op;
  std::string overload;
  std::vector<std::string>
      names;  ///< Of the arguments that the file gives; the rest take their defaults.
  std::vector<Argument> arguments;
  std::vector<Argument> results;  ///< Slots, lists of slots, or none.
  NodeId node;
};

constexpr std::string_view move_call = "move";  ///< Copies its arguments to its results.
/// (condition, wanted value, calls to skip). A loop skips back.
constexpr std::string_view skip_call = "skip_unless";
/// (list or none, tensor): the list with the tensor at its end.
constexpr std::string_view append_call = "append";
/// The steps of torch.vmap have PyTorch's own names and arguments, after this.
constexpr std::string_view vmap_prefix = "torch._functorch.predispatch.";
constexpr std::string_view autocast_call =
    "autocast";  ///< (enabled, dtype), until the matching end.
constexpr std::string_view end_autocast_call = "end_autocast";

/// A strided view of one entry of the archive.
struct Weight {
  std::int64_t slot = 0;
  TensorId tensor;
  std::string entry;  ///< Without the archive's top folder; empty if the file has no values.
  TensorType type;
  Shape strides;
  std::int64_t offset = 0;
};

struct Program {
  std::int64_t slot_count = 0;
  std::vector<Weight> weights;
  std::vector<std::int64_t> input_slots;  ///< In the order of the graph's inputs.
  std::vector<Call> calls;
  Message obstacle;                 ///< Why it cannot be run; empty if it can.
  std::set<TensorId> host_tensors;  ///< Those that stay on the CPU in a run on a GPU.
  std::string torch_version;        ///< Of the PyTorch that wrote it.
};

}  // namespace layerheat::pt2
