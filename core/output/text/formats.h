// Writes analyses, comparisons and judged budgets in the format that was asked for.
#pragma once

#include <filesystem>
#include <span>

#include "core/insight/budgets/budget.h"
#include "core/insight/differences/tuning.h"
#include "core/output/csv/csv.h"
#include "core/output/table/comparison_tables.h"
#include "core/output/table/tables.h"

namespace layerheat {

enum class OutputFormat : std::uint8_t { table, csv, json, markdown, html };

/// Chooses by the file's extension. A name without one gets a table.
Result<OutputFormat> format_of(const std::filesystem::path& path);

// None of these writes HTML. A page needs a layout, so the engine writes it.
std::string write_report(std::span<const View> views, By by, OutputFormat format,
                         const RowChoice& choice = {});

namespace compare {
std::string write_comparison(const Comparison& comparison, By by, OutputFormat format,
                             const RowChoice& choice = {});
std::string write_tuning(const Tuning& tuning, OutputFormat format);
std::string write_judgements(const std::vector<Judgement>& judgements, OutputFormat format);
}  // namespace compare

}  // namespace layerheat
