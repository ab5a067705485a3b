// Writes one pass of a decoder into a graph, an operator at a time.
#pragma once

#include <map>

#include "core/model/costs/decoding.h"
#include "core/model/graph/builder.h"
#include "core/sources/decoders/server_plan.h"
#include "core/sources/decoders/weights.h"

namespace layerheat::decoders {

/// One operator. It may stand for several small operators of transformers, as in a fused runtime.
struct Call {
  std::string_view op;
  Operation operation;
  std::vector<Operand> inputs;
  Shape output;
  int kernels = 1;  ///< The number of kernels that transformers launches for it in eager mode.
  std::optional<DType> dtype;  ///< The result's type, unless it is that of the activations.
};

/// The settings of a linear layer, beside its sizes.
struct Projection {
  bool bias = false;
  /// The most GPUs that can share its outputs. If its input is shared, they share the inputs.
  std::int64_t parts = 1;
  Use use = Use::projection;
};

/// The number of parts of something that any number of GPUs can share.
constexpr std::int64_t any_parts = most_gpus;

class Pass {
 public:
  /// `sizes` gives the batch, the new tokens and the cached ones.
  Pass(const Decoder& model, const Decoding& sizes, const Choices& chosen)
      : decoder(model),
        choices(chosen),
        batch(sizes.batch),
        tokens(sizes.tokens),
        context(sizes.context),
        dtype_(chosen.float_type.value_or(model.dtype)),
        weights_(model, chosen) {}

  /// Adds a module. A leading * in `type` is replaced by the family's prefix.
  GroupId module(GroupId parent, std::string_view name, std::string_view type);
  /// In a server, the node is a pointwise kernel, and is shared among GPUs as its inputs are.
  Operand add(GroupId module, Call call);
  /// Adds a stored tensor to the module.
  Operand weight(GroupId module, std::string_view name, const Shape& shape, Use use = Use::other,
                 std::int64_t inputs = 1, Role role = Role::param);
  /// Adds a stored tensor whose type is already known.
  Operand stored(GroupId module, std::string_view name, TensorType type, Role role);
  /// Returns the type of the module's weight, without adding it.
  TensorType type_of(GroupId module, std::string_view name, const Shape& shape, Use use,
                     std::int64_t inputs);
  /// Adds a buffer that no file stores.
  Operand buffer(GroupId module, std::string_view name, const Shape& shape);
  /// Records that the node that made `result` reads only `part` / `of` of `table`.
  void reads_part(const Operand& result, const Operand& table, Count part, std::int64_t of);

  Operand linear(GroupId parent, std::string_view name, const Operand& input, std::int64_t outputs,
                 Projection how = {});
  /// Adds a norm over the last axis, of the family's kind.
  Operand norm(GroupId parent, std::string_view name, const Operand& input);
  Operand layer_norm(GroupId parent, std::string_view name, const Operand& input);
  Operand unweighted_norm(GroupId parent, std::string_view name, const Operand& input);
  /// Adds a block's result to its input. A server does that in the kernel of the next norm.
  Operand residual(GroupId module, const Operand& input, const Operand& change);
  /// Sums the GPUs' partial results. In the graph for one GPU, this adds no node.
  Operand all_reduced(GroupId module, const Operand& partial);
  /// The result has the shape of the first input.
  Operand elementwise(GroupId module, std::string_view op, std::vector<Operand> inputs,
                      int operations = 1, int kernels = 1);
  /// Splits the input along its last axis.
  std::vector<Operand> split(GroupId module, const Operand& input,
                             const std::vector<std::int64_t>& sizes);
  /// Writes the new tokens, of `heads` × `width` each, into the cache. Returns the cached and new
  /// tokens that they attend to.
  Operand cached(GroupId module, std::string_view name, const Operand& fresh, std::int64_t heads,
                 std::int64_t width, bool slides);
  /// Adds what a layer keeps of each sequence, whatever its length. Without `dtype`, it has the
  /// type of the activations.
  Operand state(GroupId module, std::string_view name, Shape shape, std::int64_t parts,
                std::optional<DType> dtype = {});

