// Where the parts of a breakdown are in the drawn graph.
#include <algorithm>

#include "core/insight/breakdown/breakdown.h"
#include "core/insight/layout/opening.h"
#include "core/insight/metrics/item_costs.h"

namespace layerheat {

ItemId Breakdown::item_of(const Part& part, const Outline& outline) const {
  if (!part.pieces.empty()) return item_of(part.pieces[0], outline);
  if (part.modules.empty()) {
    const bool ranked = part.form == Part::Form::of_operator && part.cost.number() > 0;
    return outline.item_of[ranked ? costliest(view_, metric_, part.nodes, 1)[0] : part.nodes[0]];
  }
  // A model's first block often differs from the others, whose box then shows most of the cost.
  const auto copies_shown = [&](ItemId id) {
    int copies = 1;
    for (; id != root_item; id = outline.module_around(id))
      copies *= std::max(1, outline.items[id].twins);
    return copies;
  };
  const ItemId first = item_of_module(part.modules[0], outline);
  if (part.modules.size() < 3 || copies_shown(first) > 1) return first;
  const ItemId second = item_of_module(part.modules[1], outline);
  return copies_shown(second) > 1 ? second : first;
}

ItemId Breakdown::item_of_module(GroupId module, const Outline& outline) const {
  const std::vector<NodeId> nodes = blocks_->nodes_in({&module, 1});
  const std::vector<NodeId> hottest = costliest(view_, metric_, nodes, 1);
  const ItemId start = outline.item_of[hottest.empty() ? nodes.back() : hottest[0]];
  ItemId found = start;
  for (ItemId at = start; at != root_item; at = outline.module_around(at)) {
    const Item& item = outline.items[at];
    if (blocks_->is_found(module)
            ? item.form == Item::Form::found &&
                  blocks_->modules()[module].path.ends_with(item.title)
            : item.form == Item::Form::named && view_->graph.within(item.group, module))
      found = at;
  }
  return found;
}

std::vector<ItemId> first_view(const Breakdown& breakdown, const Outline& outline) {
  OpenSet around;
  OpenSet whole;
  for (const Part& part : breakdown.parts()) {
    if (part.form != Part::Form::alike || part.cost.number() <= 0) continue;
    const ItemId item = breakdown.item_of(part, outline);
    whole.insert(item);
    for (ItemId at = outline.module_around(item); at != root_item; at = outline.module_around(at))
      around.insert(at);
  }
  return modules_to_open(outline, item_costs(breakdown.view(), outline, breakdown.metric()), around,
                         whole);
}

}  // namespace layerheat
