#include "core/insight/facts/summary.h"

#include <format>

#include "core/base/enum_names.h"
#include "core/base/text.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/findings/timing_tables.h"
#include "core/insight/fit/fit.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {
namespace {

std::string figure(const Sum& sum) {
  if (sum.blank()) return "unknown";
  const std::string exact = std::format("{}{}", sum.exact ? "" : "at least ", grouped(sum.value));
  return sum.value < 1000 ? exact
                          : std::format("{} ({})", exact, si_text(static_cast<double>(sum.value)));
}

std::string size(const Sum& sum) { return sum.blank() ? "unknown" : readable(sum, Unit::bytes); }

std::string precision_text(const Analysis& analysis) {
  const Recording& recording = analysis.profile()->recording;
  if (recording.settings.precision != Precision::as_saved)
    return std::string(name_of(recording.settings.precision));
  // A prediction may be of a trace, a module, or a decoder with other weights than its file's.
  if (recording.predicted()) return "each tensor in the type that it is counted in";
  return std::format("the {}'s precision", recording.from_trace() ? "module" : "file");
}

std::string settings_text(const Analysis& analysis) {
  const RunSettings& settings = analysis.profile()->recording.settings;
  std::vector<std::string> parts{precision_text(analysis)};
  if (analysis.profile()->used_tf32() && !analysis.is_predicted())
    parts.emplace_back(analysis.profile()->environment().tf32 == Tf32::all
                           ? "TF32 in products, convolutions and recurrent layers"
                           : "TF32 in convolutions and recurrent layers");
  if (analysis.profile()->environment().optimizes())
    parts.push_back(std::format("optimizations: {}", name_of(settings.optimize)));
  if (settings.cudnn_benchmark) parts.emplace_back("cuDNN benchmark");
  if (settings.deterministic) parts.emplace_back("deterministic");
  if (!analysis.is_predicted()) parts.push_back(counted(settings.warmup, "warm-up run"));
  return join(parts, ", ");
}

void add_timing(Lines& lines, const Analysis& analysis) {
  const Timings& profile = *analysis.profile();
  const Environment& environment = profile.environment();
  const Spread& latency = profile.latency;
  lines.emplace_back(
      "Device", std::format("{}, {}{}", environment.device_text(), environment.runtime,
                            environment.driver.empty() ? "" : ", driver " + environment.driver));
  const bool imported = profile.recording.imported();
  if (!imported) lines.emplace_back("Settings", settings_text(analysis));
  const std::string runs =
      std::format("median of {}; p5 {}, p95 {}",
                  counted(std::ssize(profile.recording.plain_runs), imported ? "step" : "run"),
                  time_text(latency.p5), time_text(latency.p95));
  std::string basis = imported && profile.recording.plain_runs.size() == 1
                          ? one_sample_words(profile.recording.origin).text()
                          : runs;
  if (analysis.is_predicted())
    basis = profile.recording.forecast.partial
                ? "nine times in ten over " + time_text(latency.p5)
                : std::format("nine times in ten {} to {}", time_text(latency.p5),
                              time_text(latency.p95));
  const auto rate_text = [&](double rate) {
    return readable(rate_cell(profile, rate), Unit::count);
  };
  lines.emplace_back("Latency",
                     std::format("{} ({}, {})", readable(latency_cell(profile), Unit::time),
                                 name_of(profile.recording.source), basis));
  std::vector<std::string> passes;
  for (const Overhead& pass : pass_times(analysis))
    passes.push_back(pass.kind + ' ' + time_text(pass.latency_us));
  if (!passes.empty()) lines.emplace_back("Passes", join(passes, ", "));
  lines.emplace_back("Parts", Gap(profile).words().text());
  if (const auto time = analysis.time_to_first_token_us())
    lines.emplace_back("First token", std::format("after {}, for a prompt of {}",
                                                  readable(time_cell(profile, *time), Unit::time),
                                                  grouped(analysis.decoding->phase_length())));
  if (const auto tokens = analysis.decoding_tokens_per_second())
    lines.emplace_back("Decoding",
                       std::format("{} tokens/s, at a context of {}", rate_text(*tokens),
                                   grouped(analysis.decoding->phase_length())));
  if (const auto tokens = analysis.tokens_per_second(); tokens && analysis.is_predicted() &&
                                                        !analysis.decoding->is_prompt() &&
                                                        profile.nodes_us < 0.99 * latency.median)
    lines.back().second += std::format("; the GPU alone allows {}",
                                       rate_text(*tokens * latency.median / profile.nodes_us));
  if (const auto tokens = analysis.tokens_per_second(); tokens && analysis.decoding->is_prompt()) {
    lines.emplace_back("Throughput", rate_text(*tokens) + " tokens/s of the prompt");
  } else if (const auto rate = analysis.samples_per_second(); rate && !analysis.decoding) {
    lines.emplace_back(
        "Throughput",
        std::format("{} samples/s{}", rate_text(*rate),
                    analysis.frames_per_sample > 1
                        ? std::format(", {} frames/s", rate_text(*analysis.frames_per_second()))
                        : ""));
  }
  std::vector<std::string> slowest;
  for (const NodeId id : costliest(analysis, Metric::latency, analysis.graph.all_nodes(), 3))
    slowest.push_back(std::format("{} ({})", analysis.graph.nodes[id].name,
                                  time_text(profile.nodes[id].latency->median)));
  if (!slowest.empty()) lines.emplace_back("Slowest", join(slowest, ", "));
  const auto memory = profile.recording.peak_memory_bytes;
  if (!analysis.is_predicted())
    lines.emplace_back(
        "Peak memory",
        memory ? bytes_text(static_cast<double>(*memory)) + " with weights and inputs" : "unknown");
  if (const auto& limits = profile.recording.limits) {
    std::vector<std::string> parts;
    for (const auto& [arithmetic, peak] : limits->peaks)
      parts.push_back(
          std::format("{} in {}", readable(peak, Unit::flops_rate), name_of(arithmetic)));
    parts.push_back(readable(limits->bytes_per_second, Unit::bytes_rate));
    parts.push_back(profile.recording.has_published_limits()
                        ? "from the GPU's data sheet"
                        : time_text(limits->launch_us) + " a launch");
    if (limits->kernel_us) parts.push_back(time_text(*limits->kernel_us) + " a kernel");
    lines.emplace_back("Limits", join(parts, ", "));
  }
}

}  // namespace

