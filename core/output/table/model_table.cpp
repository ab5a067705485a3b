#include "core/output/table/table_parts.h"

#include "core/base/name_table.h"
#include "core/base/shareable_path.h"
#include "core/insight/fit/fit.h"
#include "core/insight/metrics/metric.h"
#include "core/output/table/cost_columns.h"

namespace layerheat {
namespace {

struct ModelRow {
  View view;

  [[nodiscard]] const Costs& costs() const { return view->counts.total; }
};

Columns<ModelRow> total_columns() {
  using Row = const ModelRow&;
  const auto of_decoder = [](Sum DecoderTotals::* member) {
    return [member](Row row) { return row.view->decoder_totals().*member; };
  };
  return {
      {"file", "File", Unit::text, [](Row row) { return with_tilde(row.view->path); }},
      {"", "GPU", Unit::text, [](Row row) { return row.view.gpu->name; }, predicts_for_gpu},
      {"format", "", Unit::text, [](Row row) { return row.view->origin.format; }},
      {"input_shapes", "Input", Unit::text,
       [](Row row) {
         Cell::Shapes shapes;
         for (const ModelInput& input : row.view->graph.inputs) shapes.push_back(input.type.shape);
         return shapes;
       }},
      {"params", "Params", Unit::params, cost<ModelRow>(&Costs::params)},
      {"buffers", "", Unit::count, [](Row row) { return row.view->counts.buffers; }},
      {"param_bytes", "", Unit::bytes, cost<ModelRow>(&Costs::param_bytes)},
      {"macs", "MACs", Unit::count, cost<ModelRow>(&Costs::macs)},
      {"flops", "FLOPs", Unit::count, cost<ModelRow>(&Costs::flops)},
      {"activations", "Activations", Unit::count, cost<ModelRow>(&Costs::activations)},
      {"activation_bytes", "", Unit::bytes, cost<ModelRow>(&Costs::activation_bytes)},
      {"peak_activation_bytes", "Peak activations", Unit::bytes,
       [](Row row) { return row.view->counts.peak_activation_bytes; }},
      {"status", "", Unit::text, [](Row row) { return status_of(row.view->counts.exact()); }},
      {"convention_flops", "", Unit::count, [](Row row) { return row.view->convention->flops; },
       has_convention},
      {"convention_params", "", Unit::count, [](Row row) { return row.view->convention->params; },
       has_convention},
      {"nonzero_macs", "Nonzero MACs", Unit::count,
       [](Row row) { return row.view->values->total_nonzero_macs; }, has_values},
      {"latency_us", "Latency", Unit::time, [](Row row) { return latency_cell(*row.view.timings); },
       has_timings},
      {"samples_per_second", "", Unit::plain, [](Row row) { return row.view.samples_per_second(); },
       has_timings},
      {"frames_per_second", "Frames/s", Unit::count,
       [](Row row) { return row.view.frames_per_second(); }, has_timings},
      device_column<ModelRow>("Device"),
      {"peak_memory_bytes", "", Unit::bytes,
       [](Row row) { return row.view.timings->recording.peak_memory_bytes; }, has_timings},
      source_column<ModelRow>("Times"),
      {"active_params", "Active params", Unit::params, of_decoder(&DecoderTotals::active_params),
       has_decoding},
      {"kv_cache_bytes", "KV cache", Unit::bytes, of_decoder(&DecoderTotals::kv_cache_bytes),
       has_decoding},
      {"bytes_read_per_token", "", Unit::bytes, of_decoder(&DecoderTotals::bytes_read_per_token),
       has_decoding},
      {"state_bytes", "State", Unit::bytes, of_decoder(&DecoderTotals::state_bytes),
       [](View view) { return view->decoding && view->decoder_totals().state_bytes.value > 0; }}};
}

/// People choose a GPU by these columns.
Columns<ModelRow> prediction_columns() {
  Columns<ModelRow> columns;
  const auto add = [&](const char* key, const char* title, Unit unit, auto figure) {
    const auto cell = [figure, unit](const ModelRow& row) {
      const Cell own = std::invoke(figure, row.view);
      if (unit == Unit::time) return time_cell(*row.view.timings, own);
      return unit == Unit::count ? rate_cell(*row.view.timings, own) : own;
    };
    columns.push_back({key, title, unit, cell, predicts_for_gpu});
  };
  add("latency_p5_us", "p5", Unit::time, [](View view) { return view.timings->latency.p5; });
  add("latency_p95_us", "p95", Unit::time, [](View view) { return view.timings->latency.p95; });
  add("nodes_us", "GPU alone", Unit::time, [](View view) { return view.timings->nodes_us; });
  add("lower_bound", "", Unit::text,
      [](View view) { return view.timings->recording.is_lower_bound(); });
  add("", "Samples/s", Unit::count,
      [](View view) { return view->decoding ? std::nullopt : view.samples_per_second(); });
  add("time_to_first_token_us", "First token", Unit::time, &View::time_to_first_token_us);
  add("decoding_tokens_per_second", "Tokens/s", Unit::count, &View::decoding_tokens_per_second);
  add("", "Memory", Unit::bytes, [](View view) { return view.memory().total(); });
  add("fits", "Fits", Unit::text,
      [](View view) { return Fit(view).fits.transform(yes_or_no).value_or(Cell::Unknown{}); });
  add("longest_context", "Longest context", Unit::plain, [](View view) {
    const Fit fit(view);
    Cell longest = fit.longest;
    longest.upper_bound = !fit.longest_is_exact;
    return longest;
  });
  const std::size_t for_all = columns.size();
  add("gpus", "GPUs", Unit::plain, [](View view) {
    Cell gpus = Count(view.serving()->gpus);
    gpus.lower_bound =
        !view->decoding->served->gpus && (!view.memory().total().exact || !Fit(view).gpus_needed);
    return gpus;
  });
  add("max_users", "Users that fit", Unit::plain,
      [](View view) { return most_users_cell(view, Fit(view)); });
  add("time_per_token_us", "", Unit::time, &View::time_per_token_us);
  add("tokens_per_second_per_user", "Per user", Unit::count, &View::tokens_per_second_per_user);
  for (ColumnOf<ModelRow>& each : columns | std::views::drop(for_all))
    each.present = [](View view) { return predicts_for_gpu(view) && view.serving() != nullptr; };
  return columns;
}

/// People who serve a model compare GPUs by these columns, in this order.
void arrange_for_servers(Table& table, bool gpus_are_given) {
  const std::vector<std::string> titles =
      split(gpus_are_given
                ? "File,GPU,GPUs,Memory,Fits,Users that fit,First token,Per user,Tokens/s,Times"
                : "File,GPU,GPUs,Users that fit,First token,Per user,Tokens/s,Times",
            ',');
  std::vector<Column> shown;
  for (const std::string& title : titles) {
    const auto found = std::ranges::find(table.columns, title, &Column::title);
    if (found == table.columns.end()) continue;
    shown.push_back(*found);
    shown.back().key.clear();
  }
  for (Column& each : table.columns) each.title.clear();
  table.columns.append_range(shown);
}

}  // namespace

Table model_headings() {
  Table table = headings(total_columns());
  table.columns.append_range(headings(prediction_columns()).columns);
  return table;
}

Table model_table(std::span<const View> views) {
  const std::vector<ModelRow> rows(
      std::from_range, views | std::views::transform([](View view) { return ModelRow{view}; }));
  Table table = filled(total_columns(), views, rows);
  for (const View view : views | std::views::filter(has_convention)) {
    const std::string name(name_of(view->convention->convention));
    table.retitle("convention_flops", name + " FLOPs");
    table.retitle("convention_params", name + " params");
  }
  if (std::ranges::none_of(views, predicts_for_gpu)) return table;
  // The counts are the same for every GPU, so for people they make way for the predictions.
  const bool one_model =
      std::ranges::all_of(views, [&](View each) { return each->path == views[0]->path; });
  for (Column& each : table.columns) {
    if (each.key == "file" ? one_model
                           : !each.key.empty() && !one_of(each.key, "latency_us timing_source"))
      each.title.clear();
  }
  table.columns.append_range(filled(prediction_columns(), views, rows).columns);
  if (std::ranges::all_of(views, [](View each) { return each.serving() != nullptr; }))
    arrange_for_servers(table, views[0]->decoding->served->gpus.has_value());
  return table;
}

}  // namespace layerheat
