#include "core/insight/facts/first_screen.h"

#include <algorithm>

#include "core/insight/facts/fact_list.h"
#include "core/insight/findings/diagnosis.h"
#include "core/insight/findings/findings.h"
#include "core/insight/findings/run_parts.h"
#include "core/insight/fit/fit.h"

namespace layerheat {
namespace {

Message card_figure(const Cell& cell, Unit unit) {
  return cell.number() ? verbatim(readable(cell, unit)) : say("Unknown");
}

std::vector<Card> count_cards(View view) {
  const Costs& total = view->counts.total;
  const MemoryUse memory = view.memory();
  const auto if_known = [](const Sum& sum, Message words) {
    return sum.blank() ? Message() : std::move(words);
  };
  Message of_params = if_known(total.param_bytes, figure_words(total.param_bytes, Unit::bytes));
  if (view->decoding && view->decoding->idle_params.value() > 0)
    of_params = say("{} active per token",
                    figure_words(view->decoder_totals().active_params, Unit::params));
  Message of_memory =
      view->decoding ? say("weights, cache and activations") : say("weights and peak activations");
  if (view->counts.trains) of_memory = say("weights, gradients and activations");
  if (view.step_peak() != nullptr && (view->counts.trains || view->graph.unlinked))
    of_memory = say("the peak, {}", peak_place(view));
  Card flops{say("FLOPs"), card_figure(total.flops, Unit::count),
             if_known(total.macs, say("{} MACs", readable(total.macs, Unit::count)))};
  // A lower bound that leaves out every product would pass for the model's size.
  if (!total.flops.exact && leading_metric(view) != Metric::flops)
    flops = {say("FLOPs"), say("Unknown"), say("the main layers could not be counted")};
  return {{say("Params"), card_figure(total.params, Unit::params), of_params},
          flops,
          {say("Memory"), card_figure(memory.total(), Unit::bytes), of_memory}};
}

Message gpus_words(int gpus, const std::string& name) {
  return verbatim(gpus > 1 ? std::format("{} × {}", gpus, name) : name);
}

/// A server is judged by its rates. Each user's is the inverse of the time per token.
std::vector<Card> server_cards(View view, const Diagnosis& found) {
  const Timings& timings = *view.timings;
  const Decoding& pass = *view->decoding;
  const Message where = gpus_words(view.serving()->gpus, timings.environment().device_name);
  const Card bound{say("Bound by"), found.bound_words, found.share_words};
  if (!view.time_per_token_us())
    return {{say("Tokens/s"), say("No rate"), say("it does not fit {}", where)}};
  const auto rate = [&](std::optional<double> figure) {
    return card_figure(rate_cell(timings, figure), Unit::count);
  };
  const auto time = [&](std::optional<double> figure) {
    return card_figure(time_cell(timings, figure), Unit::time);
  };
  const Card rates{say("Tokens/s"), rate(view.decoding_tokens_per_second()),
                   pass.batch > 1 ? say("for {} users, and {} for each", grouped(pass.batch),
                                        rate(view.tokens_per_second_per_user()))
                                  : say("for one user")};
  const Card first{say("First token"), time(view.time_to_first_token_us()),
                   say("for one prompt of {}", grouped(pass.prompt_length()))};
  if (!pass.is_prompt())
    return {{say("Time per token"), time(view.time_per_token_us()), say("predicted on {}", where)},
            rates,
            first,
            bound};
  // The first card and the bound are those of the pass that the graph shows.
  const Card shown{pass.batch > 1 ? say("All prompts") : first.label, time(timings.latency.median),
                   say("predicted on {}", where)};
  return pass.batch > 1 ? std::vector{shown, bound, first, rates}
                        : std::vector{shown, bound, rates};
}

std::vector<Card> time_cards(const Breakdown& breakdown) {
  const View view = breakdown.view();
  const Timings& timings = *view.timings;
  const Diagnosis found = diagnose(breakdown);
  if (view.serving() != nullptr) return server_cards(view, found);
  const Environment& device = timings.environment();
  const Message where = device.on_gpu() && !device.device_name.empty()
                            ? verbatim(device.device_name)
                            : device.device_words();
  Cell saving = found.saving_us ? found.saving_us : found.least_saving_us;
  saving.lower_bound = !found.saving_us;
  Message saving_words = found.saving_words;
  // The roofline holds for this graph at this precision, and a finding may change either.
  const std::vector<Finding> findings = findings_of(view);
  const auto offer = [&](double saving_us, const Message& words) {
    if (saving_us <= 1.01 * saving.number().value_or(0)) return;
    saving = saving_us;
    saving.lower_bound = !found.saving_us;
    saving_words = words;
  };
  if (!findings.empty()) offer(findings[0].saving_us, say("by the first change below"));
  offer(joint_saving_us(findings), say("by two of the changes below"));
  std::vector<Card> all{
      {say("Time per run"), card_figure(latency_cell(timings), Unit::time),
       timings.recording.imported() ? say("imported from a run on {}", where)
                                    : say("{} on {}", timings.recording.source_words(), where)},
      {say("Bound by"), found.bound_words, found.share_words},
      {say("Possible saving"), card_figure(saving, Unit::time), saving_words}};
  if (const auto rate = view.decoding_tokens_per_second())
    all.insert(all.begin() + 1,
               {say("Tokens/s"), card_figure(rate_cell(timings, rate), Unit::count),
                say("at a context of {}", grouped(view->decoding->phase_length()))});
  return all;
}

Card fit_card(View view) {
  const Fit fit(view);
  const int gpus = view->gpus();
  const Message needed = figure_words(view.memory().total(), Unit::bytes);
  const std::string room = readable(view.gpu->bytes - fit.runtime_bytes, Unit::bytes);
  Card card{
      gpus_words(gpus, view.gpu->name), say("May not fit"),
      gpus > 1 ? say("needs {} of {} on each", needed, room) : say("needs {} of {}", needed, room)};
  if (view.memory().total().blank()) card.detail = say("the memory that it needs is unknown");
  if (fit.is_tight) card.figure = say("Barely fits");
  if (!fit.fits || fit.is_tight) return card;
  card.figure = *fit.fits ? say("Fits") : say("Does not fit");
  card.tone = *fit.fits ? Card::Tone::good : Card::Tone::bad;
  if (!*fit.fits && fit.gpus_needed && !view->decoding->served->gpus) {
    card.figure = view.memory().total().exact ? say("Needs {} GPUs", *fit.gpus_needed)
                                              : say("Needs {} GPUs or more", *fit.gpus_needed);
    card.detail = say("users that then fit: {}", readable(most_users_cell(view, fit), Unit::plain));
  }
  return card;
}

struct Doubt {
  Trust::Level level;
  Message mark;
  Message reason;
};

void add_time_doubts(View view, std::vector<Doubt>& doubts) {
  using enum Trust::Level;
  const Timings& timings = *view.timings;
  const Recording& recording = timings.recording;
  const Message basis = basis_words(timings);
  if (recording.predicted()) {
    doubts.emplace_back(medium, say("Predicted"), say("Nothing was run. The time is {}.", basis));
  } else if (recording.engine() != nullptr) {
    doubts.emplace_back(medium, say("Imported"), Gap(timings).words());
  } else if (recording.imported()) {
    doubts.emplace_back(medium, say("Imported"),
                        say("The times include the profiler's overhead ({}).", basis));
  } else {
    doubts.emplace_back(recording.plain_runs.size() < 5 ? medium : high, say("Measured"),
                        say("The time was taken without the profiler ({}).", basis));
  }
  if (timings.busy()) {
    doubts.emplace_back(low, say("busy machine"),
                        say("The machine was busy, so these times may be too long."));
  } else if (timings.noisy()) {
    doubts.emplace_back(medium, say("noisy"),
                        say("90% of the runs took between {} and {}.",
                            time_text(timings.latency.p5), time_text(timings.latency.p95)));
  }
  if (recording.is_lower_bound())
    doubts.emplace_back(low, say("lower bound"),
                        say("Some operators have no known cost, so the true time is longer."));
  if ((view->origin.type == Origin::Type::trace && view->graph.truncated) ||
      (recording.imported() != nullptr && recording.imported()->lacks_kernels))
    doubts.emplace_back(low, say("incomplete"),
                        say("The trace lacks some events, so some time is missing."));
  if (recording.imported() && recording.imported()->placed_by_order)
    doubts.emplace_back(medium, say("layers told by kernel order"),
                        say("The kernels were laid on the layers by their names and order. No "
                            "shapes confirm that."));
  if (recording.imported() != nullptr && recording.placed_share.value_or(1) < 0.9)
    doubts.emplace_back(low, say("partly matched"),
                        say("Only {} of the trace's time was matched to this model's layers.",
                            readable(*recording.placed_share, Unit::share)));
}

Message no_leader(const Breakdown& breakdown) {
  const Part* most = nullptr;
  for (const Part& part : breakdown.parts()) {
    for (const Part& piece : part.pieces.empty() ? std::span(&part, 1) : std::span(part.pieces)) {
      if (piece.pieces.empty() && (most == nullptr || piece.cost.number() > most->cost.number()))
        most = &piece;
    }
  }
  return say("No layer stands out: the costliest, {}, has {} of the {}.", breakdown.label_of(*most),
             readable(breakdown.share_of(*most), Unit::share), row_of(breakdown.metric()).noun);
}

Doubt count_doubt(View view) {
  using enum Trust::Level;
  const Costs& total = view->counts.total;
  // A trace never has weights, so it is no fault of this one that its params are unknown.
  if (!total.macs.exact || !total.flops.exact || (!total.params.exact && !view->graph.unlinked))
    return {low, say("Lower bounds"),
            say("Part of the model could not be counted, so the true figures are higher.")};
  if (!view->counts.exact())
    return {medium, say("Partly unknown"), say("The FLOPs are exact, but some sizes are unknown.")};
  return {high, say("Exact"), say("Every operator was counted from its shapes.")};
}

}  // namespace

std::vector<Card> cards(const Breakdown& breakdown) {
  const View view = breakdown.view();
  std::vector<Card> all = view.timed_now() ? time_cards(breakdown) : count_cards(view);
  if (view.gpu != nullptr) all.push_back(fit_card(view));
  return all;
}

Message headline(const Breakdown& breakdown, const Message& name) {
  const std::vector<Part>& parts = breakdown.parts();
  if (parts.empty()) return {};
  const Metric metric = breakdown.metric();
  const Message& what = row_of(metric).noun;
  if (parts[0].form == Part::Form::run) return no_leader(breakdown);
  const Cell total = breakdown.total().cell();
  const std::string whole = readable(breakdown.total().number(), unit_of(metric));
  const std::string share = readable(breakdown.share_of(parts[0]), Unit::share);
  const std::string own = readable(parts[0].cost.cell(), unit_of(metric));
  const Message figure = total.lower_bound
                             ? say("{}, or {} of the {} that is known", own, share, whole)
                             : say("{}, or {} of the {} in all layers", own, share, whole);
  const bool ties = parts.size() > 1 && parts[1].form != Part::Form::remainder &&
                    parts[1].cost.number() >= 0.99 * parts[0].cost.number();
  return ties ? say("{} ties for the most {}: {}.", name, what, figure)
              : say("{} takes the most {}: {}.", name, what, figure);
}

Message headline(const Breakdown& breakdown) {
  return breakdown.parts().empty() ? Message()
                                   : headline(breakdown, breakdown.label_of(breakdown.parts()[0]));
}

Trust::Trust(View view) {
  std::vector<Doubt> doubts;
  if (view.timed_now()) {
    add_time_doubts(view, doubts);
  } else {
    doubts.push_back(count_doubt(view));
  }
  if (assumes_single_pixel(view->graph)) {
    doubts.emplace_back(Level::low, say("for a 1×1 image"),
                        say("The image's size is not set. A real image costs far more."));
  } else if (std::ranges::any_of(view->graph.inputs, &ModelInput::assumed)) {
    doubts.emplace_back(Level::medium, say("for assumed input sizes"),
                        say("The model leaves some input sizes open, so they were assumed."));
  }
  std::vector<Message> marks;
  for (const Doubt& doubt : doubts) {
    marks.push_back(doubt.mark);
    if (doubt.level < level) continue;
    level = doubt.level;
    reason = doubt.reason;
  }
  mark = joined(std::move(marks), ", ");
}

}  // namespace layerheat
