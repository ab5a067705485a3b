// Writes one pass of a decoder into a graph, an operator at a time.
#pragma once

#include <map>

#include "core/model/costs/decoding.h"
#include "core/model/graph/builder.h"
#include "core/sources/decoders/weights.h"

namespace layerheat::decoders {

/// One operator. Several of transformers' small ones are one here, as they are in a fused runtime.
struct Call {
  std::string_view op;
  Operation operation;
  std::vector<Operand> inputs;
  Shape output;
  int kernels = 1;  ///< That transformers launches for it in eager mode.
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

  /// Makes the module. A class that starts with * gets the family's prefix there.
  GroupId module(GroupId parent, std::string_view name, std::string_view type);
  Operand add(GroupId module, Call call);
  /// A stored tensor of the module.
  Operand weight(GroupId module, std::string_view name, const Shape& shape, Use use = Use::other,
                 std::int64_t inputs = 1, Role role = Role::param);
  /// A buffer that no file stores.
  Operand buffer(GroupId module, std::string_view name, const Shape& shape);
  /// Of the node that gave `result`: it reads only this share of `table`.
  void reads_part(const Operand& result, const Operand& table, Count part, std::int64_t of);

  Operand linear(GroupId parent, std::string_view name, const Operand& input, std::int64_t outputs,
                 bool bias, Use use = Use::projection);
  /// Over the last axis.
  Operand norm(GroupId parent, std::string_view name, const Operand& input);
  /// The result has the shape of the first input.
  Operand elementwise(GroupId module, std::string_view op, std::vector<Operand> inputs,
                      int operations = 1, int kernels = 1);
  /// Along the last axis.
  std::vector<Operand> split(GroupId module, const Operand& input,
                             const std::vector<std::int64_t>& sizes);
  /// Writes the new tokens, of `heads` × `width` each, into the cache. Gives all that they attend
  /// to.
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
  /// The `result` of a linear layer, with the scaled change that LoRA adds, if the layer has one.
  Operand adapted(GroupId layer, const Operand& input, const Operand& result);
  Node& node_of(const Operand& result);

  GraphBuilder builder_;
  Weights weights_;
  DType cache_dtype_;
  std::map<std::int64_t, Count> cached_per_token_;  ///< By the most tokens that are kept.
};

/// The operand with another shape of as many elements. That takes no node.
Operand viewed(Operand operand, Shape shape);
/// Its shape, with another last axis.
Shape with_width(const Operand& operand, std::int64_t width);

/// The cosines and sines of the new positions, if heads are rotated.
using Angles = std::vector<Operand>;

Operand attention(Pass& pass, GroupId layer, const Operand& input, const Angles& angles,
                  bool slides);
Operand feed_forward(Pass& pass, GroupId layer, const Operand& input, bool has_experts);

}  // namespace layerheat::decoders
