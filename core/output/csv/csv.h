// Tables as CSV, after RFC 4180, in UTF-8 and with exact integers.
#pragma once

#include "core/output/table/table.h"

namespace layerheat {

enum class CsvStyle : std::uint8_t {
  commas,
  /// Uses decimal commas and a byte order mark too, as spreadsheets that want semicolons expect.
  semicolons
};

/// Returns one cell as the file has it.
std::string csv_field(const Cell& cell, CsvStyle style);

/// Text that a spreadsheet would run as a formula gets an apostrophe.
std::string to_csv(const Table& table, CsvStyle style = CsvStyle::commas);

}  // namespace layerheat
