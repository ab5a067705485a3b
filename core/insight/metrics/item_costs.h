// A metric for each item of an outline.
#pragma once

#include "core/insight/layout/outline.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

/// Each with all that is inside it.
IdVector<ItemId, Tally> tally_items(const Analysis& analysis, const Outline& outline,
                                    Metric metric);

/// With each closed stack added to its first module, item by item.
struct SummedItems {
  IdVector<ItemId, Tally> values;
  IdVector<ItemId, int> copies;  ///< How many items each value is the sum of.

  SummedItems() = default;
  SummedItems(IdVector<ItemId, Tally> own, const Outline& outline,
              const std::function<bool(ItemId)>& closed);
};

/// The items' own figures as plain numbers, to choose what is shown. Where the model has none of
/// `wanted`, they are FLOPs, params, or else the number of nodes.
IdVector<ItemId, double> item_costs(const Analysis& analysis, const Outline& outline,
                                    Metric wanted);

}  // namespace layerheat
