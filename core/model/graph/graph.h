// The one format-neutral graph that every importer fills and everything else reads.
#pragma once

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
  cache,     ///< What a decoder keeps of earlier tokens.
};

struct Tensor {
  std::string name;
  TensorType type;  ///< Of packed weights: the logical elements, not the bytes that hold them.
  Role role = Role::activation;
  NodeId producer;
  GroupId owner;        ///< Of a stored tensor: the module that holds it, where the file says.
  bool varies = false;  ///< Its values depend on the values of the model's inputs.

  [[nodiscard]] bool stored() const { return role >= Role::param; }
};

struct Attribute {
  std::string name;
  std::string text;
};

/// The attribute of a training step's nodes that are not of the forward pass: backward or
/// optimizer.
constexpr const char* pass_attribute = "pass";
/// That of a node which stands for several of PyTorch's kernels: how many.
constexpr const char* kernels_attribute = "eager_kernels";
/// That of a convolution whose operands are known to lie in memory with their channels last.
constexpr const char* channels_last_attribute = "channels_last";

struct Node {
  std::string name;
  std::string op;  ///< The file's own operator name.
  GroupId group;
  std::vector<TensorId> inputs;
  std::vector<TensorId> outputs;
  std::vector<Attribute> attributes;
  Operation operation;  ///< Its steps cover all calls.
  Count calls;          ///< More than one inside a loop.
  Count elements_written;
  Count bytes_written;
  Count bytes_read;
  std::string source;  ///< FILE:LINE of the user's code that made it, where that is known.
  Count saved_bytes;   ///< What it is the first to keep for the backward pass, without weights.
  NodeId forward;      ///< Of a live module's backward work: the node that it is for.

  [[nodiscard]] Kind kind() const { return operation.kind; }
  /// forward, backward or optimizer.
  [[nodiscard]] std::string_view pass() const;
};

/// A module. Group 0 is the model itself, and a parent comes before its children.
struct Group {
  std::string path;  ///< layer1.0.conv1
  std::string type;  ///< Conv2d; empty where the file does not say.
  GroupId parent;
};

constexpr GroupId root_group(0);
constexpr std::ptrdiff_t most_module_depth = 256;

/// One argument of the model, as it was bound.
struct ModelInput {
  std::string name;
  TensorType type;
  std::vector<std::string> symbols;  ///< Per axis: its name if the file leaves it open, else empty.
  bool assumed = false;              ///< A size that nobody set was taken as 1.
  std::string value;                 ///< The text given with --value.
  TensorId tensor;                   ///< None for an argument that is no tensor.
};

/// What takes memory on the device beyond the graph's weights and its short-lived results.
struct Residents {
  std::vector<TensorId> gradients;  ///< The gradients of weights, which outlive a training step.
  std::vector<TensorId> kept;       ///< Other results that outlive the call, as a grown cache does.
  std::vector<TensorId> released;   ///< Inputs and buffers that the call replaces, and so frees.
  Sum other_bytes;       ///< Weights that are loaded but not run, such as an encoder of images.
  bool sharded = false;  ///< Each GPU holds only a part of the weights.
};

struct Graph {
  IdVector<NodeId, Node> nodes;  ///< In execution order.
  IdVector<TensorId, Tensor> tensors;
  IdVector<GroupId, Group> groups;
  std::vector<ModelInput> inputs;
  std::vector<TensorId> outputs;
  std::vector<Message> warnings;
  /// Per node, if any runs other than once: the activation memory in use while it runs.
  IdVector<NodeId, Sum> live_bytes;
  bool truncated = false;  ///< The file holds work that is in no node.
  /// It is a trace's list of calls: no tensor links two nodes, and none is known to be a weight.
  bool unlinked = false;
  bool needs_a_run = false;    ///< One real run would show shapes that are unknown now.
  bool lacks_weights = false;  ///< The model has params that no tensor counts.
  Residents residents;

  [[nodiscard]] std::vector<NodeId> all_nodes() const;
  /// Whether `inner` is `outer` or lies inside it.
  [[nodiscard]] bool within(GroupId inner, GroupId outer) const;
  /// The tensor whose memory this one lies in, through any views; else the tensor itself.
  [[nodiscard]] TensorId viewed_tensor(TensorId id) const;
  /// The readers of each tensor, in execution order, each once.
  [[nodiscard]] IdVector<TensorId, std::vector<NodeId>> consumers() const;
  /// Whether every id points into the graph and every edge runs forward.
  [[nodiscard]] bool consistent() const;
};

}  // namespace layerheat
