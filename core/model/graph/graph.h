// The one format-neutral graph that every importer fills and everything else reads.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "core/base/id.h"
#include "core/base/message.h"
#include "core/model/graph/operation.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat {

using NodeId = Id<struct NodeTag>;
using TensorId = Id<struct TensorTag>;
using GroupId = Id<struct GroupTag>;

enum class Role : std::uint8_t {
  activation,
  input,
  param,
  buffer,
  constant,  ///< Stored, but neither a parameter nor a buffer: a shape, an axis, an index.
  cache,     ///< A decoder's keys and values for earlier tokens.
};

struct Tensor {
  std::string name;
  TensorType type;  ///< For packed weights, the shape counts the elements before packing.
  Role role = Role::activation;
  NodeId producer;
  GroupId owner;        ///< The module that holds a stored tensor, if the file says.
  bool varies = false;  ///< True if the values depend on the values of the model's inputs.

  [[nodiscard]] bool stored() const { return role >= Role::param; }
};

struct Attribute {
  std::string name;
  std::string text;
};

/// One line of a file's metadata.
struct Property {
  Message label;
  std::string text;
};

/// An extra file in an archive that is larger than this is described by its size.
constexpr std::size_t most_property_bytes = std::size_t{1} << 16U;

/// The part of a training step that a node belongs to.
enum class Pass : std::uint8_t { forward, backward, optimizer };

/// The framework whose operators a graph's nodes are.
enum class Framework : std::uint8_t { pytorch, onnx, tensorrt };

struct Node {
  std::string name;
  std::string op;  ///< The file's own operator name.
  GroupId group;
  std::vector<TensorId> inputs;
  std::vector<TensorId> outputs;
  std::vector<Attribute> attributes;
  Operation operation;  ///< Its steps are summed over all calls of the node.
  Count calls;          ///< More than one inside a loop.
  Count elements_written;
  Count bytes_written;
  Count bytes_read;
  std::string source;  ///< FILE:LINE of the user's code that made it, where that is known.
  Count saved_bytes;   ///< Activations that this node is the first to keep for the backward pass.
  NodeId forward;      ///< For backward work in a live module: the node that it differentiates.
  Pass pass = Pass::forward;

  [[nodiscard]] Kind kind() const { return operation.kind; }
};

/// A module. Group 0 is the model itself, and a parent comes before its children.
struct Group {
  std::string path;  ///< Such as layer1.0.conv1.
  std::string type;  ///< Such as Conv2d. Empty if the file does not say.
  GroupId parent;
};

constexpr GroupId root_group(0);
constexpr std::ptrdiff_t most_module_depth = 256;

/// One argument of the model, as it was bound.
struct ModelInput {
  std::string name;
  TensorType type;
  std::vector<std::string> symbols;  ///< Each axis's name if it is dynamic, or else empty.
  bool assumed = false;              ///< True if a size that nobody set was taken as 1.
  std::string value;                 ///< The text given with --value.
  TensorId tensor;                   ///< Unset if the argument is not a tensor.
};

/// What takes memory on the device beyond the graph's weights and its short-lived results.
struct Residents {
  std::vector<TensorId> gradients;  ///< The gradients of weights, which outlive a training step.
  std::vector<TensorId> kept;       ///< Other results that outlive the call, as a grown cache does.
  std::vector<TensorId> released;   ///< Inputs and buffers that the call replaces, and so frees.
  Sum other_bytes;       ///< Weights that are loaded but not run, such as an encoder of images.
  bool sharded = false;  ///< Each GPU holds only a part of the weights.
};

/// What a block of memory is for. The names are those of saved files and of JSON keys.
enum class Holding : std::uint8_t {
  earlier,  ///< It was allocated before a traced step, which does not say what for.
  weights,
  optimizer,
  gradients,
  activations,
  temporary
};

/// One allocation, which is held from its `first` moment to its `last`.
struct MemoryBlock {
  std::int64_t bytes = 0;
  std::int32_t first = 0;
  std::int32_t last = 0;  ///< The number of moments, if it outlives the step.
  NodeId node;  ///< The node that makes it, or that is the first to read it. May be unset.
  Holding kind = Holding::temporary;
};

/// All blocks of a step together stay below this, so that no sum of them overflows.
constexpr std::int64_t most_step_bytes = std::int64_t{1} << 59;

/// The allocations of one step, as a counted run, a profiler or a decoder's rules give them.
struct StepMemory {
  std::vector<NodeId> moments;  ///< The node that runs at each moment.
  std::vector<MemoryBlock> blocks;
  bool exact = true;  ///< False if the step holds more than these blocks.
  bool measured = false;
  int gpus =
      1;  ///< The GPUs that share the weights, as under FSDP. The blocks are those of one alone.

  [[nodiscard]] std::int32_t end() const { return static_cast<std::int32_t>(moments.size()); }
};

struct Graph {
  IdVector<NodeId, Node> nodes;  ///< In execution order.
  IdVector<TensorId, Tensor> tensors;
  IdVector<GroupId, Group> groups;
  std::vector<ModelInput> inputs;
  std::vector<TensorId> outputs;
  std::vector<Message> warnings;
  /// The activation memory in use while each node runs. Empty if every node runs exactly once.
  IdVector<NodeId, Sum> live_bytes;
  bool truncated = false;  ///< True if the file holds work that is in no node.
  /// True if the graph is only a list of calls, as in a trace. No tensor links two nodes, and no
  /// tensor is known to be a weight.
  bool unlinked = false;
  bool needs_a_run = false;    ///< True if a real run would reveal the unknown shapes.
  bool lacks_weights = false;  ///< True if the model has params that no tensor counts.
  Residents residents;
  std::optional<StepMemory> memory;  ///< Set for a training step, and where memory was measured.
  Framework framework = Framework::pytorch;
  /// What the file says about itself. Reports and saved analyses leave it out, since exporters put
  /// paths and whole programs there.
  std::vector<Property> metadata;
  /// The values of stored tensors with only a few elements, such as a target shape. They are not
  /// saved either.
  std::map<TensorId, std::string> literals;

  [[nodiscard]] std::vector<NodeId> all_nodes() const;
  /// Whether `inner` is `outer` or lies inside it.
  [[nodiscard]] bool within(GroupId inner, GroupId outer) const;
  /// Follows views back to the tensor that owns the memory, which may be `id` itself.
  [[nodiscard]] TensorId viewed_tensor(TensorId id) const;
  /// Returns the nodes that read each tensor, in execution order and without duplicates.
  [[nodiscard]] IdVector<TensorId, std::vector<NodeId>> consumers() const;
  /// Whether every id points into the graph and every edge runs forward.
  [[nodiscard]] bool consistent() const;
};

}  // namespace layerheat
