#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/console.h"

namespace layerheat::cli {
namespace {

using compare::Budget;

bool is_relative(const Budget& budget) { return budget.form != Budget::Form::absolute; }

Result<std::vector<compare::Judgement>> judge_all(const Arguments& arguments, const Analysis& model,
                                                  const Analysis* baseline, bool paired) {
  std::vector<compare::Judgement> judgements;
  const bool any_predicted =
      View(model).is_predicted() || (baseline != nullptr && View(*baseline).is_predicted());
  if (any_predicted && arguments.predicted.empty() &&
      std::ranges::any_of(arguments.budgets, &Budget::timed))
    return error(Fault::usage,
                 for_command_line(
                     "These times are predicted, and check uses predicted times only on request."),
                 for_command_line("Give --predict with the GPU, or measure them."));
  for (const Budget& budget : arguments.budgets) {
    LH_TRY(judgement, compare::judge(budget, model, baseline, paired));
    judgements.push_back(std::move(judgement));
  }
  print_caveats(model, arguments);
  if (baseline != nullptr) print_caveats(*baseline, arguments);
  return judgements;
}

Result<std::vector<compare::Judgement>> analyse_and_judge(const Arguments& arguments) {
  const std::filesystem::path& path = arguments.models.at(0);
  const bool timed =
      arguments.predicted.empty() && std::ranges::any_of(arguments.budgets, &Budget::timed);
  if (arguments.baseline.empty()) {
    AnalysisRequest request = arguments.analysis_request(path, timed);
    request.model = with_options_that_apply(request.model);
    const auto model = engine::analyse(request, console_job());
    if (!model) return error(model.error().fault, about(path.string(), model.error().message));
    return judge_all(arguments, *model, nullptr, false);
  }
  const bool baseline_timed =
      timed && std::ranges::any_of(arguments.budgets, [](const Budget& each) {
        return each.timed() && is_relative(each);
      });
  ModelRequest baseline = arguments.model_request(arguments.baseline);
  baseline.trace = {};
  LH_TRY(both,
         engine::compare(
             {{baseline, arguments.model_request(path)}, arguments.plan, {baseline_timed, timed}},
             console_job()));
  return judge_all(arguments, *both.sides[1], both.sides[0].get(), both.paired);
}

}  // namespace

int check(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return print_error(format.error());
  if (*format == OutputFormat::html)
    return print_error(
        {Fault::usage,
         for_command_line("check cannot write HTML.")
             .with(for_command_line("End the file's name in .csv, .json, .md or .txt."))});
  if (const auto relative = std::ranges::find_if(arguments.budgets, is_relative);
      relative != arguments.budgets.end() && arguments.baseline.empty())
    return print_error(
        {Fault::usage,
         for_command_line("--max {} is relative, and there is no baseline to compare with.",
                          relative->text)
             .with(for_command_line("Give --baseline."))});
  const auto judgements = analyse_and_judge(arguments);
  if (!judgements) return print_error(judgements.error());
  constexpr std::array statuses{0, 1, 3};
  const int written = write_output(arguments, compare::write_judgements(*judgements, *format));
  return written != 0 ? written
                      : statuses.at(static_cast<std::size_t>(compare::outcome_of(*judgements)));
}

}  // namespace layerheat::cli
