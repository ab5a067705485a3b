// Gives each of a decoder's weights its type and size, and finds what the files hold beside them.
#pragma once

#include <unordered_set>

#include "core/sources/decoders/decoder.h"

namespace layerheat::decoders {

/// Which weights a quantizer would take.
enum class Use : std::uint8_t { other, projection, experts, head, embedding };

class Weights {
 public:
  /// `asked` is the type that they would have after quantizing.
  Weights(const Decoder& decoder, std::optional<DType> asked) : decoder_(decoder), asked_(asked) {}

  /// `name` is its whole path. `inputs` is the length of the rows that share a scale. Throws a
  /// `Failure` if the files have another shape.
  TensorType type_of(const std::string& name, const Shape& shape, Use use, std::int64_t inputs = 1);

  /// The type of a matrix of the adapter, by its whole path. Absent if there is none of that name.
  std::optional<TensorType> adapter_matrix(const std::string& name);

  /// What is loaded beside the decoder: encoders, and weights that are stored in two forms.
  [[nodiscard]] Sum other_bytes() const;
  /// Whether the head is counted as tied, though the weights may say otherwise.
  [[nodiscard]] bool is_tie_open() const;
  /// Whether the program that runs it would use weights that the graph does not have.
  [[nodiscard]] bool lacks_work() const;
  /// The stored tensors that nobody has asked for, sorted.
  [[nodiscard]] std::vector<std::string> unexplained() const;
  [[nodiscard]] std::vector<Message> notes() const;

 private:
  [[nodiscard]] TensorType as_stored(const std::string& name, const Shape& shape,
                                     const StoredWeight& stored) const;
  TensorType as_configured(const Shape& shape, Use use);
  [[nodiscard]] std::string key_of(const std::string& name) const;
  [[nodiscard]] std::vector<const StoredWeight*> unused(const Checkpoint& checkpoint) const;
  [[nodiscard]] bool is_encoders(const StoredWeight& weight) const;

  const Decoder& decoder_;
  std::optional<DType> asked_;
  std::unordered_set<const StoredWeight*> used_;
  std::vector<std::string> not_stored_;
  Count plain_bytes_;  ///< The size of all requested weights, in the configuration's type.
  bool any_estimated_ = false;
};

}  // namespace layerheat::decoders
