#include "core/output/csv/csv.h"

#include <format>

#include <ranges>
#include "core/base/text.h"

namespace layerheat {
namespace {

std::string text_field(std::string text) {
  // Spreadsheets may trim a cell before they look for a formula, and may split at either separator.
  const std::string_view visible = trim(text);
  if (!visible.empty() && std::string_view("=+-@").contains(visible[0])) text.insert(0, "'");
  return text.find_first_of(",;\"\r\n") == std::string::npos
             ? text
             : '"' + replace_all(text, "\"", "\"\"") + '"';
}

}  // namespace

std::string csv_field(const Cell& cell, CsvStyle style) {
  if (const auto* integer = std::get_if<std::int64_t>(&cell.value)) return std::to_string(*integer);
  if (const auto* real = std::get_if<double>(&cell.value))
    return replace_all(std::format("{:.9g}", *real), ".", style == CsvStyle::commas ? "." : ",");
  if (const auto* flag = std::get_if<bool>(&cell.value)) return *flag ? "true" : "false";
  if (std::holds_alternative<Cell::Unknown>(cell.value) ||
      std::holds_alternative<Cell::Blank>(cell.value))
    return "";
  if (const auto* shapes = std::get_if<Cell::Shapes>(&cell.value)) {
    std::vector<std::string> parts;
    for (const auto& shape : *shapes) parts.push_back(TensorType{{}, shape}.text());
    return join(parts, " ");
  }
  const std::string text = readable(cell, Unit::text);
  return std::holds_alternative<std::vector<double>>(cell.value) ? replace_all(text, "×", "x")
                                                                 : text_field(text);
}

std::string to_csv(const Table& table, CsvStyle style) {
  const std::string_view separator = style == CsvStyle::commas ? "," : ";";
  std::string text = style == CsvStyle::commas ? "" : "\uFEFF";
  std::vector<std::string> cells;
  cells.reserve(table.columns.size());
  auto columns =
      table.columns | std::views::filter([](const Column& each) { return !each.key.empty(); });
  for (const Column& column : columns) cells.push_back(column.key);
  text += join(cells, separator) + "\r\n";
  for (std::size_t row = 0; row < table.rows; ++row) {
    cells.clear();
    for (const Column& column : columns) cells.push_back(csv_field(column.cell(row), style));
    text += join(cells, separator) + "\r\n";
  }
  return text;
}

}  // namespace layerheat
