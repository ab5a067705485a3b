// What the user has chosen. Every view shows the same one.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

struct Selection {
  ItemId item;
  NodeId node;      ///< May be folded into the item.
  TensorId tensor;  ///< The item is then the one that makes it, if any does.

  /// The selected node, or those of the selected module.
  [[nodiscard]] std::vector<NodeId> nodes(const Outline& outline) const {
    if (node) return {node};
    return item ? outline.nodes_in(item) : std::vector<NodeId>();
  }
  explicit operator bool() const { return item || node || tensor; }
  friend bool operator==(const Selection&, const Selection&) = default;
};

}  // namespace layerheat
