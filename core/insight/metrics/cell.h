// One figure or text, with what is known about it, and how people read it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/base/message.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat {

struct Cell {
  /// The column does not apply to this row; people may be told why.
  struct Blank {
    std::string_view reason;
  };
  struct Unknown {};
  using Shapes = std::vector<std::optional<Shape>>;
  using Ids = std::vector<std::int32_t>;
  using Value = std::variant<Blank, Unknown, bool, std::int64_t, double, std::string,
                             std::vector<double>, std::vector<std::string>, Shapes, Ids>;

  Value value;
  bool lower_bound = false;
  bool upper_bound = false;
  std::shared_ptr<const Message> words;  ///< If set, what people read; the window translates it.

  Cell() = default;
  template <std::convertible_to<Value> T>
  Cell(T content) : value(std::move(content)) {}
  Cell(std::string_view text) : value(std::string(text)) {}
  Cell(Message text)
      : value(text.text()), words(std::make_shared<const Message>(std::move(text))) {}
  Cell(const std::vector<Message>& texts)
      : value(texts_of(texts)), words(std::make_shared<const Message>(joined(texts, "; "))) {}
  Cell(Count count) : value(count.known() ? Value(count.value()) : Unknown{}) {}
  Cell(const Sum& sum)
      : value(sum.blank() ? Value(Unknown{}) : sum.value), lower_bound(!sum.exact) {}
  template <class Number>
  Cell(std::optional<Number> number) : value(number ? Value(*number) : Blank{}) {}

  [[nodiscard]] std::optional<double> number() const;
};

enum class Unit : std::uint8_t {
  text,
  plain,
  count,
  params,  ///< A count with B for billions, as people write the size of a model.
  bytes,
  time,
  share,
  flops_rate,
  bytes_rate,
  decibels,
  cosine
};

/// Returns the name of an enumerator as words that the window translates.
Message term_words(std::string_view name);
/// Lists the first two shapes, and says how many more there are.
Message shape_words(const Cell::Shapes& shapes);
/// Returns the figure rounded, with its unit: 4.09 G, ≥ 12 k, 1.25 ms, ? for unknown.
std::string readable(const Cell& cell, Unit unit);
/// Works like `readable`, but puts a sign before any number but zero.
std::string signed_text(const Cell& cell, Unit unit);

}  // namespace layerheat
