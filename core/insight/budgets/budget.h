// Limits on a model's figures, absolute or against a baseline.
#pragma once

#include "core/base/enum_names.h"
#include "core/insight/metrics/metric.h"

namespace layerheat::compare {

struct Budget {
  enum class Form : std::uint8_t { absolute, percent, offset };

  std::string text;
  std::string module;  ///< Empty if the budget is for the whole model.
  std::string figure;
  Form form = Form::absolute;
  long double amount = 0;

  [[nodiscard]] bool timed() const {
    return figure == "latency_us" || figure == "peak_memory_bytes";
  }
};

/// Parses [MODULE:]FIGURE=LIMIT, as in macs=4.2G, latency_us=+5% or layer1:params=+100k.
Result<Budget> parse_budget(std::string_view text);

enum class Outcome : std::uint8_t { within, over, undecidable };

struct Judgement {
  Budget budget;
  Unit unit = Unit::count;
  Cell value;
  Cell baseline;
  Cell limit;
  Outcome outcome = Outcome::within;
  std::string reason;  ///< Why the outcome is undecidable.
};

/// `baseline` may be null for an absolute budget. `paired` is true if the two ran alternately.
Result<Judgement> judge(const Budget& budget, const Analysis& model, const Analysis* baseline,
                        bool paired);

/// Returns `over` if any budget is exceeded, or else `undecidable` if any is undecidable.
Outcome outcome_of(const std::vector<Judgement>& judgements);

}  // namespace layerheat::compare
