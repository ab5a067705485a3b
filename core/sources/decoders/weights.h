// Gives each of a decoder's weights its type and size, and finds the stored tensors that the graph
// does not use.
#pragma once

#include <unordered_set>

#include "core/model/inputs/options.h"
#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

/// A weight's role, which decides whether a quantizer would quantize it.
enum class Use : std::uint8_t { other, projection, experts, head, embedding };

/// What the user has chosen for a pass, beside its sizes.
struct Choices {
  std::optional<DType> weights;  ///< The type that the weights are quantized or converted to.
  std::optional<DType>
      float_type;  ///< The type of all that is not quantized. It overrules `weights`.
  DType cache = DType::bfloat16;
  bool served = true;
  bool has_all_reduces = false;
  TrainingOptions training;
};

/// Returns the key in a `Checkpoint` of the weight with the full path `name`.
std::string checkpoint_key(const Decoder& decoder, const std::string& name);

class Weights {
 public:
  Weights(const Decoder& decoder, const Choices& choices);

  /// Returns the type of the weight with the full path `name`. `inputs` is the length of the rows
  /// that share a scale. Throws a `Failure` if the stored weight has another shape.
  TensorType type_of(const std::string& name, const Shape& shape, Use use, std::int64_t inputs = 1);

  /// Returns the type of the adapter's matrix with this full path, or nothing if there is none.
  std::optional<TensorType> adapter_matrix(const std::string& name);

  /// The bytes that are loaded besides the decoder: encoders, and weights that are stored in two
  /// forms.
  [[nodiscard]] Sum other_bytes() const;
  /// True if the output head is counted as sharing the embedding's weights, although the weight
  /// files may hold a separate head.
  [[nodiscard]] bool is_tie_uncertain() const;
  /// Whether the program that runs the model would use weights that the graph lacks.
  [[nodiscard]] bool lacks_work() const;
  /// Returns the sorted names of the stored tensors that the graph does not use.
  [[nodiscard]] std::vector<std::string> unexplained() const;
  [[nodiscard]] std::vector<Message> notes() const;

 private:
  [[nodiscard]] TensorType as_stored(const std::string& name, const Shape& shape,
                                     const StoredWeight& stored) const;
  TensorType as_configured(const std::string& name, const Shape& shape, Use use);
  [[nodiscard]] TensorType converted(TensorType type) const;
  [[nodiscard]] std::vector<const StoredWeight*> unused(const Checkpoint& checkpoint) const;
  [[nodiscard]] bool is_spare(const StoredWeight& weight) const;
  [[nodiscard]] Sum encoder_bytes() const;
  [[nodiscard]] bool belongs_to_encoder(const StoredWeight& weight) const;

  const Decoder& decoder_;
  std::optional<DType> asked_;
  std::optional<DType> float_type_;  ///< What unquantized weights are converted to.
  bool only_experts_;                ///< True if `asked_` applies to the experts alone.
  std::unordered_set<const StoredWeight*> used_;
  std::vector<std::string> not_stored_;
  Count plain_bytes_;  ///< The size of all requested weights, in the configuration's type.
  bool any_estimated_ = false;
};

}  // namespace layerheat::decoders
