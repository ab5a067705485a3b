// The chart of a step's memory, for a page.
#include "core/insight/fit/fit.h"
#include "core/model/costs/step_changes.h"
#include "core/output/html/page_data.h"

namespace layerheat::html {

Json memory_data(View view, const Outline& outline) {
  constexpr std::size_t most_columns = 600;
  if (view.step_peak() == nullptr) return {};
  Json kinds = Json::array();
  for (const Holding kind : all_holdings) kinds.push_back(holding_words(kind).text());
  Json columns = Json::array();
  for (const MemoryAt& each :
       chart_columns(view->graph, memory_of_one_gpu(view->graph), most_columns)) {
    const Node& node = view->graph.nodes[each.node];
    Json bytes = Json::array();
    for (const Holding kind : all_holdings) bytes.push_back(each.use.of(kind).value);
    columns.push_back({{"bytes", std::move(bytes)},
                       {"name", node.name},
                       {"pass", name_of(node.pass)},
                       {"item", outline.item_of[each.node].value}});
  }
  return {{"headline", peak_words(view).printable_text()},
          {"trains", view->counts.trains},
          {"kinds", std::move(kinds)},
          {"columns", std::move(columns)},
          {"gpu", view.gpu != nullptr ? Json{{"name", view.gpu->name}, {"bytes", view.gpu->bytes}}
                                      : Json()}};
}

}  // namespace layerheat::html
