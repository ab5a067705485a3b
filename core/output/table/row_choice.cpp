#include "core/output/table/row_choice.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"

namespace layerheat {
namespace {

struct Order {
  const Column* column = nullptr;
  bool descending = true;
  bool by_size = false;  ///< True to sort by magnitude, ignoring the sign.
};

Result<Order> order_of(const Table& table, const std::string& text) {
  const std::string wanted = lower(trim(text));
  const bool has_direction = wanted.ends_with(":asc") || wanted.ends_with(":desc");
  const std::string name = has_direction ? wanted.substr(0, wanted.rfind(':')) : wanted;
  const Column* column = nullptr;
  std::vector<std::string> keys;
  for (const std::string& key : {name, name + "_us", "delta_" + name, "delta_" + name + "_us"})
    column = column == nullptr && !name.empty() ? table.find(key) : column;
  for (const Column& each : table.columns) {
    if (column == nullptr && !name.empty() && lower(each.title) == name) column = &each;
    if (!each.key.empty()) keys.push_back(each.key);
  }
  if (column == nullptr)
    return error(Fault::usage, say("These rows have no column '{}' to sort by.", printable(text)),
                 say("Use one of: {}.", join(keys, ", ")));
  return Order{column, has_direction ? wanted.ends_with(":desc") : column->unit != Unit::text,
               column->is_signed && !has_direction};
}

/// Orders by time if any row has one, or else by the first count that some row has.
Order by_cost(const Table& table) {
  for (const char* key : {"delta_latency_us", "delta_flops", "delta_params", "latency_us", "flops",
                          "params", "bytes"}) {
    const Column* column = table.find(key);
    for (std::size_t row = 0; column != nullptr && row < table.rows; ++row) {
      if (column->cell(row).number().value_or(0) != 0) return {column, true, true};
    }
  }
  return {};
}

void sort_rows(std::vector<std::size_t>& rows, const Table& table, const Order& order) {
  // A long double holds every count exactly.
  using Key = std::optional<std::pair<long double, std::string>>;
  std::vector<Key> keys(table.rows);
  for (const std::size_t row : rows) {
    const Cell cell = order.column->cell(row);
    if (const auto number = cell.number()) {
      const auto* integer = std::get_if<std::int64_t>(&cell.value);
      const long double exact = integer != nullptr ? static_cast<long double>(*integer) : *number;
      if (!std::isnan(exact)) keys[row].emplace(order.by_size ? std::abs(exact) : exact, "");
    } else if (!std::holds_alternative<Cell::Blank>(cell.value) &&
               !std::holds_alternative<Cell::Unknown>(cell.value)) {
      keys[row].emplace(0, readable(cell, Unit::text));
    }
  }
  std::ranges::stable_sort(rows, [&](std::size_t a, std::size_t b) {
    if (!keys[a] || !keys[b]) return keys[a].has_value() && !keys[b];
    return order.descending ? keys[b] < keys[a] : keys[a] < keys[b];
  });
}

Table with_rows(Table table, const std::shared_ptr<std::vector<std::size_t>>& rows) {
  const auto reorder = [&](auto& function) {
    if (function)
      function = [rows, inner = function](std::size_t row) { return inner((*rows)[row]); };
  };
  for (Column& column : table.columns) {
    reorder(column.cell);
    reorder(column.shown);
  }
  reorder(table.depth);
  reorder(table.minor);
  table.cut += table.rows - rows->size();
  table.rows = rows->size();
  return table;
}

}  // namespace

Result<> check_sort(const Table& table, const RowChoice& choice) {
  if (!choice.sort.empty()) LH_CHECK(order_of(table, choice.sort));
  return {};
}

Table chosen(Table table, const RowChoice& choice) {
  if (choice.sort.empty() && !choice.top && !choice.depth) return table;
  const auto rows = std::make_shared<std::vector<std::size_t>>();
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (!choice.depth || !table.depth || table.depth(row) <= *choice.depth) rows->push_back(row);
  }
  Order order = choice.top ? by_cost(table) : Order();
  if (!choice.sort.empty()) order = or_fail(order_of(table, choice.sort));
  if (order.column != nullptr) sort_rows(*rows, table, order);
  rows->resize(std::min(rows->size(), choice.top.value_or(rows->size())));

  if (choice.top) table.minor = {};  // With --top, minor rows are shown too.
  return with_rows(std::move(table), rows);
}

Table without_minor_rows(Table table) {
  if (!table.minor) return table;
  const Column* params = table.find("params");
  const auto rows = std::make_shared<std::vector<std::size_t>>();
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (!table.minor(row) || (params != nullptr && params->cell(row).number() > 0.0))
      rows->push_back(row);
  }
  return with_rows(std::move(table), rows);
}

Table with_rounded_times(Table table) {
  for (Column& column : table.columns) {
    const std::string& key = column.key;
    if (!key.ends_with("_us") && !key.ends_with("_per_second") && key != "latency_share" &&
        key != "efficiency")
      continue;
    column.cell = [exact = column.cell](std::size_t row) {
      Cell cell = exact(row);
      if (auto* real = std::get_if<double>(&cell.value))
        *real = parse_real(std::format("{:.2e}", *real)).value_or(*real);
      return cell;
    };
  }
  return table;
}

}  // namespace layerheat
