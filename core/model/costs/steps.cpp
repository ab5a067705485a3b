// Turns the steps of an operation into numbers and into words.
#include "core/base/text.h"
#include "core/model/costs/rules.h"

namespace layerheat::rules {
namespace {

struct Wording {
  Message name;
  /// Each message has an empty argument, which the factor's number replaces.
  std::vector<Message> factors;
};

const Wording& wording_of(Rule rule) {
  static const std::vector<Wording> wordings = [] {
    const Message outputs = say("{} outputs", "");
    const Message channels = say("{} channels", "");
    const Message window = say("{} window", "");
    const Message inputs = say("{} inputs", "");
    const Message inner = say("{} inner", "");
    const Message elements = say("{} elements", "");
    const Message each = say("{} each", "");
    const Message queries = say("{} queries", "");
    const Message keys = say("{} keys", "");
    const Message width = say("{} width", "");
    const Message positions = say("{} positions", "");
    const Message weights = say("{} weights", "");
    const Message additions = say("{} additions", "");
    const Message units = say("{} units", "");
    const Message points = say("{} points", "");
    const Message transforms = say("{} transforms", "");
    const Message stages = say("{} stages", "");
    return std::vector<Wording>{
        {say("convolution"), {outputs, channels, window}},
        {say("transposed convolution"), {inputs, channels, window}},
        {say("product"), {outputs, inner}},
        {say("sparse matmul"), {elements, each}},
        {say("attention scores"), {queries, keys, width}},
        {say("attention values"), {queries, keys, width}},
        {say("recurrent cell"), {positions, weights}},
        {say("bias"), {additions}},
        {say("gates"), {positions, units, each}},
        {say("elementwise"), {outputs, each}},
        {say("softmax"), {elements, each}},
        {say("batch norm"), {elements, each}},
        {say("norm"), {elements, each}},
        {say("RMS norm"), {elements, each}},
        {say("max pool"), {outputs, window}},
        {say("average pool"), {outputs, window}},
        {say("adaptive average pool"), {outputs, window}},
        {say("reduction"), {inputs, each}},
        {say("interpolation"), {outputs, points, each}},
        {say("Fourier transform"), {transforms, points, stages, each}},
        {say("comparisons"), {elements, each}},
    };
  }();
  return wordings.at(static_cast<std::size_t>(rule));
}

std::string number(Count count) { return count.known() ? grouped(count.value()) : "?"; }

}  // namespace

bool is_dense(Rule rule) { return rule <= Rule::recurrent; }

Count amount(const CostStep& step) {
  Count total = step.times;
  for (const Count factor : step.factors) total *= factor;
  return total;
}

Count macs(const Operation& operation) {
  Count total = operation.kind == Kind::unknown || operation.told_by_name() ? Count::unknown() : 0;
  for (const CostStep& step : operation.steps) {
    if (is_dense(step.rule)) total += amount(step);
  }
  return total;
}

Count flops(const Operation& operation) {
  Count total = macs(operation) * 2;
  for (const CostStep& step : operation.steps) {
    if (!is_dense(step.rule)) total += amount(step);
  }
  return total;
}

std::vector<Message> formula(const Operation& operation) {
  constexpr std::size_t most_lines = 24;
  if (operation.kind == Kind::unknown) return {say("no rule for this operator")};
  if (operation.told_by_name()) return {say("none: the kind was told from a kernel's name")};
  std::vector<Message> lines;
  for (const CostStep& step : operation.steps) {
    if (lines.size() == most_lines) {
      lines.push_back(say("and {} more terms", operation.steps.size() - most_lines));
      break;
    }
    const Wording& wording = wording_of(step.rule);
    std::vector<Message> terms = wording.factors;
    terms.resize(std::min(terms.size(), step.factors.size()));
    for (std::size_t index = 0; index < terms.size(); ++index)
      terms[index].arguments[0] = verbatim(number(step.factors[index]));
    if (step.times != 1) terms.push_back(say("{} times", number(step.times)));
    lines.push_back(say("{}: {} = {} {}", wording.name, joined(std::move(terms), " × "),
                        number(amount(step)), is_dense(step.rule) ? "MACs" : "FLOPs"));
  }
  return lines;
}

}  // namespace layerheat::rules
