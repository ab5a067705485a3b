#include "core/output/text/formats.h"

#include "core/output/json/json.h"
#include "core/output/text/text.h"

namespace layerheat::compare {

std::string write_judgements(const std::vector<Judgement>& judgements, OutputFormat format) {
  const bool for_people = format == OutputFormat::table || format == OutputFormat::markdown;
  Table table{.rows = judgements.size()};
  const auto text = [&](const char* key, const char* title, auto cell) {
    table.add(key, title, Unit::text,
              [&judgements, cell](std::size_t row) { return cell(judgements[row]); });
  };
  const auto figure = [&](const char* key, const char* title, Cell Judgement::* member) {
    table.add(key, title, Unit::plain, [&judgements, member, for_people](std::size_t row) {
      const Judgement& each = judgements[row];
      return for_people
                 ? Cell(readable(each.*member, each.unit == Unit::time ? Unit::time : Unit::plain))
                 : each.*member;
    });
  };
  text("budget", "Budget", [](const Judgement& each) { return each.budget.text; });
  text("module", "", [](const Judgement& each) { return each.budget.module; });
  text("figure", "", [](const Judgement& each) { return each.budget.figure; });
  figure("value", "Value", &Judgement::value);
  figure("baseline", "Baseline", &Judgement::baseline);
  figure("limit", "Limit", &Judgement::limit);
  text("outcome", "Outcome", [](const Judgement& each) { return name_of(each.outcome); });
  text("reason", "Because", [](const Judgement& each) { return each.reason; });
  if (format == OutputFormat::json)
    return json_text({{"schema", json_schema},
                      {"outcome", name_of(outcome_of(judgements))},
                      {"budgets", json_of(table)}});
  if (format == OutputFormat::csv) return to_csv(table);
  return format == OutputFormat::table ? to_text(table) : to_markdown(table);
}

}  // namespace layerheat::compare
