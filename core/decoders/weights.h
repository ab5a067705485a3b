// Gives each of a decoder's weights its type and size, and finds what the files hold beside them.
#pragma once

#include <unordered_set>

#include "core/decoders/decoder.h"

namespace layerheat::decoders {

/// Which weights a quantizer would take.
enum class Use : std::uint8_t { other, projection, experts, head };

class Weights {
 public:
  /// `asked` is the type that they would have after quantizing.
  Weights(const Decoder& decoder, std::optional<DType> asked) : decoder_(decoder), asked_(asked) {}

  /// `name` is its whole path. `inputs` is the length of the rows that share a scale. Throws a
  /// `Failure` if the files have another shape.
  TensorType type_of(const std::string& name, const Shape& shape, Use use, std::int64_t inputs = 1);

  /// The stored tensors that nobody has asked for, sorted.
  [[nodiscard]] std::vector<std::string> unexplained() const;
  [[nodiscard]] std::vector<Message> notes() const;

 private:
  [[nodiscard]] TensorType as_stored(const std::string& name, const Shape& shape,
                                     const StoredWeight& stored) const;
  TensorType as_configured(const Shape& shape, Use use);
  [[nodiscard]] bool is_tied_copy(const std::string& name) const;

  const Decoder& decoder_;
  std::optional<DType> asked_;
  std::unordered_set<const StoredWeight*> used_;
  std::vector<std::string> not_stored_;
  bool any_estimated_ = false;
};

}  // namespace layerheat::decoders
