// Rows and typed columns, from which every output format and the window's table are made.
#pragma once

#include <functional>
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
  std::shared_ptr<const Message>
      words;  ///< The same as `value`, where that is text which the window translates.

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
  bytes,
  time,
  share,
  flops_rate,
  bytes_rate,
  decibels,
  cosine
};

struct Column {
  std::string key;    ///< In CSV and JSON; empty for a column that only people see.
  std::string title;  ///< For people; empty for a column that only CSV and JSON have.
  Unit unit = Unit::text;
  std::function<Cell(std::size_t row)> cell;
  bool is_signed = false;  ///< A difference, which people read with its plus sign.
  std::function<Cell(std::size_t row)> shown;  ///< What people see instead; may be empty.

  /// People otherwise see a blank for false.
  void spell_out_no();
};

/// The cells are computed when asked for, from an analysis that must outlive the table.
struct Table {
  std::size_t rows = 0;
  std::vector<Column> columns;
  std::function<bool(std::size_t row)> minor;  ///< Rows that people need not see; may be empty.
  std::function<std::int64_t(std::size_t row)> depth;  ///< In modules; empty if rows have none.
  std::size_t cut = 0;                                 ///< Rows that `chosen` has left out.

  /// Adds a column whose cells `cell` makes from the row's number as a `Key`.
  template <class Key = std::size_t, class Function>
  void add(std::string key, std::string_view title, Unit unit, const Function& cell) {
    columns.push_back({std::move(key), std::string(title), unit,
                       [cell](std::size_t row) -> Cell { return cell(Key(row)); }});
  }
  /// Null if there is none.
  [[nodiscard]] const Column* find(std::string_view key) const;
};

/// The first two, and how many more there are.
Message shape_words(const Cell::Shapes& shapes);
/// Rounded, with its unit: 4.09 G, ≥ 12 k, 1.25 ms, ? for unknown.
std::string readable(const Cell& cell, Unit unit);
/// As `readable`, with a sign before any number but zero.
std::string signed_text(const Cell& cell, Unit unit);

}  // namespace layerheat