Lines summary(const Analysis& analysis, const Blocks& blocks) {
  const Counts& counts = analysis.counts;
  Lines lines{
      {"Model", std::format("{} ({}{}, {})", analysis.file_name(),
                            analysis.saved_from ? model_name(*analysis.saved_from) + ", " : "",
                            analysis.format, counted(counts.total.nodes, "node"))},
      {"Inputs", analysis.inputs_text()},
      {"Params", counts.total.params.blank() ? "unknown"
                                             : std::format("{} in {}", figure(counts.total.params),
                                                           size(counts.total.param_bytes))},
      {"Buffers", figure(counts.buffers)},
      {"MACs", figure(counts.total.macs)},
      {"FLOPs", figure(counts.total.flops)},
      {"Activations", counts.total.activations.blank()
                          ? "unknown"
                          : std::format("{} in {}", figure(counts.total.activations),
                                        size(counts.total.activation_bytes))},
  };
  if (!counts.peak_activation_bytes.blank())
    lines.back().second += std::format("; {} live at the peak", size(counts.peak_activation_bytes));
  if (counts.trains) {
    lines.emplace_back("Backward", figure(counts.total.backward_macs) + " of those MACs");
    if (!counts.total.saved_bytes.blank())
      lines.back().second += std::format("; {} saved for it", size(counts.total.saved_bytes));
  }
  if (analysis.decoding) {
    const DecoderTotals totals = analysis.decoder_totals();
    lines.insert(lines.begin() + 2, {"Pass", phase_words(*analysis.decoding).text()});
    lines.insert(lines.begin() + 4, {"Active params", figure(totals.active_params)});
    lines.emplace_back("Read", size(totals.bytes_read_per_token) + " per token");
  }
  if (analysis.decoding || analysis.gpu)
    lines.emplace_back("Memory", memory_words(analysis).text());
  if (analysis.gpu) lines.emplace_back("Fit", Fit(analysis).words.text());
  if (analysis.values)
    lines.emplace_back("Nonzero MACs", figure(analysis.values->total_nonzero_macs));
  if (const auto& convention = analysis.convention) {
    lines.emplace_back(std::format("As {}", name_of(convention->convention)),
                       std::format("\"FLOPs\" {}, params {}", figure(convention->flops),
                                   figure(convention->params)));
  }
  if (analysis.profile()) add_timing(lines, analysis);
  const Breakdown parts(analysis, blocks, analysis.profile() ? Metric::latency : Metric::flops);
  if (const std::string text = parts.text(4); !text.empty())
    lines.emplace_back("Costliest", std::format("{} of the {}{}", text,
                                                parts.total().cell().lower_bound ? "known " : "",
                                                analysis.profile() ? "nodes' time" : "FLOPs"));
  return lines;
}

}  // namespace layerheat
