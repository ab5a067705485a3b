#include "core/output/table/table_parts.h"

#include <cmath>

#include "core/insight/findings/run_parts.h"
#include "core/insight/metrics/metric.h"
#include "core/output/table/columns.h"

namespace layerheat {
namespace {

struct TimeRow {
  View view;
  TimePart part;
  std::optional<double> share;

  [[nodiscard]] std::string bar() const {
    constexpr double full_width = 30;
    std::string text;
    for (auto left = std::lround(full_width * share.value_or(0)); left > 0; --left) text += "█";
    return text;
  }
};

Columns<TimeRow> time_columns() {
  return {
      {"kind", "", Unit::text, [](const TimeRow& row) { return name_of(row.part.kind); }},
      {"latency_us", "", Unit::time, [](const TimeRow& row) { return row.part.latency_us; }},
      {"latency_share", "", Unit::share, &TimeRow::share},
      // A program adds the rows up, so its overlap is negative. People get words for the sign.
      {"", "Time split", Unit::text,
       [](const TimeRow& row) {
         return row.part.kind == TimeKind::overlap ? "counted twice above" : name_of(row.part.kind);
       }},
      {"", "Time", Unit::time, [](const TimeRow& row) { return std::abs(row.part.latency_us); }},
      {"", "Share", Unit::share,
       [](const TimeRow& row) {
         return row.share.transform([](double share) { return std::abs(share); });
       }},
      {"", " ", Unit::text, &TimeRow::bar},
      device_column<TimeRow>(),
      source_column<TimeRow>()};
}

struct BatchRow {
  View view;
  SweepPoint point;
  Spread spread = point.spread();

  [[nodiscard]] const Recording& recording() const { return view.timings->recording; }
  [[nodiscard]] Cell size() const { return Count(point.size); }
  [[nodiscard]] Cell time(double Spread::* member) const {
    return time_cell(*view.timings, spread.median > 0 ? Cell(spread.*member) : Cell::Unknown{});
  }
  [[nodiscard]] Cell rate(int per_sample) const {
    return rate_cell(*view.timings,
                     spread.median > 0 && point.batch >= 0 && point.problem.empty()
                         ? Cell(static_cast<double>(point.batch) * 1e6 / spread.median * per_sample)
                         : Cell::Unknown{});
  }
};

Columns<BatchRow> batch_columns() {
  using Row = const BatchRow&;
  const auto gpus = [](Row row) { return Count(row.point.gpus); };
  const auto is_served = [](View view) { return view.serving() != nullptr; };
  return {
      {"", "GPU", Unit::text, [](Row row) { return row.view.gpu->name; }, predicts_for_gpu},
      {"", "Size", Unit::plain, &BatchRow::size,
       [](View view) { return !view.timings->recording.swept.empty(); }},
      {"batch", "Batch", Unit::plain, [](Row row) { return Count(row.point.batch); }},
      {"", "GPUs", Unit::plain, gpus, is_served},
      {"latency_us", "Latency", Unit::time, [](Row row) { return row.time(&Spread::median); }},
      {"latency_p5_us", "p5", Unit::time, [](Row row) { return row.time(&Spread::p5); }},
      {"latency_p95_us", "p95", Unit::time, [](Row row) { return row.time(&Spread::p95); }},
      {"samples_per_second", "Samples/s", Unit::count, [](Row row) { return row.rate(1); }},
      {"frames_per_second", "Frames/s", Unit::count,
       [](Row row) { return row.rate(row.view->frames_per_sample); }, nullptr,
       [](View view) { return view->frames_per_sample > 1; }},
      {"peak_memory_bytes", "Peak memory", Unit::bytes,
       [](Row row) { return Count(row.point.peak_memory_bytes.value_or(-1)); }},
      device_column<BatchRow>(),
      {"dimension", "", Unit::text, [](Row row) { return text_or_blank(row.recording().swept); }},
      {"size", "", Unit::plain, &BatchRow::size},
      {"lower_bound", "", Unit::text, [](Row row) { return row.recording().is_lower_bound(); },
       predicts_for_gpu},
      {"fits", "Fits", Unit::text,
       [](Row row) {
         const std::optional<std::int64_t> bytes = row.point.peak_memory_bytes;
         if (!row.point.problem.empty()) return yes_or_no(false);
         return bytes ? yes_or_no(*bytes <= row.view.gpu->bytes) : Cell::Unknown{};
       },
       predicts_for_gpu},
      source_column<BatchRow>(),
      {"gpus", "", Unit::plain, gpus, is_served}};
}

}  // namespace

Table time_headings() { return headings(time_columns()); }
Table batch_headings() { return headings(batch_columns()); }

Table time_table(View view) {
  const std::vector<TimePart> parts = time_parts(*view.timings);
  double whole = 0;
  for (const TimePart& part : parts) whole += part.latency_us;
  std::vector<TimeRow> rows;
  rows.reserve(parts.size());
  for (const TimePart& part : parts)
    rows.push_back({view, part, whole > 0 ? std::optional(part.latency_us / whole) : std::nullopt});
  return filled(time_columns(), {&view, 1}, std::move(rows));
}

Table batch_table(View view) {
  const Recording& recording = view.timings->recording;
  std::vector<BatchRow> rows;
  rows.reserve(recording.sweep.size());
  for (const SweepPoint& point : recording.sweep) rows.push_back({view, point});
  if (rows.empty())
    rows.push_back({view, recording.as_point(view->batch().value(), view->batch().value())});
  Table table = filled(batch_columns(), {&view, 1}, std::move(rows));
  if (!recording.swept.empty())
    std::ranges::find(table.columns, "Size", &Column::title)->title = recording.swept;
  if (view.is_predicted()) table.retitle("latency_us", "Predicted");
  if (view->decoding && view->decoding->tokens == 1 && recording.swept != "prompt")
    table.retitle("samples_per_second", "Tokens/s");
  return table;
}

}  // namespace layerheat
