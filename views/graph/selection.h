// What the user has chosen. Every view shows the same one.
#pragma once

#include "core/insight/layout/outline.h"

namespace layerheat {

struct Selection {
  ItemId item;
  NodeId node;      ///< The node may be one that is folded into `item`.
  TensorId tensor;  ///< If set, `item` is the tensor's producer, or else its first reader.

  /// Returns the selected node, or the nodes of the selected module.
  [[nodiscard]] std::vector<NodeId> nodes(const Outline& outline) const {
    if (node) return {node};
    return item ? outline.nodes_in(item) : std::vector<NodeId>();
  }
  explicit operator bool() const { return item || node || tensor; }
  friend bool operator==(const Selection&, const Selection&) = default;
};

}  // namespace layerheat
