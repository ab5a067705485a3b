// Writes analyses as text for a terminal, CSV, JSON or Markdown.
#pragma once

#include <span>
#include <string>

#include "core/output/text/csv.h"
#include "core/output/text/tables.h"

namespace layerheat {

enum class OutputFormat : std::uint8_t { table, csv, json, markdown, html };

/// By the extension; a table if there is none.
Result<OutputFormat> format_of(const std::filesystem::path& path);

/// A page needs a layout, so the engine writes that format.
std::string write_report(std::span<const Analysis> analyses, By by, OutputFormat format,
                         const RowChoice& choice = {});

/// `text` under `lead`. A terminal shows the end of a long text, so there the lead comes again.
std::string led_by(const std::string& lead, const std::string& text);

std::string to_text(const Table& table);
std::string to_markdown(const Table& table);
std::string escaped_for_markdown(std::string_view text);
std::string to_json(std::span<const Analysis> analyses, By by, const RowChoice& choice = {});

}  // namespace layerheat
