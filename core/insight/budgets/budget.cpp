#include "core/insight/budgets/budget.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/insight/differences/latency.h"
#include "core/model/inputs/resize.h"

namespace layerheat::compare {
namespace {

constexpr std::string_view module_figures =
    "params param_bytes macs flops activations activation_bytes held_bytes latency_us";
constexpr std::string_view model_figures =
    "buffers peak_activation_bytes peak_memory_bytes memory_bytes active_params kv_cache_bytes "
    "bytes_read_per_token state_bytes weights_bytes gradients_bytes optimizer_bytes "
    "activations_bytes temporary_bytes";
constexpr std::string_view decoder_figures =
    "active_params kv_cache_bytes bytes_read_per_token state_bytes";

Unit unit_of(std::string_view figure) {
  if (figure == "latency_us") return Unit::time;
  return figure.contains("bytes") ? Unit::bytes : Unit::count;
}

std::optional<long double> factor_of(const std::string& suffix, Unit unit) {
  static const NameTable<long double> times{{"us µs", 1}, {"ms", 1e3L}, {"s", 1e6L}, {"k", 1e3L}};
  static const NameTable<long double> bytes{
      {"b", 1},           {"k kb", 1e3L},      {"m mb", 1e6L},      {"g gb", 1e9L},
      {"t tb", 1e12L},    {"ki kib", 0x1p10L}, {"mi mib", 0x1p20L}, {"gi gib", 0x1p30L},
      {"ti tib", 0x1p40L}};
  static const NameTable<long double> counts{
      {"k", 1e3L}, {"m", 1e6L}, {"g b", 1e9L}, {"t", 1e12L}, {"p", 1e15L}};
  if (suffix.empty()) return 1;
  const NameTable<long double>& sizes = unit == Unit::bytes ? bytes : counts;
  const long double* found = (unit == Unit::time ? times : sizes).find(suffix);
  return found != nullptr ? std::optional(*found) : std::nullopt;
}

/// Drops the commas of 4,000,000, and the figure's name in 3.6GFLOPs.
std::string plain_limit(std::string_view text, std::string_view figure) {
  std::string limit = replace_all(lower(trim(text)), "_", "");
  if (limit.ends_with(figure)) limit.resize(limit.size() - figure.size());
  const auto parts = split(limit, ',');
  const auto is_group = [](const std::string& part) {
    return part.size() == 3 && parse_integer(part);
  };
  return !parts.empty() && std::ranges::all_of(parts | std::views::drop(1), is_group)
             ? join(parts, "")
             : limit;
}

Result<GroupId> find_module(const Budget& budget, const Analysis& analysis) {
  const auto& groups = analysis.graph.groups;
  const GroupId id(std::ranges::find(groups, budget.module, &Group::path) - groups.begin());
  if (groups.holds(id)) return id;
  return error(
      Fault::usage,
      for_command_line("{} has no module '{}'. 'layerheat stats --by module' lists its modules.",
                       analysis.file_name(), printable(budget.module)));
}

Sum count_of(const std::string& figure, const Analysis& analysis, GroupId module) {
  static const NameTable<Sum Costs::*> members{{"params", &Costs::params},
                                               {"param_bytes", &Costs::param_bytes},
                                               {"macs", &Costs::macs},
                                               {"flops", &Costs::flops},
                                               {"activations", &Costs::activations},
                                               {"activation_bytes", &Costs::activation_bytes},
                                               {"held_bytes", &Costs::held_bytes}};
  const Counts& counts = analysis.counts;
  if (figure == "buffers") return counts.buffers;
  if (figure == "peak_activation_bytes") return counts.peak_activation_bytes;
  if (figure == "memory_bytes") return View(analysis).memory().total();
  if (const auto kind = magic_enum::enum_cast<Holding>(figure.substr(0, figure.rfind("_bytes")));
      kind && figure.ends_with("_bytes")) {
    const MemoryAt* peak = View(analysis).step_peak();
    const bool is_known =
        peak != nullptr && (!analysis.graph.unlinked || *kind > Holding::optimizer);
    return is_known ? peak->use.of(*kind) : Sum{0, false};
  }
  if (figure == "active_params") return analysis.decoder_totals().active_params;
  if (figure == "kv_cache_bytes") return analysis.decoder_totals().kv_cache_bytes;
  if (figure == "state_bytes") return analysis.decoder_totals().state_bytes;
  if (figure == "bytes_read_per_token") return analysis.decoder_totals().bytes_read_per_token;
  if (figure == "peak_memory_bytes")
    return Sum() += Count(analysis.first_timings()->recording.peak_memory_bytes.value_or(-1));
  Sum sum = (module == root_group ? counts.total : counts.groups[module]).**members.find(figure);
  sum.exact = sum.exact && (!analysis.graph.truncated || figure.starts_with("param"));
  return sum;
}

/// Returns each run's time: unprofiled for the whole model, and the nodes' sum for a module.
Samples runs_of(const Analysis& analysis, GroupId module) {
  const Timings& profile = *analysis.first_timings();
  if (module == root_group) return profile.recording.plain_runs;
  Samples sums(profile.recording.profiled_runs.size());
  for (const NodeId id : analysis.graph.nodes.ids()) {
    if (profile.nodes[id].latency && analysis.graph.within(analysis.graph.nodes[id].group, module))
      std::ranges::transform(sums, profile.timed(id)->time, sums.begin(), std::plus{});
  }
  return sums;
}

long double limit_of(const Budget& budget, long double base) {
  if (budget.form == Budget::Form::percent) return base * (100 + budget.amount) / 100;
  return budget.amount + (budget.form == Budget::Form::offset ? base : 0);
}

void judge_count(Judgement& result, const Sum& value, const Sum& base) {
  // 4.2G has no exact binary form, and rounding must not put the limit below 4,200,000,000.
  const long double limit =
      std::floor(limit_of(result.budget, static_cast<long double>(base.value)) * (1 + 1e-17L));
  result.value = value;
  result.limit = static_cast<std::int64_t>(std::clamp(limit, -9e18L, 9e18L));
  result.limit.lower_bound = !base.exact;
  if (result.budget.form != Budget::Form::absolute) result.baseline = base;
  const bool above = static_cast<long double>(value.value) > limit;
  if (above) result.outcome = Outcome::over;
  if (above ? base.exact : value.exact) return;
  result.outcome = Outcome::undecidable;
  result.reason = above ? "the baseline is a lower bound" : "the figure is a lower bound";
  if (!above && value.blank()) result.reason = "the figure is unknown";
}

void judge_time(Judgement& result, const Samples& runs, const Samples* base, bool paired,
                bool imported) {
  const Budget& budget = result.budget;
  const Estimate own = median_of(runs);
  Estimate excess = own;
  if (base != nullptr) {
    result.baseline = median_of(*base).value;
    excess = difference_of(
        *base, runs, paired,
        budget.form == Budget::Form::percent ? 1 + (static_cast<double>(budget.amount) / 100) : 1);
  }
  const auto limit = static_cast<double>(limit_of(budget, result.baseline.number().value_or(0)));
  result.value = own.value;
  result.limit = limit;
  excess.value -= budget.form == Budget::Form::percent ? 0 : static_cast<double>(budget.amount);
  result.outcome = excess.value > 0 ? Outcome::over : Outcome::within;
  // A trace is often of one step, and cannot be made longer.
  if (imported && !excess.margin) excess.margin = least_drift * own.value;
  // With too few runs for an interval, only a limit far from all of them can be decided.
  const auto [least, most] = std::ranges::minmax(runs);
  if (excess.margin ? std::abs(excess.value) > *excess.margin
                    : limit > 2 * most || limit < least / 2)
    return;
  result.outcome = Outcome::undecidable;
  result.reason = excess.margin ? std::format("noise of ±{} reaches the limit; measure more runs",
                                              time_text(*excess.margin))
                                : "too few runs; measure at least five";
}

/// On a busy machine, a slow model proves no excess, and a slow baseline proves no pass.
void allow_for_slowing(Judgement& result, const Analysis& model, const Analysis* baseline) {
  constexpr double most_slowing = 10;
  const bool is_over = result.outcome == Outcome::over;
  const Analysis* doubtful = is_over ? &model : baseline;
  if (doubtful == nullptr || result.outcome == Outcome::undecidable) return;
  const Timings& profile = *doubtful->first_timings();
  const double value = result.value.number().value_or(0);
  const double limit = result.limit.number().value_or(0);
  if (profile.busy() && (!is_over || value < most_slowing * limit)) {
    result.outcome = Outcome::undecidable;
    result.reason = "the machine was busy; measure on a quiet one";
  } else if (profile.recording.profiler_attached() && result.budget.module.empty() &&
             std::abs(value - limit) < profile.idle_us()) {
    result.outcome = Outcome::undecidable;
    result.reason = "CUPTI may have slowed the launches; profile in a new process";
  }
}

/// A prediction has no noise, so the limit is compared with its figure and not with its interval.
void judge_prediction(Judgement& result, const Analysis& model, double time,
                      std::optional<double> base) {
  const Timings& profile = *model.first_timings();
  const auto limit = static_cast<double>(limit_of(result.budget, base.value_or(0)));
  result.value = time;
  result.value.lower_bound = profile.recording.is_lower_bound();
  result.baseline = base;
  result.limit = limit;
  result.outcome = time > limit ? Outcome::over : Outcome::within;
  const Predicted& own = *profile.recording.predicted();
  const int gpus = own.serving ? own.serving->gpus : 1;
  result.reason = std::format("predicted for {} {}", gpus > 1 ? std::format("{} ×", gpus) : "the",
                              profile.environment().device_name);
  if (time > limit || (!result.value.lower_bound && !own.lacks_memory)) return;
  result.outcome = Outcome::undecidable;
  result.reason = own.lacks_memory ? "the model does not fit the GPU's memory"
                                   : "the prediction is a lower bound";
}

}  // namespace

Result<Budget> parse_budget(std::string_view text) {
  const auto wrong = [&](std::string_view why) {
    return error(
        Fault::usage, for_command_line("--max {}: {}.", printable(text), why),
        for_command_line("Write a limit as macs=4.2G, latency_us=+5% or layer1:params=1M."));
  };
  const auto equals = text.rfind('=');
  if (equals == std::string_view::npos) return wrong("it has no =");
  const std::string_view subject = text.substr(0, equals);
  const auto colon = subject.rfind(':');
  Budget budget{
      .text = printable(text),
      .module = std::string(trim(subject.substr(0, colon == std::string_view::npos ? 0 : colon))),
      .figure = lower(trim(subject.substr(colon + 1)))};
  if (budget.figure == "latency") budget.figure = "latency_us";
  if (!one_of(budget.figure, module_figures) &&
      !(budget.module.empty() && one_of(budget.figure, model_figures)))
    return wrong(std::format(
        "the figure must be one of {}{}", replace_all(std::string(module_figures), " ", ", "),
        budget.module.empty() ? ", " + replace_all(std::string(model_figures), " ", ", ") : ""));

  const std::string limit = plain_limit(text.substr(equals + 1), budget.figure);
  char* end = nullptr;
  budget.amount = std::strtold(limit.c_str(), &end);
  const std::string suffix(trim(end));
  const bool relative = limit.starts_with('+') || limit.starts_with('-');
  if (end == limit.c_str() || !std::isfinite(budget.amount))
    return wrong("the limit is not a number");
  if (suffix == "%") {
    budget.form = Budget::Form::percent;
    return relative ? Result<Budget>(budget) : wrong("a percentage needs a sign, as in +5%");
  }
  const auto factor = factor_of(suffix, unit_of(budget.figure));
  if (!factor) return wrong(std::format("'{}' is not a unit of that figure", printable(suffix)));
  budget.amount *= *factor;
  budget.form = relative ? Budget::Form::offset : Budget::Form::absolute;
  return budget;
}

Result<Judgement> judge(const Budget& budget, const Analysis& model, const Analysis* baseline,
                        bool paired) {
  if (budget.form == Budget::Form::absolute) baseline = nullptr;
  for (const Analysis* each : {&model, baseline}) {
    if (each != nullptr && !each->decoding && one_of(budget.figure, decoder_figures))
      return error(Fault::usage,
                   for_command_line("{} is not a decoder with a KV cache, so it has no {}.",
                                    each->file_name(), budget.figure),
                   for_command_line("Leave that budget out."));
  }
  LH_TRY(module, find_module(budget, model));
  LH_TRY(base_module, baseline != nullptr ? find_module(budget, *baseline) : root_group);
  Judgement result{.budget = budget, .unit = unit_of(budget.figure)};
  const auto untimed = [](const Analysis* analysis, GroupId id) {
    return analysis != nullptr && id != root_group && !analysis->first_timings()->groups[id];
  };
  if (budget.figure == "latency_us" &&
      (untimed(&model, module) || untimed(baseline, base_module))) {
    result.value = Cell::Unknown{};
    result.outcome = Outcome::undecidable;
    result.reason = "the module was fused into another, or removed; try --optimize none";
  } else if (budget.figure == "latency_us" && View(model).is_predicted()) {
    judge_prediction(
        result, model, runs_of(model, module)[0],
        baseline != nullptr ? std::optional(runs_of(*baseline, base_module)[0]) : std::nullopt);
  } else if (budget.figure == "latency_us") {
    const Samples base = baseline != nullptr ? runs_of(*baseline, base_module) : Samples();
    judge_time(result, runs_of(model, module), baseline != nullptr ? &base : nullptr, paired,
               model.first_timings()->recording.imported() != nullptr);
    if (!paired || baseline == nullptr) allow_for_slowing(result, model, baseline);
  } else {
    judge_count(result, count_of(budget.figure, model, module),
                baseline != nullptr ? count_of(budget.figure, *baseline, base_module) : Sum());
  }
  if (baseline != nullptr && !one_of(budget.figure, "params param_bytes buffers active_params") &&
      model.sizes_text() != baseline->sizes_text()) {
    // Another resolution may be the change under test, but another batch size is a mistake.
    result.reason = std::format("the baseline's inputs are {}, not {}", baseline->sizes_text(),
                                model.sizes_text());
    if (batch_of(model.graph.inputs) != batch_of(baseline->graph.inputs))
      result.outcome = Outcome::undecidable;
  }
  if (budget.timed() && baseline != nullptr &&
      !same_device(model.first_timings()->environment(),
                   baseline->first_timings()->environment())) {
    result.outcome = Outcome::undecidable;
    result.reason = std::format("the baseline is from another device, {}",
                                baseline->first_timings()->environment().device_text());
  }
  return result;
}

Outcome outcome_of(const std::vector<Judgement>& judgements) {
  for (const Outcome outcome : {Outcome::over, Outcome::undecidable}) {
    if (std::ranges::contains(judgements, outcome, &Judgement::outcome)) return outcome;
  }
  return Outcome::within;
}

}  // namespace layerheat::compare
