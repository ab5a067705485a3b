// Columns as data, so that their keys are known before there is a model to fill them.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "core/output/table/table.h"
#include "core/timing/analysis/view.h"

namespace layerheat {

using Condition = bool (*)(View);
inline bool has_timings(View view) { return view.timed(); }
inline bool lacks_timings(View view) { return !view.timed(); }
inline bool has_prediction(View view) { return view.is_predicted(); }
inline bool predicts_for_gpu(View view) { return view.is_predicted() && view.gpu != nullptr; }
inline bool has_values(View view) { return view->values.has_value(); }
inline bool has_convention(View view) { return view->convention.has_value(); }
inline bool has_step_memory(View view) { return view.step_peak() != nullptr; }
inline bool has_decoding(View view) { return view->decoding.has_value(); }
inline bool has_backward_pass(View view) { return view->counts.trains; }

/// A column for rows of the type `Row`, which has a member `view`.
template <class Row>
struct ColumnOf {
  std::string_view key;    ///< See `Column::key`.
  std::string_view title;  ///< See `Column::title`.
  Unit unit = Unit::text;
  std::function<Cell(const Row&)> cell;
  Condition present = nullptr;  ///< If set, only the views that meet it have the column.
  Condition titled = nullptr;   ///< If set, people see the column only in views that meet it.
  bool constant = false;        ///< True if the cell depends on the view alone.
};

template <class Row>
using Columns = std::vector<ColumnOf<Row>>;

/// Returns a table with no rows, and with every column that such a table can have.
template <class Row>
Table headings(const Columns<Row>& columns) {
  Table table;
  for (const ColumnOf<Row>& each : columns)
    table.columns.push_back({std::string(each.key), std::string(each.title), each.unit});
  return table;
}

/// Returns the table of rows that belong to `views`. It has the columns that any of the views has.
template <class Row>
Table filled(const Columns<Row>& columns, std::span<const View> views, std::vector<Row> all_rows) {
  const auto rows = std::make_shared<const std::vector<Row>>(std::move(all_rows));
  const auto met = [&](Condition condition) {
    return condition == nullptr || std::ranges::any_of(views, condition);
  };
  Table table{.rows = rows->size()};
  for (const ColumnOf<Row>& each : columns) {
    if (!met(each.present)) continue;
    const std::string_view title = met(each.titled) ? each.title : "";
    if (each.constant && views.size() == 1 && !rows->empty()) {
      table.add(std::string(each.key), title, each.unit,
                [cell = each.cell(rows->front())](std::size_t) { return cell; });
      continue;
    }
    table.add(std::string(each.key), title, each.unit,
              [rows, cell = each.cell,
               present = views.size() > 1 ? each.present : nullptr](std::size_t place) {
                const Row& row = (*rows)[place];
                return present == nullptr || present(row.view) ? cell(row) : Cell();
              });
  }
  if constexpr (requires(const Row& row) { row.minor(); })
    table.minor = [rows](std::size_t place) { return (*rows)[place].minor(); };
  if constexpr (requires(const Row& row) { row.module_depth(); })
    table.depth = [rows](std::size_t place) { return (*rows)[place].module_depth(); };
  return table;
}

template <class Row>
ColumnOf<Row> device_column(std::string_view title = "") {
  return {"device",    title,
          Unit::text,  [](const Row& row) { return row.view.timings->environment().device_text(); },
          has_timings, nullptr,
          true};
}

template <class Row>
ColumnOf<Row> source_column(std::string_view title = "") {
  return {"timing_source",
          title,
          Unit::text,
          [](const Row& row) { return row.view.timings->recording.source_name(); },
          has_timings,
          nullptr,
          true};
}

template <class Tag>
Cell id_cell(Id<Tag> id) {
  return id ? Cell(std::int64_t{id.value}) : Cell();
}
inline Cell text_or_blank(const std::string& text) { return text.empty() ? Cell() : Cell(text); }
inline std::string_view status_of(bool exact) { return exact ? "exact" : "lower_bound"; }
/// Returns a cell that is shown as yes or no. A plain false would be shown as a blank.
inline Cell yes_or_no(bool answer) {
  Cell cell = answer;
  if (!answer) cell.words = std::make_shared<const Message>(verbatim("no"));
  return cell;
}

}  // namespace layerheat
