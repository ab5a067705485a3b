// Writes one pass of a decoder into a graph, an operator at a time.
#pragma once

#include <map>

#include "core/model/costs/decoding.h"
#include "core/model/graph/builder.h"
#include "core/sources/decoders/weights.h"

namespace layerheat::decoders {

/// One operator. It may stand for several small operators of transformers, as in a fused runtime.
struct Call {
  std::string_view op;
  Operation operation;
  std::vector<Operand> inputs;
  Shape output;
  int kernels = 1;  ///< The number of kernels that transformers launches for it in eager mode.
};

class Pass {
 public:
  /// `sizes` gives the batch, the new tokens and the cached ones.
  Pass(const Decoder& model, const Decoding& sizes, std::optional<DType> weights, DType cache)
      : decoder(model),
        batch(sizes.batch),
        tokens(sizes.tokens),
        context(sizes.context),
        weights_(model, weights),
        cache_dtype_(cache) {}

  /// Adds a module. A leading * in `type` is replaced by the family's prefix.
  GroupId module(GroupId parent, std::string_view name, std::string_view type);
  Operand add(GroupId module, Call call);
  /// Adds a stored tensor to the module.
  Operand weight(GroupId module, std::string_view name, const Shape& shape, Use use = Use::other,
                 std::int64_t inputs = 1, Role role = Role::param);
  /// Adds a buffer that no file stores.
  Operand buffer(GroupId module, std::string_view name, const Shape& shape);
  /// Records that the node that made `result` reads only `part` / `of` of `table`.
  void reads_part(const Operand& result, const Operand& table, Count part, std::int64_t of);

  Operand linear(GroupId parent, std::string_view name, const Operand& input, std::int64_t outputs,
                 bool bias, Use use = Use::projection);
  /// Adds a norm over the last axis.
  Operand norm(GroupId parent, std::string_view name, const Operand& input);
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

  [[nodiscard]] GraphBuilder& builder() { return builder_; }
  [[nodiscard]] const Weights& weights() const { return weights_; }
  [[nodiscard]] std::vector<CacheLayers> cache() const;

  const Decoder& decoder;
  const std::int64_t batch;
  const std::int64_t tokens;
  const std::int64_t context;
  Count idle_params;

 private:
  [[nodiscard]] std::string path_of(GroupId module, std::string_view name) const;
  /// Adds LoRA's scaled update to a linear layer's `result`, if the layer has an adapter.
  Operand adapted(GroupId layer, const Operand& input, const Operand& result);
  Node& node_of(const Operand& result);

  GraphBuilder builder_;
  Weights weights_;
  DType cache_dtype_;
  /// Bytes per token, keyed by the most tokens that a layer keeps.
  std::map<std::int64_t, Count> cached_per_token_;
};

/// Returns the operand with another shape of the same size, without adding a node.
Operand viewed(Operand operand, Shape shape);
/// Returns the operand's shape, with `width` as its last axis.
Shape with_width(const Operand& operand, std::int64_t width);

/// The cosines and sines of the new positions, if heads are rotated.
using Angles = std::vector<Operand>;

Operand attention(Pass& pass, GroupId layer, const Operand& input, const Angles& angles,
                  bool slides);
Operand feed_forward(Pass& pass, GroupId layer, const Operand& input, bool has_experts);

}  // namespace layerheat::decoders
