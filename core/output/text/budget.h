// Limits on a model's figures, absolute or against a baseline.
#pragma once

#include "core/base/enum_names.h"
#include "core/output/text/formats.h"

namespace layerheat::compare {

struct Budget {
  enum class Form : std::uint8_t { absolute, percent, offset };

  std::string text;
  std::string module;  ///< Empty for the whole model.
  std::string figure;
  Form form = Form::absolute;
  long double amount = 0;

  [[nodiscard]] bool timed() const {
    return figure == "latency_us" || figure == "peak_memory_bytes";
  }
};

/// [MODULE:]FIGURE=LIMIT, as in macs=4.2G, latency_us=+5% or layer1:params=+100k.
Result<Budget> parse_budget(std::string_view text);

enum class Outcome : std::uint8_t { within, over, undecidable };

struct Judgement {
  Budget budget;
  Unit unit = Unit::count;
  Cell value;
  Cell baseline;
  Cell limit;
  Outcome outcome = Outcome::within;
  std::string reason;  ///< Why it is undecidable.
};

/// `baseline` may be null if the budget is absolute. `paired` says that the two were timed in
/// turns.
Result<Judgement> judge(const Budget& budget, const Analysis& model, const Analysis* baseline,
                        bool paired);

/// Over if any is; else undecidable if any is.
Outcome outcome_of(const std::vector<Judgement>& judgements);

std::string write_judgements(const std::vector<Judgement>& judgements, OutputFormat format);

}  // namespace layerheat::compare
