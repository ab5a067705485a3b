// A metric for each item of an outline.
#pragma once

#include "core/insight/layout/outline.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

/// Works like `make_outline`, and makes the boxes small of nodes that the runtime fused into
/// others.
/// `made` may have the result of `make_outline` already.
Outline outline_of(View view, bool fold = true, std::optional<Outline> made = {});

/// Returns each item's sum, which includes everything inside the item.
IdVector<ItemId, Tally> tally_items(View view, const Outline& outline, Metric metric);

/// The items' figures, with each closed stack of repeated modules added to its first module.
struct SummedItems {
  IdVector<ItemId, Tally> values;
  IdVector<ItemId, int> copies;  ///< How many items each value is the sum of.

  SummedItems() = default;
  SummedItems(IdVector<ItemId, Tally> own, const Outline& outline,
              const std::function<bool(ItemId)>& closed);
};

/// Returns each item's cost as a plain number, for choosing what to show. If the model has no
/// figure for `wanted`, uses FLOPs, or else params, or else the number of nodes.
IdVector<ItemId, double> item_costs(View view, const Outline& outline, Metric wanted);

}  // namespace layerheat
