#include "core/output/html/page.h"

#include <page_parts.h>

#include <format>

#include "core/base/enum_names.h"
#include "core/base/text.h"
#include "core/insight/differences/cards.h"
#include "core/insight/differences/findings.h"
#include "core/insight/facts/facts.h"
#include "core/insight/facts/first_screen.h"
#include "core/output/html/page_data.h"
#include "core/output/table/comparison_tables.h"

namespace layerheat::html {
namespace {

/// Returns the item that a row stands for in each graph.
using Links = std::function<Json(std::size_t row)>;

/// Returns the columns that people read. A cell has its text, and perhaps a number to sort by.
Json table_data(std::string_view title, const Table& table, Pool& pool, const Links& links = {}) {
  std::vector<std::size_t> rows(std::from_range, std::views::iota(std::size_t{0}, table.rows));
  if (table.minor) std::erase_if(rows, table.minor);
  Json data{{"title", title}, {"rows", rows.size()}, {"columns", Json::array()}};
  for (const Column& column : table.columns) {
    if (column.title.empty()) continue;
    Json cells = Json::array();
    bool says_something = false;
    for (const std::size_t row : rows) {
      const Cell cell = (column.shown ? column.shown : column.cell)(row);
      Json entry = Json::array({(column.is_signed ? signed_text : readable)(cell, column.unit)});
      says_something = says_something || !entry[0].get_ref<const std::string&>().empty();
      if (const auto number = cell.number()) entry.push_back(*number);
      cells.push_back(pool.add(std::move(entry)));
    }
    if (says_something)
      data["columns"].push_back({{"title", column.title},
                                 {"numeric", column.unit != Unit::text},
                                 {"cells", std::move(cells)}});
  }
  for (const std::size_t row : links ? rows : std::vector<std::size_t>())
    data["links"].push_back(links(row));
  return data;
}

/// The page opens with the `first` metric.
std::vector<Metric> metrics_shown(Metric first, bool has_limits) {
  std::vector metrics{Metric::flops, Metric::macs, Metric::params, Metric::activations,
                      Metric::held};
  if (has_limits) metrics.insert(metrics.begin(), Metric::winnable);
  std::erase(metrics, first);
  metrics.insert(metrics.begin(), first);
  return metrics;
}

Json metrics_data(const std::vector<Metric>& metrics) {
  Json data = Json::array();
  for (const Metric metric : metrics)
    data.push_back({{"title", row_of(metric).title.text()}, {"unit", name_of(unit_of(metric))}});
  return data;
}

std::vector<Breakdown> breakdowns_of(View view, const Layout& layout,
                                     const std::vector<Metric>& metrics) {
  const auto blocks = std::make_shared<const Blocks>(view, layout.outline);
  std::vector<Breakdown> breakdowns;
  breakdowns.reserve(metrics.size());
  for (const Metric metric : metrics) breakdowns.emplace_back(view, blocks, metric);
  return breakdowns;
}

Json cards_data(const std::vector<Card>& all) {
  Json data = Json::array();
  for (const Card& card : all)
    data.push_back({{"label", card.label.text()},
                    {"figure", card.figure.text()},
                    {"detail", card.detail.printable_text()},
                    {"tone", name_of(card.tone)}});
  return data;
}

/// No name can end the script element, since the JSON holds no '<'.
std::string whole_page(Json data, Pool pool) {
  data["pool"] = std::move(pool).take();
  std::string text = replace_all(std::string(page_html), "/* style */", page_css);
  text = replace_all(
      text, "/* scripts */",
      std::format("{}{}{}{}{}{}", words_js, graph_js, tables_js, timeline_js, memory_js, page_js));
  return replace_all(
      text, "\"data goes here\"",
      replace_all(data.dump(-1, ' ', false, Json::error_handler_t::replace), "<", "\\u003c"));
}

/// Returns each item's mark: added, removed or changed. A module changes if anything in it does.
Json marks_of(const compare::Comparison& comparison, std::size_t side, const Outline& outline) {
  using compare::Change;
  IdVector<ItemId, std::optional<Change>> changes(outline.items.size());
  for (const compare::Row& row : comparison.rows) {
    if (!row.lead[side]) continue;
    for (ItemId at = outline.item_of[row.lead[side]]; at; at = outline.items[at].parent)
      changes[at] = changes[at].value_or(row.change) == row.change ? row.change : Change::changed;
  }
  Json marks = Json::object();
  for (const ItemId id : changes.ids()) {
    if (const Change change = changes[id].value_or(Change::same); change != Change::same)
      marks[std::to_string(id.value)] = name_of(change);
  }
  return marks;
}

}  // namespace

std::string page(View view, const Layout& layout) {
  constexpr std::size_t hot_spots_listed = 20;
  const Timings* profile = view.timings;
  const std::vector<Metric> metrics =
      metrics_shown(leading_metric(view), profile != nullptr && profile->recording.limits);
  const std::vector<Breakdown> breakdowns = breakdowns_of(view, layout, metrics);
  const Trust trust(view);
  Pool pool;
  Json data{{"title", view->file_name()},
            {"cards", cards_data(cards(breakdowns[0]))},
            {"trust",
             {{"level", name_of(trust.level)},
              {"mark", trust.mark.text()},
              {"reason", trust.reason.text()}}},
            {"summary", Json::array()},
            {"notes", texts_of(view.caveats())},
            {"metrics", metrics_data(metrics)}};
  for (const Fact& fact : facts(view)) {
    if (const std::string text = join(fact.plain_lines(), "\n"); !text.empty())
      data["summary"].push_back(Json::array({fact.label.text(), text}));
  }
  data["findings"] = findings_data(view, layout.outline);
  data["memory"] = memory_data(view, layout.outline);
  data["timeline"] = timeline_data(view, layout.outline, pool);
  data["graphs"] = Json::array({graph_data(layout, breakdowns, pool)});
  Json tables = Json::array();
  tables.push_back(table_data("Blocks", table_by(By::block, view), pool));
  tables.push_back(table_data("Modules", table_by(By::module, view, true), pool));
  tables.push_back(table_data("Types", table_by(By::type, view), pool));
  tables.push_back(table_data("Operators", table_by(By::op, view), pool));
  tables.push_back(table_data("Nodes", node_table(view), pool, [&](std::size_t row) {
    return Json::array({layout.outline.item_of[NodeId(row)].value});
  }));
  if (profile != nullptr) {
    tables.push_back(table_data("Possible saving", hot_spot_table(view, hot_spots_listed), pool));
    tables.push_back(table_data("Time split", table_by(By::time, view), pool));
    if (!profile->recording.sweep.empty())
      tables.push_back(table_data("Sweep", table_by(By::batch, view), pool));
  }
  data["tables"] = std::move(tables);
  return whole_page(std::move(data), std::move(pool));
}

std::string page(const compare::Comparison& comparison,
                 const compare::Both<const Layout*>& layouts) {
  std::vector<Metric> metrics = metrics_shown(leading_metric(comparison), false);
  if (comparison.latency && metrics[0] != Metric::latency) metrics.push_back(Metric::latency);
  if (metrics[0] != Metric::weights) metrics.push_back(Metric::weights);
  Pool pool;
  // The cards have the figures of the later sentences.
  std::vector<Message> notes = compare::findings(comparison);
  const std::string verdict = notes[0].text();
  notes.erase(notes.begin());
  notes.append_range(comparison.caveats());
  Json graphs = Json::array();
  for (const std::size_t side : {0U, 1U}) {
    for (const Message& note : comparison.view(side).caveats())
      notes.push_back(about(side == 0 ? "A" : "B", note));
    graphs.push_back(graph_data(
        *layouts[side], breakdowns_of(comparison.view(side), *layouts[side], metrics), pool));
    graphs.back()["name"] = comparison.title(side);
    graphs.back()["marks"] = marks_of(comparison, side, layouts[side]->outline);
  }
  Json tables = Json::array();
  for (const auto& [title, by] : {std::pair{"Layers", By::node},
                                  {"Blocks", By::block},
                                  {"Modules", By::module},
                                  {"Types", By::type},
                                  {"Operators", By::op}}) {
    const std::vector<compare::RowGroup> bundles =
        compare::ranked(compare::bundles_by(by, comparison), comparison, metrics[0]);
    const auto links = [&](std::size_t place) {
      Json items = Json::array();
      for (const auto [lead, layout] :
           std::views::zip(comparison.rows[bundles[place].rows[0]].lead, layouts))
        items.push_back(lead ? layout->outline.item_of[lead].value : -1);
      return items;
    };
    tables.push_back(table_data(title, compare::bundle_table(comparison, by, bundles), pool,
                                by == By::node ? Links(links) : Links()));
  }
  Json data{{"title", std::format("A: {}, B: {}", comparison.title(0), comparison.title(1))},
            {"cards", cards_data(compare::cards(comparison))},
            {"lead", Json::array({verdict})},
            {"notes", texts_of(notes)},
            {"metrics", metrics_data(metrics)}};
  Table totals = compare::totals_table(comparison);
  totals.columns[1].title = "A";
  totals.columns[2].title = "B";
  data["totals"] = table_data("Totals", totals, pool);
  data["graphs"] = std::move(graphs);
  data["tables"] = std::move(tables);
  return whole_page(std::move(data), std::move(pool));
}

}  // namespace layerheat::html
