#include "core/output/table/table.h"

#include <algorithm>

namespace layerheat {

const Column* Table::find(std::string_view key) const {
  const auto found = std::ranges::find(columns, key, &Column::key);
  return found == columns.end() ? nullptr : &*found;
}

void Table::retitle(std::string_view key, std::string_view title) {
  if (const auto found = std::ranges::find(columns, key, &Column::key); found != columns.end())
    found->title = title;
}

}  // namespace layerheat
