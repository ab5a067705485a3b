#include "core/insight/facts/facts.h"

#include "core/insight/facts/fact_list.h"
#include "core/insight/findings/places.h"
#include "core/insight/findings/run_parts.h"
#include "core/insight/fit/fit.h"

namespace layerheat {
namespace {

/// Returns a text such as "25,557,032 (25.6 M)".
Message exact_words(const Sum& sum, Unit unit = Unit::count) {
  if (sum.blank()) return say("unknown");
  const Message exact =
      sum.exact ? verbatim(grouped(sum.value)) : say("at least {}", grouped(sum.value));
  return sum.value < 1000 ? exact : say("{} ({})", exact, readable(sum.value, unit));
}

Message with_size(const Sum& elements, const Sum& bytes, Unit unit = Unit::count) {
  return elements.blank()
             ? say("unknown")
             : say("{}, taking {}", exact_words(elements, unit), figure_words(bytes, Unit::bytes));
}

/// Appends `clause`, which is about `bytes`, unless `bytes` is unknown.
Message and_bytes(Message words, const Sum& bytes, Message clause) {
  return joined({std::move(words), bytes.blank() ? Message() : std::move(clause)}, "; ");
}

void add_counts(FactList& list, View view) {
  const Counts& counts = view->counts;
  const Costs& total = counts.total;
  list.add(say("Params"), with_size(total.params, total.param_bytes, Unit::params));
  if (view->decoding)
    list.add(say("Active params"), exact_words(view->decoder_totals().active_params, Unit::params));
  list.add(say("Buffers"),
           counts.buffers.value > 0
               ? say("{} elements that are stored, but are not params", exact_words(counts.buffers))
               : exact_words(counts.buffers));
  list.add(say("MACs"), exact_words(total.macs));
  list.add(say("FLOPs"), exact_words(total.flops));
  list.add(say("Activations"), and_bytes(with_size(total.activations, total.activation_bytes),
                                         counts.peak_activation_bytes,
                                         say("peak activation memory {}",
                                             readable(counts.peak_activation_bytes, Unit::bytes))));
  if (counts.trains)
    list.add(
        say("Backward"),
        and_bytes(say("{} of those MACs", exact_words(total.backward_macs)), total.saved_bytes,
                  say("{} saved for the backward pass", readable(total.saved_bytes, Unit::bytes))));
  if (view->generates())
    list.add(say("Memory read"),
             say("{} per token",
                 figure_words(view->decoder_totals().bytes_read_per_token, Unit::bytes)));
  if (view->decoding && view->decoder_totals().state_bytes.value > 0)
    list.add(say("State"), say("{}, at any length",
                               figure_words(view->decoder_totals().state_bytes, Unit::bytes)));
  if (view.gpu != nullptr || !view.memory().weights.blank())
    list.add(say("Memory"), memory_words(view));
  if (view.gpu != nullptr) list.add(say("Fit"), Fit(view).words);
  if (view->values) list.add(say("Nonzero MACs"), exact_words(view->values->total_nonzero_macs));
  if (const auto& convention = view->convention)
    list.add(say("As {}", name_of(convention->convention)),
             say("\"FLOPs\" {}, params {}", exact_words(convention->flops),
                 exact_words(convention->params, Unit::params)));
}

Message settings_words(const Timings& timings) {
  const Precision precision = timings.recording.precision();
  const Message chosen = verbatim(name_of(precision));
  const Measured* run = timings.recording.measured();
  // A prediction may be for a trace, a module, or a decoder with other weights than its file's.
  if (run == nullptr)
    return precision == Precision::as_saved ? say("no change of precision") : chosen;
  std::vector parts{chosen};
  if (precision == Precision::as_saved)
    parts[0] = run->in_python ? say("the module's precision") : say("the file's precision");
  if (timings.used_tf32())
    parts.push_back(timings.environment().tf32 == Tf32::all
                        ? say("TF32 in products, convolutions and recurrent layers")
                        : say("TF32 in convolutions and recurrent layers"));
  if (run->optimized) parts.push_back(say("optimizations: {}", name_of(run->settings.optimize)));
  if (run->settings.cudnn_benchmark) parts.push_back(say("cuDNN benchmark"));
  if (run->settings.deterministic) parts.push_back(say("deterministic"));
  parts.push_back(run->settings.warmup == 1
                      ? say("1 warm-up run")
                      : say("{} warm-up runs", grouped(run->settings.warmup)));
  return joined(std::move(parts), ", ");
}

void add_rates(FactList& list, View view) {
  const Timings& timings = *view.timings;
  const auto rate_text = [&](double rate) {
    return readable(rate_cell(timings, rate), Unit::count);
  };
  if (const auto samples = view.samples_per_second(); samples && !view->decoding)
    list.add(say("Throughput"),
             joined({say("{} samples/s", rate_text(*samples)),
                     view->frames_per_sample > 1
                         ? say("{} frames/s", rate_text(*view.frames_per_second()))
                         : Message()},
                    ", "));
  const auto tokens = view.tokens_per_second();
  if (!tokens) return;
  const bool is_prompt = view->decoding->is_prompt();
  const std::string length = grouped(view->decoding->phase_length());
  if (const auto time = view.time_to_first_token_us())
    list.add(say("First token"),
             say("after {}, for a prompt of {}", readable(time_cell(timings, *time), Unit::time),
                 grouped(view->decoding->prompt_length())));
  if (const auto rate = view.decoding_tokens_per_second()) {
    const bool host_limits =
        view.is_predicted() && !is_prompt && timings.nodes_us < 0.99 * timings.latency.median;
    list.add(say("Decoding"),
             joined({say("{} tokens/s, at a context of {}", rate_text(*rate), length),
                     host_limits ? say("the GPU alone allows {}",
                                       rate_text(*rate * timings.latency.median / timings.nodes_us))
                                 : Message()},
                    "; "));
  }
  if (is_prompt) list.add(say("Throughput"), say("{} tokens/s of the prompt", rate_text(*tokens)));
}

Message limits_words(const Recording& recording) {
  const Limits& limits = *recording.limits;
  std::vector<Message> parts;
  parts.reserve(limits.peaks.size());
  for (const auto& [arithmetic, peak] : limits.peaks)
    parts.push_back(say("{} in {}", readable(peak, Unit::flops_rate), name_of(arithmetic)));
  parts.push_back(verbatim(readable(limits.bytes_per_second, Unit::bytes_rate)));
  parts.push_back(recording.has_published_limits()
                      ? say("from the GPU's data sheet")
                      : say("{} per launch", time_text(limits.launch_us)));
  if (limits.kernel_us) parts.push_back(say("{} per kernel", time_text(*limits.kernel_us)));
  return joined(std::move(parts), ", ");
}

void add_timings(FactList& list, View view) {
  const Timings& timings = *view.timings;
  const Recording& recording = timings.recording;
  const Environment& environment = timings.environment();
  list.add_line(say("Latency"),
                {{figure_words(latency_cell(timings), Unit::time)},
                 aside(joined({source_or_stale(view), basis_words(timings)}, ", "))});
  list.add_line(
      say("Device"),
      {{joined({environment.device_words(), verbatim(environment.runtime),
                environment.driver.empty() ? Message() : say("driver {}", environment.driver)},
               ", ")},
       detail(recording.imported() ? verbatim(recording.imported()->file) : environment.why_cpu)});
  if (view.stale != nullptr) return;
  list.add_each(say("Passes"), pass_times(view), [](const auto& pass) {
    return joined({term_words(name_of(pass.first)), verbatim(time_text(pass.second))});
  });
  add_rates(list, view);
  for (const bool recompiled : {false, true}) {
    list.add_each(recompiled ? say("Recompiled") : say("Graph breaks"),
                  recording.compiler_events() | std::views::filter([=](const CompilerEvent& event) {
                    return event.recompiled == recompiled;
                  }) | std::ranges::to<std::vector>(),
                  [](const CompilerEvent& event) {
                    return Line{{.words = verbatim(event.source), .node = event.node},
                                aside(verbatim(event.reason))};
                  });
  }
  if (const auto bytes = recording.peak_memory_bytes; !view.is_predicted())
    list.add(say("Peak memory"),
             bytes ? say("{} with weights and inputs", bytes_text(static_cast<double>(*bytes)))
                   : say("unknown"));
  list.topic = Fact::Topic::method;
  if (!recording.imported()) list.add(say("Settings"), settings_words(timings));
  list.add(say("Time split"), Gap(timings).words());
  for (const TimePart& part : time_parts(timings)) {
    if (part.latency_us == 0) continue;
    const std::string time = time_text(std::abs(part.latency_us));
    list.all.back().lines.push_back(
        {detail(part.kind == TimeKind::overlap
                    ? say("{} of this is counted twice, as it ran in parallel", time)
                    : joined({part.kind == TimeKind::layout ? say("layout conversions")
                                                            : term_words(name_of(part.kind)),
                              verbatim(time)}))});
  }
  std::vector<IdlePart> idle = idle_parts(view);
  idle.resize(std::min<std::size_t>(idle.size(), 3));
  std::erase_if(
      idle, [&](const IdlePart& part) { return part.latency_us < timings.latency.median / 100; });
  list.add_each(environment.on_gpu() ? say("Idle time") : say("Between nodes"), idle,
                [](const IdlePart& part) {
                  return Line{{joined({cause_words(part.cause), part.where}, ": ")},
                              aside(verbatim(time_text(part.latency_us)))};
                });
  list.add_each(say("Slowest nodes"), costliest(view, Metric::latency, view->graph.all_nodes(), 3),
                [&](NodeId id) {
                  return Line{{.words = verbatim(view->graph.nodes[id].name), .node = id},
                              aside(verbatim(time_text(timings.nodes[id].latency->median)))};
                });
  if (recording.limits) list.add(say("Peak speed"), limits_words(recording));
}

}  // namespace

Message basis_words(const Timings& timings) {
  const Recording& recording = timings.recording;
  const std::string low = time_text(timings.latency.p5);
  const std::string high = time_text(timings.latency.p95);
  const std::int64_t runs = std::ssize(recording.plain_runs);
  if (recording.is_lower_bound()) return say("90% likely to be over {}", low);
  if (recording.predicted()) return say("90% likely between {} and {}", low, high);
  if (recording.measured())
    return runs == 1 ? say("1 run")
                     : say("median of {} runs; p5 {}, p95 {}", grouped(runs), low, high);
  if (runs > 1) return say("median of {} steps; p5 {}, p95 {}", grouped(runs), low, high);
  if (const EngineTimes* engine = recording.engine())
    return engine->engine_us ? say("the engine's own GPU time") : say("the sum of the layers");
  return say("step {}", recording.imported()->step.value_or(1));
}

std::vector<std::string> Fact::plain_lines() const {
  std::vector<std::string> texts;
  for (const Line& line : lines) {
    std::string text;
    for (const Phrase& phrase : line) {
      if (phrase.style >= Phrase::Style::detail) continue;
      if (!text.empty()) text += ' ';
      text += phrase.style == Phrase::Style::aside ? '(' + phrase.words.text() + ')'
                                                   : phrase.words.text();
    }
    if (!text.empty()) texts.push_back(std::move(text));
  }
  return texts;
}

std::vector<Fact> facts(View view) {
  const Origin& origin = view->origin;
  FactList list;
  list.add_line(say("Model"),
                {{verbatim(view->file_name())},
                 aside(joined({verbatim(origin.saved_from ? model_name(*origin.saved_from) : ""),
                               verbatim(origin.format), counted_nodes(view->counts.total.nodes)},
                              ", "))});
  if (origin.saved_from)
    list.add_line(say("Saved from"), {detail(verbatim(origin.saved_from->string()))});
  list.add(say("Inputs"), view->inputs_words());
  if (view->decoding) list.add(say("Phase"), phase_words(view));
  add_counts(list, view);
  list.topic = Fact::Topic::timing;
  if (view.timed()) add_timings(list, view);
  return std::move(list.all);
}

}  // namespace layerheat
