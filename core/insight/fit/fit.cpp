#include "core/insight/fit/fit.h"

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/insight/metrics/cell.h"
#include "core/model/costs/step_changes.h"

namespace layerheat {
namespace {

constexpr std::int64_t tight_bytes = 1 << 30;

Message byte_words(const Sum& bytes) {
  return bytes.blank() ? say("unknown") : verbatim(readable(bytes, Unit::bytes));
}

Message longest_words(const Decoding& decoding, std::int64_t longest, bool exact) {
  if (longest == 0)
    return say("Not even one token fits.")
        .with(by_place(for_command_line("Try quantized weights, as with {}.",
                                        option_with("--weights", "int4")),
                       say("Try a lower precision under Weights.")));
  if (longest == longest_context && exact) return say("Any length fits.");
  const Message tokens =
      exact ? say("{} tokens", grouped(longest)) : say("at most {} tokens", grouped(longest));
  Message sentence = decoding.is_prompt() ? say("The longest prompt that fits has {}.", tokens)
                                          : say("The longest context that fits has {}.", tokens);
  if (decoding.most_positions == 0 || longest <= decoding.most_positions) return sentence;
  return joined(
      {sentence, say("The model's maximum context is {}.", grouped(decoding.most_positions))});
}

/// PyTorch's AdamW keeps two moments for each gradient, and makes one temporary as large.
/// Returns 0 for a step that has an optimizer of its own.
std::int64_t optimizer_bytes(const Graph& graph) {
  if (graph.memory && std::ranges::contains(graph.nodes, Pass::optimizer, &Node::pass)) return 0;
  const Sum gradients =
      gradient_bytes(graph, [&](TensorId id) { return graph.tensors[id].type.bytes(); });
  return std::min(gradients.value, std::numeric_limits<std::int64_t>::max() / 3) * 3;
}

Message what_is_not_counted(View view) {
  const MemoryUse use = view.memory();
  if (view->graph.residents.sharded) return say("One GPU's share of the weights is not known.");
  if (!view->graph.residents.other_bytes.exact)
    return say("The weights of its encoders are not counted.");
  if (view->counts.step_peak && view.step_peak() == nullptr)
    return say("The step's memory is known only at its own precision.");
  if (view->graph.unlinked && view.step_peak() != nullptr)
    return view->graph.truncated
               ? say("The trace lacks some events.")
               : say("A trace of the CPU lacks what was allocated before it began.");
  if (!use.weights.exact) return say("Not all of its weights are counted.");
  return use.gradients.exact ? say("Not all of its activations are counted.")
                             : say("Its gradients are not counted.");
}

}  // namespace

Fit::Fit(View view) {
  const int gpus = view->gpus();
  const Message name =
      gpus > 1 ? say("{}, on each of {}", view.gpu->name, gpus) : verbatim(view.gpu->name);
  if (view->decoding) runtime_bytes = layerheat::runtime_bytes(*view->decoding, view.gpu->bytes);
  const std::int64_t bytes = view.gpu->bytes - runtime_bytes;
  const Sum needed = view.memory().total();
  const std::string room = bytes_text(static_cast<double>(view.gpu->bytes));
  const std::int64_t optimizer = optimizer_bytes(view->graph);
  if (needed.value > bytes) {
    fits = false;
    words = needed.value > view.gpu->bytes
                ? say("It does not fit the {} of the {}.", room, name)
                : say("It does not fit the {} of the {}, since a server needs {} for itself.", room,
                      name, bytes_text(static_cast<double>(runtime_bytes)));
  } else if (!needed.exact) {
    words = joined({say("Whether it fits the {} of the {} is unknown.", room, name),
                    what_is_not_counted(view)});
  } else if (optimizer > bytes - needed.value) {
    words =
        say("The forward and backward passes fit the {} of the {}. An optimizer may not fit: AdamW "
            "adds up to {}.",
            room, name, bytes_text(static_cast<double>(optimizer)));
  } else {
    fits = true;
    words = optimizer > 0 ? say("It fits the {} of the {}, even with the {} that AdamW adds.", room,
                                name, bytes_text(static_cast<double>(optimizer)))
                          : say("It fits the {} of the {}.", room, name);
    const std::int64_t left = bytes - needed.value - optimizer;
    is_tight = view->counts.trains && left < std::max(tight_bytes, bytes / 25);
    if (is_tight)
      words =
          joined({words, say("That leaves {} for CUDA's own context and for gaps between blocks, "
                             "which can be too little.",
                             bytes_text(static_cast<double>(left)))});
    else if (left < tight_bytes && runtime_bytes == 0)
      words = joined({words, say("That leaves {} for CUDA's own context, which can be too little.",
                                 bytes_text(static_cast<double>(left)))});
  }
  if (view->counts.trains) {
    add_training(view);
    return;
  }
  // The growth of memory with the context is known only for the model's own types.
  const bool converted = view.is_predicted() &&
                         view.timings->recording.precision() != Precision::as_saved &&
                         needed.value != view->counted_memory().total().value;
  if (!view->decoding || converted) return;
  if (view->decoding->served) add_serving(view);
  Load load = load_of(*view->decoding);
  longest = load.length = most_within(*view->decoding, view->counts, load, &Load::length,
                                      longest_context, view.gpu->bytes);
  longest_is_exact = longest == 0 || memory_at(*view->decoding, view->counts, load).total().exact;
  // More GPUs are then the answer, and not a shorter context.
  if (longest == 0 && (gpus_needed || most_users > 0)) return;
  const Message of_length = longest_words(*view->decoding, *longest, longest_is_exact);
  words = joined({words, most_users && gpus_needed != 1 && !view->decoding->served->gpus
                             ? say("On one GPU: {}", of_length)
                             : of_length});
}

void Fit::add_training(View view) {
  const Graph& graph = view->graph;
  const Count batch = view->batch();
  if (view.step_peak() == nullptr || !graph.memory->exact || graph.unlinked ||
      !leads_with_batch(graph, batch.value()) ||
      !std::ranges::contains(graph.nodes, Pass::optimizer, &Node::pass))
    return;
  const double factor =
      StepChanges(graph).largest_factor(memory_of_one_gpu(graph), view.gpu->bytes);
  largest_batch =
      static_cast<std::int64_t>(std::min(factor * static_cast<double>(batch.value()), 1e15));
  words = joined({words, *largest_batch > 0 ? say("The largest batch that fits is about {}.",
                                                  grouped(*largest_batch))
                                            : say("Not even a batch of 1 fits.")});
}

void Fit::add_serving(View view) {
  const Decoding& decoding = *view->decoding;
  const Capacity capacity(decoding, view->counts, view.gpu->bytes);
  gpus_needed = capacity.gpus_needed;
  most_users = capacity.most_users;
  const bool exact = view.memory().total().exact;
  const auto about = [&](std::int64_t figure, bool is_upper) {
    if (exact) return verbatim(grouped(figure));
    return is_upper ? say("at most {}", grouped(figure)) : say("at least {}", grouped(figure));
  };
  if (!gpus_needed) {
    words = joined({words, say("Its layers split over at most {} GPUs, and those are too few.",
                               decoding.served->gpu_counts.back())});
  } else if (*gpus_needed > decoding.gpus()) {
    words = joined({words, say("It needs {} of these GPUs.", about(*gpus_needed, false))});
  }
  if (most_users > 0)
    words = joined({words, say("Users that fit on {} at this length: {}.", capacity.gpus,
                               about(*most_users, true))});
}

Cell most_users_cell(View view, const Fit& fit) {
  Cell users = fit.most_users;
  users.upper_bound = fit.most_users > 0 && !view.memory().total().exact;
  return users;
}

Message memory_words(View view) {
  const MemoryUse use = view.memory();
  const Message total =
      view->gpus() > 1 ? say("{} on each GPU", byte_words(use.total())) : byte_words(use.total());
  if (view.step_peak() != nullptr && (view->counts.trains || view->graph.unlinked)) {
    std::vector<Message> parts;
    for (const Holding kind : all_holdings) {
      if (use.of(kind).value > 0)
        parts.push_back(joined({holding_words(kind), byte_words(use.of(kind))}));
    }
    return say("{} at the peak, {}: {}",
               view->graph.memory->measured ? say("{} (measured)", total) : total, peak_place(view),
               joined(std::move(parts), ", "));
  }
  Sum activations = use.activations;
  activations += use.cache;
  if (view->counts.trains)
    return say("{} at the peak: weights {}, gradients {}, activations {}", byte_words(use.total()),
               byte_words(use.weights), byte_words(use.gradients), byte_words(activations));
  if (!view->decoding && use.cache.value == 0)
    return say("{}: weights {}, activations with inputs and constants {}", byte_words(use.total()),
               byte_words(use.weights), byte_words(use.activations));
  return say("{}: weights {}, cache {}, activations {}", total, byte_words(use.weights),
             byte_words(use.cache), byte_words(use.activations));
}

Message holding_words(Holding kind) {
  static const std::array<Message, all_holdings.size()> words{
      say("held before the step"), say("weights"),    say("optimizer state"), say("gradients"),
      say("activations"),          say("temporaries")};
  return words.at(std::to_underlying(kind));
}

Message peak_place(View view) {
  const Node& node = view->graph.nodes[view.step_peak()->node];
  if (node.pass == Pass::optimizer) return say("in the optimizer");
  const std::string& name =
      node.group == root_group ? node.name : view->graph.groups[node.group].path;
  if (!view->counts.trains) return say("at {}", name);
  return node.pass == Pass::forward ? say("in the forward pass of {}", name)
                                    : say("in the backward pass of {}", name);
}

Message peak_words(View view) {
  const Message bytes = byte_words(view.step_peak()->use.total());
  const Message figure = view->gpus() > 1 ? say("{} on each GPU", bytes) : bytes;
  return view->graph.memory->measured
             ? say("The measured peak is {}, {}.", figure, peak_place(view))
             : say("The peak is {}, {}.", figure, peak_place(view));
}

Message phase_words(const Analysis& analysis) {
  const Decoding& decoding = *analysis.decoding;
  const std::string length = grouped(decoding.phase_length());
  if (analysis.counts.trains) {
    const Graph& graph = analysis.graph;
    const Message step =
        say("a training step on {} tokens, at a batch of {}", length, grouped(decoding.batch));
    const auto update = std::ranges::find(graph.nodes, Pass::optimizer, &Node::pass);
    return update != graph.nodes.end() ? say("{}, with {}", step, graph.groups[update->group].type)
                                       : step;
  }
  Message pass = say("a prompt of length {}", length);
  if (!decoding.is_prompt())
    pass = decoding.tokens == 1
               ? say("one step of decoding, at a context of {}", length)
               : say("{} new tokens, at a context of {}", grouped(decoding.tokens), length);
  if (const auto& requests = decoding.requests)
    return say("decoding, at a batch of {}, with prompts of {} tokens and answers of {}",
               grouped(decoding.batch), grouped(requests->prompt), grouped(requests->generate));
  return decoding.batch == 1 ? pass
                             : say("{}, for each of {} sequences", pass, grouped(decoding.batch));
}

}  // namespace layerheat
