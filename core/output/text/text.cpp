#include "core/output/text/text.h"

#include <algorithm>

#include "core/base/text.h"

namespace layerheat {
namespace {

using Row = std::vector<std::string>;

/// The header and the rows as people read them, without the columns that have nothing to say.
struct Grid {
  std::vector<Row> rows{{}};
  std::vector<bool> numeric;
  std::int64_t left_out = 0;
};

Grid to_grid(const Table& table) {
  Grid grid;
  std::vector<std::size_t> shown;
  for (std::size_t row = 0; row < table.rows; ++row) {
    if (!table.minor || !table.minor(row)) shown.push_back(row);
  }
  grid.left_out = static_cast<std::int64_t>(table.rows - shown.size());
  grid.rows.resize(shown.size() + 1);
  for (const Column& column : table.columns) {
    if (column.title.empty()) continue;
    Row cells{column.title};
    for (const std::size_t row : shown)
      cells.push_back((column.is_signed ? signed_text : readable)(
          (column.shown ? column.shown : column.cell)(row), column.unit));
    if (!shown.empty() && std::all_of(cells.begin() + 1, cells.end(),
                                      [](const std::string& text) { return text.empty(); }))
      continue;
    for (std::size_t row = 0; row < cells.size(); ++row)
      grid.rows[row].push_back(std::move(cells[row]));
    grid.numeric.push_back(column.unit != Unit::text);
  }
  return grid;
}

}  // namespace

std::string to_text(const Table& table, std::size_t widest_cell) {
  Grid grid = to_grid(table);
  std::vector<std::size_t> widths(grid.numeric.size());
  for (Row& row : grid.rows) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      row[index] = cut_in_middle(row[index], widest_cell);
      widths[index] = std::max(widths[index], display_width(row[index]));
    }
  }
  Row rule;
  for (const std::size_t width : widths) rule.emplace_back(width, '-');
  grid.rows.insert(grid.rows.begin() + 1, rule);
  std::string text;
  for (Row& row : grid.rows) {
    for (std::size_t index = 0; index < row.size(); ++index) {
      row[index].insert(grid.numeric[index] ? 0 : row[index].size(),
                        widths[index] - display_width(row[index]), ' ');
    }
    const std::string line = join(row, "  ");
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  if (grid.left_out > 0)
    text += std::format("({} of constants and shape arithmetic left out; CSV and JSON have all.)\n",
                        counted(grid.left_out, "row"));
  if (table.cut > 0)
    text += std::format("({} of {} rows.)\n", grouped(static_cast<std::int64_t>(table.rows)),
                        grouped(static_cast<std::int64_t>(table.rows + table.cut)));
  return text;
}

std::string escaped_for_markdown(std::string_view text) {
  std::string result;
  for (const char letter : text) {
    if (std::string_view("\\`*_[]<>|~&#!$").contains(letter)) result += '\\';
    result += letter;
    if (letter == '@')
      result += "&#8203;";  // A backslash would not stop GitHub from reading a mention.
  }
  return result;
}

std::string to_markdown(const Table& table) {
  Grid grid = to_grid(table);
  for (Row& row : grid.rows) std::ranges::transform(row, row.begin(), escaped_for_markdown);
  Row rule;
  for (const bool numeric : grid.numeric) rule.emplace_back(numeric ? "---:" : "---");
  grid.rows.insert(grid.rows.begin() + 1, rule);
  std::string text;
  for (const Row& row : grid.rows) text += std::format("| {} |\n", join(row, " | "));
  return text;
}

std::string led_by(const std::string& lead, const std::string& text) {
  constexpr std::ptrdiff_t one_screen = 50;
  if (lead.empty()) return text;
  return lead + '\n' + text + (std::ranges::count(text, '\n') > one_screen ? '\n' + lead : "");
}

}  // namespace layerheat
