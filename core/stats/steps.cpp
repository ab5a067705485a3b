// Turns the steps of an operation into numbers and into words.
#include <array>
#include <format>

#include "core/base/text.h"
#include "core/stats/rules.h"

namespace layerheat::rules {
namespace {

struct Wording {
  std::string_view name;
  std::array<std::string_view, 4> factors;
};

constexpr std::array<Wording, 21> wordings{{
    {"convolution", {"outputs", "channels", "window"}},
    {"transposed convolution", {"inputs", "channels", "window"}},
    {"product", {"outputs", "inner"}},
    {"sparse product", {"elements", "each"}},
    {"attention scores", {"queries", "keys", "width"}},
    {"attention values", {"queries", "keys", "width"}},
    {"recurrent cell", {"positions", "weights"}},
    {"bias", {"additions"}},
    {"gates", {"positions", "units", "each"}},
    {"elementwise", {"outputs", "each"}},
    {"softmax", {"elements", "each"}},
    {"batch norm", {"elements", "each"}},
    {"norm", {"elements", "each"}},
    {"RMS norm", {"elements", "each"}},
    {"max pool", {"outputs", "window"}},
    {"average pool", {"outputs", "window"}},
    {"adaptive average pool", {"outputs", "window"}},
    {"reduction", {"inputs", "each"}},
    {"interpolation", {"outputs", "points", "each"}},
    {"Fourier transform", {"transforms", "points", "stages", "each"}},
    {"comparisons", {"elements", "each"}},
}};

std::string number(Count count) { return count.known() ? grouped(count.value()) : "?"; }

}  // namespace

bool is_dense(Rule rule) { return rule <= Rule::recurrent; }

Count amount(const Step& step) {
  Count total = step.times;
  for (const Count factor : step.factors) total *= factor;
  return total;
}

Count macs(const Operation& operation) {
  Count total = operation.kind == Kind::unknown ? Count::unknown() : 0;
  for (const Step& step : operation.steps) {
    if (is_dense(step.rule)) total += amount(step);
  }
  return total;
}

Count flops(const Operation& operation) {
  Count total = macs(operation) * 2;
  for (const Step& step : operation.steps) {
    if (!is_dense(step.rule)) total += amount(step);
  }
  return total;
}

std::vector<std::string> formula(const Operation& operation) {
  constexpr std::size_t most_lines = 24;
  if (operation.kind == Kind::unknown) return {"no rule for this operator"};
  std::vector<std::string> lines;
  for (const Step& step : operation.steps) {
    if (lines.size() == most_lines) {
      lines.push_back(std::format("and {} more terms", operation.steps.size() - most_lines));
      break;
    }
    const Wording& wording = wordings.at(static_cast<std::size_t>(step.rule));
    std::vector<std::string> terms;
    for (std::size_t index = 0; index < std::min(step.factors.size(), wording.factors.size());
         ++index) {
      terms.push_back(std::format("{} {}", number(step.factors[index]), wording.factors[index]));
    }
    if (step.times != 1) terms.push_back(std::format("{} times", number(step.times)));
    lines.push_back(std::format("{}: {} = {} {}", wording.name, join(terms, " × "),
                                number(amount(step)), is_dense(step.rule) ? "MACs" : "FLOPs"));
  }
  return lines;
}

}  // namespace layerheat::rules
