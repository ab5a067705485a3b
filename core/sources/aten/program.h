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
    complex,    ///< `items` holds the real and the imaginary part.
    dictionary  ///< `items` holds alternating keys and values.
  };
  Type type = Type::none;
  /// Also holds a slot, a boolean, a DType, or one of PyTorch's saved enum values.
  std::int64_t integer = 0;
  double real = 0;
  std::string text;
  std::vector<Argument> items;
};

struct Call {
  /// An operator such as aten::conv2d, a Python operator on sizes such as _operator.mul, or one of
  /// the control calls below.
  std::string op;
  std::string overload;
  /// The names of the arguments that the file gives; the others take their defaults.
  std::vector<std::string> names;
  std::vector<Argument> arguments;
  std::vector<Argument> results;  ///< Slots, lists of slots, or none.
  NodeId node;
};

constexpr std::string_view move_call = "move";  ///< Copies its arguments to its results.
/// A jump, with the arguments (condition, wanted value, calls to skip). A loop skips backwards.
constexpr std::string_view skip_call = "skip_unless";
/// Takes (list or none, tensor), and returns the list with the tensor appended.
constexpr std::string_view append_call = "append";
/// The steps of torch.vmap keep PyTorch's own names and arguments, with this prefix.
constexpr std::string_view vmap_prefix = "torch._functorch.predispatch.";
/// Takes (enabled, dtype), which hold until the matching `end_autocast_call`.
constexpr std::string_view autocast_call = "autocast";
constexpr std::string_view end_autocast_call = "end_autocast";

/// A strided view of one entry of the archive.
struct Weight {
  std::int64_t slot = 0;
  TensorId tensor;
  /// The entry's path below the archive's top folder; empty if the file has no values.
  std::string entry;
  TensorType type;
  Shape strides;
  std::int64_t offset = 0;
};

struct Program {
  std::int64_t slot_count = 0;
  std::vector<Weight> weights;
  std::vector<std::int64_t> input_slots;  ///< In the order of the graph's inputs.
  std::vector<Call> calls;
  Message obstacle;                 ///< Why the program cannot run; empty if it can.
  std::set<TensorId> host_tensors;  ///< The tensors that stay on the CPU in a run on a GPU.
  std::string torch_version;        ///< The version of PyTorch that wrote the file.
};

}  // namespace layerheat::pt2
