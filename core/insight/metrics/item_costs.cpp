#include "core/insight/metrics/item_costs.h"

namespace layerheat {

Outline outline_of(View view, bool fold, std::optional<Outline> made) {
  Outline outline = made ? std::move(*made) : make_outline(view->graph, fold);
  if (!fold || !view.timed()) return outline;
  for (Item& item : outline.items)
    item.small = item.small || (item.node && view.timings->nodes[item.node].fused_into);
  return outline;
}

IdVector<ItemId, Tally> tally_items(View view, const Outline& outline, Metric metric) {
  IdVector<ItemId, Tally> values(outline.items.size());
  for (const NodeId id : outline.item_of.ids())
    values[outline.item_of[id]] += Tally(view, metric, id);
  for (const ItemId id : outline.outside_in | std::views::drop(1) | std::views::reverse)
    values[outline.items[id].parent] += values[id];
  return values;
}

SummedItems::SummedItems(IdVector<ItemId, Tally> own, const Outline& outline,
                         const std::function<bool(ItemId)>& closed)
    : values(std::move(own)), copies(values.size(), 1) {
  outline.sum_stacks(closed, [&](ItemId first, ItemId copy) {
    values[first] += values[copy];
    copies[first] += copies[copy];
  });
}

IdVector<ItemId, double> item_costs(View view, const Outline& outline, Metric wanted) {
  for (const Metric metric : {wanted, Metric::flops, Metric::params}) {
    const IdVector<ItemId, Tally> values = tally_items(view, outline, metric);
    if (values[root_item].number() > 0)
      return {std::from_range, values | std::views::transform(&Tally::number)};
  }
  return {std::from_range, outline.items | std::views::transform([](const Item& item) {
                             return static_cast<double>(item.operators);
                           })};
}

}  // namespace layerheat
