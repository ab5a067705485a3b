#include "core/output/json/json.h"

#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/insight/facts/first_screen.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/findings/findings.h"
#include "core/insight/findings/places.h"
#include "core/insight/findings/run_parts.h"
#include "core/insight/fit/fit.h"

namespace layerheat {
namespace {

Json json_of(const std::optional<Shape>& shape) {
  if (!shape) return nullptr;
  Json sizes = Json::array();
  for (const std::int64_t size : *shape) sizes.push_back(size < 0 ? Json() : Json(size));
  return sizes;
}

}  // namespace

Json json_of(const Cell& cell) {
  return std::visit(
      []<class T>(const T& value) -> Json {
        if constexpr (std::is_same_v<T, Cell::Blank> || std::is_same_v<T, Cell::Unknown>) {
          return nullptr;
        } else if constexpr (std::is_same_v<T, Cell::Shapes>) {
          Json shapes = Json::array();
          for (const auto& shape : value) shapes.push_back(json_of(shape));
          return shapes;
        } else {
          return value;
        }
      },
      cell.value);
}

Json json_of(const Table& table) {
  Json rows = Json::array();
  for (std::size_t row = 0; row < table.rows; ++row) {
    Json& object = rows.emplace_back(Json::object());
    object.get_ref<Json::object_t&>().reserve(table.columns.size());  // Growing copies each member.
    for (const Column& column : table.columns) {
      if (column.key.empty()) continue;
      const Json value = json_of(column.cell(row));
      object[column.key] = column.key == "shape" ? value.at(0) : value;
    }
  }
  return rows;
}

std::string json_text(const Json& report) {
  return report.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json totals_json(const Analysis& analysis) {
  const Counts& counts = analysis.counts;
  Json totals{
      {"params", json_of(counts.total.params)},
      {"buffers", json_of(counts.buffers)},
      {"param_bytes", json_of(counts.total.param_bytes)},
      {"macs", json_of(counts.total.macs)},
      {"flops", json_of(counts.total.flops)},
      {"activations", json_of(counts.total.activations)},
      {"activation_bytes", json_of(counts.total.activation_bytes)},
      {"peak_activation_bytes", json_of(counts.peak_activation_bytes)},
      {"status", counts.exact() ? "exact" : "lower_bound"},
      {"uncertain", counts.uncertain()},
  };
  if (counts.trains) {
    totals["backward_macs"] = json_of(counts.total.backward_macs);
    totals["backward_flops"] = json_of(counts.total.backward_flops);
    totals["saved_bytes"] = json_of(counts.total.saved_bytes);
  }
  if (analysis.decoding) {
    const DecoderTotals own = analysis.decoder_totals();
    for (const auto& [key, total] : {std::pair{"active_params", own.active_params},
                                     {"kv_cache_bytes", own.kv_cache_bytes},
                                     {"state_bytes", own.state_bytes},
                                     {"bytes_read_per_token", own.bytes_read_per_token}}) {
      totals[key] = json_of(total);
      if (!total.exact) totals["uncertain"].push_back(key);
    }
  }
  if (const auto& convention = analysis.convention) {
    totals["convention"] = {{"name", name_of(convention->convention)},
                            {"flops", json_of(convention->flops)},
                            {"params", json_of(convention->params)}};
  }
  if (analysis.values) totals["nonzero_macs"] = json_of(analysis.values->total_nonzero_macs);
  return totals;
}

namespace {

Json settings_of(View view) {
  const Recording& recording = view.timings->recording;
  const Measured* run = recording.measured();
  const RunSettings settings = recording.settings();
  Json json{
      {"warmup", settings.warmup},
      {"runs", recording.plain_runs.size()},
      {"profiled_runs", recording.profiled_runs.size()},
      {"threads", recording.environment.threads},
      {"precision", name_of(settings.precision)},
      {"tf32", recording.environment.tf32 ? Json(name_of(*recording.environment.tf32)) : Json()},
      {"cudnn_benchmark", settings.cudnn_benchmark},
      {"deterministic", settings.deterministic}};
  if (settings.channels_last) json["channels_last"] = true;
  if (run != nullptr ? run->optimized : recording.imported() != nullptr)
    json["optimize"] = name_of(settings.optimize);
  for (const auto& [key, value] : json.items()) {
    if (recording.imported() && key != "runs" && key != "profiled_runs") value = nullptr;
    if (recording.predicted() && key != "precision") value = nullptr;
  }
  return json;
}

}  // namespace

Json profile_json(const Breakdown& breakdown) {
  const View view = breakdown.view();
  constexpr std::size_t hot_spots_listed = 20;
  const Timings& profile = *view.timings;
  const Recording& recording = profile.recording;
  const Environment& environment = recording.environment;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json overheads = Json::array();
  for (const TimePart& overhead : profile.overheads)
    overheads.push_back({{"kind", name_of(overhead.kind)}, {"latency_us", overhead.latency_us}});
  Json idle = Json::array();
  for (const IdlePart& part : idle_parts(view))
    idle.push_back({{"cause", name_of(part.cause)},
                    {"where", part.where.text()},
                    {"latency_us", part.latency_us}});
  const Diagnosis diagnosis = diagnose(breakdown);
  const Gap gap(profile);
  Json limits;
  if (const auto& found = recording.limits) {
    limits = {{"flops_per_second", found->flops_per_second},
              {"bytes_per_second", found->bytes_per_second},
              {"launch_us", recording.has_published_limits() ? Json() : Json(found->launch_us)},
              {"source", recording.has_published_limits() ? "published" : "measured"},
              {"kernel_us", json_of(Cell(found->kernel_us))}};
    for (const auto& [arithmetic, peak] : found->peaks) limits["peaks"][name_of(arithmetic)] = peak;
  }
  Json passes;
  for (const auto& [pass, time] : pass_times(view)) passes[name_of(pass)] = time;
  const Imported trace = recording.imported() ? *recording.imported() : Imported();
  return {
      {"source", recording.source_name()},
      {"trace", or_null(trace.file)},
      {"step", json_of(Cell(trace.step))},
      {"placed_share", json_of(Cell(recording.placed_share))},
      {"placed_by_order", trace.placed_by_order},
      {"layers_us", trace.engine ? Json(trace.engine->layers_us) : Json()},
      {"engine_us", json_of(Cell(trace.engine.value_or(EngineTimes()).engine_us))},
      {"passes_us", passes},
      {"device", environment.device},
      {"device_name", environment.device_name},
      {"host", or_null(environment.host)},
      {"driver", or_null(environment.driver)},
      {"runtime", environment.runtime},
      {"why_cpu", or_null(environment.why_cpu.text())},
      {"settings", settings_of(view)},
      {"latency_us",
       {{"median", profile.latency.median},
        {"p5", profile.latency.p5},
        {"p95", profile.latency.p95}}},
      {"noisy", profile.noisy()},
      {"cpu_share", recording.measured() ? json_of(Cell(recording.measured()->cpu_share)) : Json()},
      {"profiler_attached", recording.profiler_attached()},
      {"lower_bound", recording.is_lower_bound()},
      {"summary", diagnosis.sentence.text()},
      {"bound", name_of(diagnosis.bound)},
      {"bound_share", diagnosis.share},
      {"winnable_us", json_of(Cell(diagnosis.saving_us))},
      {"gap_us", {{"profiler", gap.profiler_us}, {"unexplained", gap.unexplained_us}}},
      {"profiled_run_us", spread_of(recording.profiled_runs).median},
      {"nodes_us", profile.nodes_us},
      {"cpu_fallback_us", profile.fell_back_us},
      {"unattributed_us", profile.unattributed_us},
      {"overheads", overheads},
      {"idle", idle},
      {"samples_per_second", json_of(Cell(view.samples_per_second()))},
      {"frames_per_second", json_of(Cell(view.frames_per_second()))},
      {"tokens_per_second", json_of(Cell(view.tokens_per_second()))},
      {"time_per_token_us", json_of(Cell(view.time_per_token_us()))},
      {"tokens_per_second_per_user", json_of(Cell(view.tokens_per_second_per_user()))},
      {"gpus", view.serving() != nullptr ? Json(view.serving()->gpus) : Json()},
      {"decoding_tokens_per_second", json_of(Cell(view.decoding_tokens_per_second()))},
      {"time_to_first_token_us", json_of(Cell(view.time_to_first_token_us()))},
      {"peak_memory_bytes", json_of(Cell(recording.peak_memory_bytes))},
      {"limits", limits},
      {"hot_spots", json_of(hot_spot_table(view, hot_spots_listed))},
      {"sweep", recording.sweep.empty() ? Json::array() : json_of(table_by(By::batch, view))},
  };
}

Json memory_json(View view) {
  const MemoryAt& peak = *view.step_peak();
  const StepMemory& memory = *view->graph.memory;
  Json object{{"peak_bytes", peak.use.total().value},
              {"pass", name_of(view->graph.nodes[peak.node].pass)},
              {"node_id", peak.node.value},
              {"source", memory.measured ? "measured" : "counted"},
              {"exact", memory.exact},
              {"gpus", memory.gpus}};
  for (const Holding kind : all_holdings) {
    // A trace does not say which of the earlier bytes are weights, or an optimizer's state.
    const bool is_unknown =
        view->graph.unlinked && (kind == Holding::weights || kind == Holding::optimizer);
    object[std::string(name_of(kind)) + "_bytes"] =
        is_unknown && peak.use.of(kind).value == 0 ? Json() : Json(peak.use.of(kind).value);
  }
  return object;
}

namespace {

/// A part whose cost is unknown has no share, and is left out.
Json breakdown_json(const Breakdown& breakdown) {
  Json parts = Json::array();
  for (const Part& part : breakdown.parts()) {
    if (part.cost.unknown()) continue;
    Cell::Ids ids(std::from_range,
                  breakdown.nodes_in(part) | std::views::transform(&NodeId::value));
    std::ranges::sort(ids);
    parts.push_back({{"name", breakdown.name_of(part).text()},
                     {"count", part.count()},
                     {"share", breakdown.share_of(part)},
                     {"remainder", part.form == Part::Form::remainder},
                     {"node_ids", std::move(ids)}});
  }
  return parts;
}

Json findings_json(View view) {
  Json list = Json::array();
  for (const Finding& finding : findings_of(view)) {
    list.push_back({{"kind", name_of(finding.type)},
                    {"text", finding.words().text()},
                    {"where", finding.where},
                    {"saving_us", finding.saving_us},
                    {"node_ids", Cell::Ids(std::from_range, finding.nodes | std::views::transform(
                                                                                &NodeId::value))}});
    Json& entry = list.back();
    if (finding.type >= Finding::Type::fused_optimizer) entry["saving_us"] = nullptr;
    if (!finding.fitting) continue;
    for (const Finding::Type change : finding.fitting->changes)
      entry["changes"].push_back(name_of(change));
    entry["peak_bytes"] = finding.fitting->peak_bytes.value;
    entry["batch"] = finding.fitting->batch;
    entry["gpus"] = finding.fitting->gpus;
    entry["cost_us"] = json_of(Cell(finding.fitting->cost_us));
  }
  return list;
}

void add_compiler_events(const Recording& recording, Json& object) {
  if (recording.measured() == nullptr || !recording.measured()->in_python) return;
  for (const char* key : {"graph_breaks", "recompilations"}) object[key] = Json::array();
  for (const CompilerEvent& event : recording.compiler_events())
    object[event.recompiled ? "recompilations" : "graph_breaks"].push_back(
        {{"source", event.source},
         {"reason", event.reason},
         {"node_id", event.node ? Json(event.node.value) : Json()}});
}

const char* phase_name(const Analysis& analysis) {
  if (analysis.counts.trains) return "training";
  return analysis.decoding->is_prompt() ? "prompt" : "decoding";
}

Json decoder_json(View view) {
  const auto& pass = view->decoding;
  return {{"phase", phase_name(view)},
          {"batch", pass->batch},
          {"new_tokens", pass->tokens},
          {"cached_tokens", pass->context},
          {"max_positions", pass->most_positions > 0 ? Json(pass->most_positions) : Json()},
          {"unexplained_tensors", pass->unexplained},
          {"served", pass->served.has_value()},
          {"gpus", view->gpus()},
          {"prompt", pass->requests ? Json(pass->requests->prompt) : Json()},
          {"generate", pass->requests ? Json(pass->requests->generate) : Json()}};
}

Json fit_json(View view) {
  const Fit fit(view);
  return {{"gpu", view.gpu->name},
          {"gpu_bytes", view.gpu->bytes},
          {"needed_bytes", json_of(view.memory().total())},
          {"fits", fit.fits ? Json(*fit.fits) : Json()},
          {"runtime_bytes", fit.runtime_bytes},
          {"gpus_needed", fit.gpus_needed ? Json(*fit.gpus_needed) : Json()},
          {"max_users", json_of(Cell(fit.most_users))},
          {"longest_context", json_of(Cell(fit.longest))},
          {"largest_batch", json_of(Cell(fit.largest_batch))},
          {"exact", fit.fits.has_value() && view.memory().total().exact && fit.longest_is_exact}};
}

void describe(View view, By by, const RowChoice& choice, bool with_nodes, Json& object) {
  object["file"] = with_tilde(view->path);
  object["format"] = view->origin.format;
  if (view->origin.saved_from) object["saved_from"] = with_tilde(*view->origin.saved_from);
  object["totals"] = totals_json(view);
  if (view.timings != nullptr) add_compiler_events(view.timings->recording, object);
  object["inputs"] = Json::array();
  for (const ModelInput& input : view->graph.inputs) {
    Json entry{
        {"name", input.name},
        {"shape", json_of(input.type.shape)},
        {"dtype", input.type.dtype == DType::unknown ? Json() : Json(name_of(input.type.dtype))},
        {"assumed", input.assumed}};
    if (!input.value.empty()) entry["value"] = input.value;
    object["inputs"].push_back(std::move(entry));
  }
  object["warnings"] = texts_of(view.caveats());
  object["unused_weights"] = Json::array();
  for (const TensorId id : view->counts.unused_weights)
    object["unused_weights"].push_back(view->graph.tensors[id].name);
  if (view->decoding) object["decoder"] = decoder_json(view);
  if (view.step_peak() != nullptr) object["memory"] = memory_json(view);
  if (view.gpu) object["fit"] = fit_json(view);
  const Trust trust(view);
  object["trust"] = {{"level", name_of(trust.level)},
                     {"mark", trust.mark.text()},
                     {"reason", trust.reason.text()}};
  if (view.timings || with_nodes) {
    const Breakdown breakdown(view);
    if (view.timings) object["profile"] = profile_json(breakdown);
    if (view.timings || (view.gpu && view->counts.trains)) object["findings"] = findings_json(view);
    if (with_nodes) object["breakdown_by"] = name_of(breakdown.metric());
    if (with_nodes) object["breakdown"] = breakdown_json(breakdown);
  }
  const auto add_rows = [&](const char* key, By rows, bool always = false) {
    if (rows == by || always)
      object[key] = json_of(chosen(table_by(rows, view), rows == by ? choice : RowChoice()));
  };
  if (with_nodes) add_rows("nodes", By::node, true);
  add_rows("modules", By::module);
  add_rows("blocks", By::block);
  add_rows("types", By::type);
  add_rows("ops", By::op);
  add_rows("tensors", By::tensor, view->values && with_nodes);
}

}  // namespace

std::string to_json(std::span<const View> views, By by, const RowChoice& choice) {
  Json report{{"schema", json_schema}};
  if (views.size() == 1) describe(views[0], by, choice, true, report);
  if (views.size() != 1 || by == By::model) {
    Table models = table_by(By::model, views);
    models.add("", "", Unit::plain, [](std::size_t row) { return static_cast<std::int64_t>(row); });
    models = chosen(std::move(models), by == By::model ? choice : RowChoice());
    report["models"] = Json::array();
    for (std::size_t row = 0; row < models.rows; ++row) {
      const auto place = static_cast<std::size_t>(*models.columns.back().cell(row).number());
      describe(views[place], by, choice, by != By::model,
               report["models"].emplace_back(Json::object()));
    }
  }
  return json_text(report);
}

}  // namespace layerheat