  /// Returns the server's kernel for the node that made `result`.
  ServerKernel& kernel_of(const Operand& result) { return plan.kernel_of(producer_of(result)); }
  /// Describes that kernel as a product with `matrix`, which the same GPUs then share.
  void multiplies(const Operand& result, const Operand& matrix, ServerKernel kernel);
  /// In a server, `result` is made by the kernel that makes `other`. Returns `result`.
  Operand fused(Operand result, const Operand& other);
  /// Says that at most `parts` GPUs share `result`, and the work of making it.
  void share(const Operand& result, std::int64_t parts);
  [[nodiscard]] NodeId producer_of(const Operand& result) const {
    return builder_.graph().tensors[result.id].producer;
  }
  Node& node_of(const Operand& result) { return builder_.graph().nodes[producer_of(result)]; }

  [[nodiscard]] bool trains() const { return choices.training.method.has_value(); }
  [[nodiscard]] GraphBuilder& builder() { return builder_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }
  [[nodiscard]] std::vector<CacheLayers> cache() const;

  const Decoder& decoder;
  const Choices choices;
  const std::int64_t batch;
  const std::int64_t tokens;
  const std::int64_t context;
  Count idle_params;
  ServerPlan plan;
  bool on_last_token = false;  ///< True once only each sequence's last token is left.
  /// What later layers may share: the last keys and values of full and of sliding attention, and
  /// the last selection of tokens.
  std::array<std::vector<Operand>, 2> last_cached;
  Operand last_selection;

 private:
  [[nodiscard]] std::string path_of(GroupId module, std::string_view name) const;
  /// Adds LoRA's scaled update to a linear layer's `result`, if the layer has an adapter.
  Operand adapted(GroupId layer, const Operand& input, const Operand& result);
  /// Adds the update of the adapter that is being trained. As in peft, it is in float32.
  Operand with_new_adapter(GroupId layer, const Operand& input, const Operand& result);
  Operand normalized(GroupId module, Call call);
  [[nodiscard]] std::int64_t parts_of(const Operand& operand) const;

  GraphBuilder builder_;
  DType dtype_;
  Weights weights_;
  IdVector<TensorId, std::int64_t> parts_;  ///< The most GPUs that share each activation, or 0.
  Operand last_residual_;
  /// Bytes per token, keyed by the most tokens that a layer keeps, its parts, and `is_state`.
  std::map<std::tuple<std::int64_t, std::int64_t, bool>, Count> cached_per_token_;
};

/// Returns the operand with another shape of the same size, without adding a node.
Operand viewed(Operand operand, Shape shape);
/// Returns the operand's shape, with `width` as its last axis.
Shape with_width(const Operand& operand, std::int64_t width);

/// The cosines and sines of the new positions, if heads are rotated.
using Angles = std::vector<Operand>;

/// Applies the rotary embedding to `turned` elements of each head, if there are angles. The result
/// is batch × heads × tokens × width.
Operand rotated(Pass& pass, GroupId module, const Operand& input, std::int64_t heads,
                std::int64_t turned, const Angles& angles);
/// Applies the family's activation function.
Operand activated(Pass& pass, GroupId parent, const Operand& input);

/// Adds the whole model to the graph, with only the layers whose indices are in `layers`.
void write_pass(Pass& pass, const std::vector<ModelInput>& inputs,
                const std::vector<std::size_t>& layers);

/// Adds the backward pass from `loss`, and the optimizer's step, and follows their memory.
void write_training(Pass& pass, const Operand& logits, const Operand& loss);

// Each of these adds one block to the module of a layer, and returns the block's result.

Operand attention(Pass& pass, GroupId parent, const Operand& input, const Angles& angles,
                  const Layer& layer);
Operand latent_attention(Pass& pass, GroupId parent, const Operand& input, const Angles& angles,
                         const Layer& layer);
Operand recurrent_mixer(Pass& pass, GroupId parent, const Operand& input, Mixer mixer);
/// This block includes the norm before it.
Operand feed_forward(Pass& pass, GroupId parent, const Operand& hidden, const Layer& layer);

}  // namespace layerheat::decoders
