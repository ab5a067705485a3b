#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/client/worker.h"

namespace layerheat::cli {
namespace {

using compare::Budget;

bool is_relative(const Budget& budget) { return budget.form != Budget::Form::absolute; }

/// An error has been printed already; it is then the exit status.
std::expected<std::vector<compare::Judgement>, int> judge_all(const Arguments& arguments) {
  const Job job = console_job();
  const auto& budgets = arguments.budgets;
  const bool timed = std::ranges::any_of(budgets, &Budget::timed);
  const bool both_timed = std::ranges::any_of(
      budgets, [](const Budget& each) { return each.timed() && is_relative(each); });
  const Site site = share_launcher(arguments.request({}, timed).site, job);
  std::vector<std::unique_ptr<Session>> sessions;
  for (const auto& path : {arguments.models.at(0), arguments.baseline}) {
    if (path.empty()) continue;
    ModelRequest request = beside_another(arguments.request(path, timed));
    request.site = site;
    sessions.push_back(std::make_unique<Session>(std::move(request), job));
    const Result<> opened = sessions.back()->open();
    if (!opened) return std::unexpected(complain(opened.error(), path));
  }
  const std::array both{sessions.front().get(), sessions.back().get()};
  const auto to_time = std::span(both).first((timed ? 1U : 0U) + (both_timed ? 1U : 0U));
  if (const Result<> done = profile(to_time, arguments.plan, job); !done)
    return std::unexpected(complain(done.error()));

  const Analysis& model = sessions[0]->analysis();
  const Analysis* baseline = sessions.size() > 1 ? &sessions[1]->analysis() : nullptr;
  std::vector<compare::Judgement> judgements;
  for (const Budget& budget : budgets) {
    auto judgement = compare::judge(
        budget, model, baseline, baseline != nullptr && !baseline->saved_from && !model.saved_from);
    if (!judgement) return std::unexpected(complain(judgement.error()));
    judgements.push_back(std::move(*judgement));
  }
  for (const auto& session : sessions) print_caveats(session->analysis(), arguments);
  return judgements;
}

}  // namespace

int check(const Arguments& arguments) {
  const auto format = choose_format(arguments);
  if (!format) return complain(format.error());
  if (const auto relative = std::ranges::find_if(arguments.budgets, is_relative);
      relative != arguments.budgets.end() && arguments.baseline.empty())
    return complain(
        {Fault::usage,
         std::format(
             "--max {} is relative, and there is nothing to hold it against. Give --baseline.",
             relative->text)});
  const auto judgements = judge_all(arguments);
  if (!judgements) return judgements.error();
  constexpr std::array statuses{0, 1, 3};
  const int written = deliver(arguments, compare::write_judgements(*judgements, *format));
  return written != 0 ? written
                      : statuses.at(static_cast<std::size_t>(compare::outcome_of(*judgements)));
}

}  // namespace layerheat::cli
