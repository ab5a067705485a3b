// Tables as text for a terminal, and as Markdown.
#pragma once

#include "core/output/table/table.h"

namespace layerheat {

std::string to_text(const Table& table, std::size_t widest_cell = 56);
std::string to_markdown(const Table& table);
std::string escaped_for_markdown(std::string_view text);
/// Puts `lead` above `text`, and below a long text too, since a terminal shows only the end.
std::string led_by(const std::string& lead, const std::string& text);

}  // namespace layerheat
