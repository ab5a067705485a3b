#include "core/insight/fit/fit.h"

#include "core/base/advice.h"
#include "core/base/text.h"
#include "core/insight/metrics/cell.h"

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
std::int64_t optimizer_bytes(const Graph& graph) {
  const Sum gradients =
      gradient_bytes(graph, [&](TensorId id) { return graph.tensors[id].type.bytes(); });
  return std::min(gradients.value, std::numeric_limits<std::int64_t>::max() / 3) * 3;
}

Message what_is_not_counted(View view) {
  const MemoryUse use = view.memory();
  if (view->graph.residents.sharded) return say("One GPU's share of the weights is not known.");
  if (!view->graph.residents.other_bytes.exact)
    return say("The weights of its encoders are not counted.");
  if (!use.weights.exact) return say("Not all of its weights are counted.");
  return use.gradients.exact ? say("Not all of its activations are counted.")
                             : say("Its gradients are not counted.");
}

}  // namespace

Fit::Fit(View view) {
  const auto& [name, bytes] = *view.gpu;
  const Sum needed = view.memory().total();
  const std::string room = bytes_text(static_cast<double>(bytes));
  const std::int64_t optimizer = optimizer_bytes(view->graph);
  if (needed.value > bytes) {
    fits = false;
    words = say("It does not fit the {} of the {}.", room, name);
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
    if (const std::int64_t left = bytes - needed.value - optimizer; left < tight_bytes)
      words = joined({words, say("That leaves {} for CUDA's own context, which can be too little.",
                                 bytes_text(static_cast<double>(left)))});
  }
  // The growth of memory with the context is known only for the model's own types.
  const bool converted = view.is_predicted() &&
                         view.timings->recording.precision() != Precision::as_saved &&
                         needed.value != view->counted_memory().total().value;
  if (!view->decoding || converted) return;
  longest = longest_within(*view->decoding, view->counts, bytes);
  longest_is_exact =
      longest == 0 || memory_at(*view->decoding, view->counts, *longest).total().exact;
  words = joined({words, longest_words(*view->decoding, *longest, longest_is_exact)});
}

Message memory_words(View view) {
  const MemoryUse use = view.memory();
  Sum activations = use.activations;
  activations += use.cache;
  if (view->counts.trains)
    return say("{} at the peak: weights {}, gradients {}, activations {}", byte_words(use.total()),
               byte_words(use.weights), byte_words(use.gradients), byte_words(activations));
  if (!view->decoding && use.cache.value == 0)
    return say("{}: weights {}, activations with inputs and constants {}", byte_words(use.total()),
               byte_words(use.weights), byte_words(use.activations));
  return say("{}: weights {}, cache {}, activations {}", byte_words(use.total()),
             byte_words(use.weights), byte_words(use.cache), byte_words(use.activations));
}

Message phase_words(const Decoding& decoding) {
  const std::string length = grouped(decoding.phase_length());
  Message pass = say("a prompt of length {}", length);
  if (!decoding.is_prompt())
    pass = decoding.tokens == 1
               ? say("one step of decoding, at a context of {}", length)
               : say("{} new tokens, at a context of {}", grouped(decoding.tokens), length);
  return decoding.batch == 1 ? pass
                             : say("{}, for each of {} sequences", pass, grouped(decoding.batch));
}

}  // namespace layerheat
