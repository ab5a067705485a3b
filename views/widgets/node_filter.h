// What a search or a filter field matches.
#pragma once

#include <QRegularExpression>

#include "core/model/graph/graph.h"

namespace layerheat {

/// Matches a case-insensitive regular expression against names, operators, modules and shapes. An
/// invalid expression is taken literally. A shape may be typed in any of the usual ways.
class NodeFilter {
 public:
  explicit NodeFilter(const QString& text = {});

  [[nodiscard]] bool empty() const { return pattern_.pattern().isEmpty(); }
  [[nodiscard]] bool matches(const Graph& graph, NodeId node) const;
  /// Returns the weights, inputs and results that match by name or shape. A result is left out if
  /// the node that makes it matches.
  [[nodiscard]] std::vector<TensorId> tensors_in(const Graph& graph) const;
  [[nodiscard]] bool matches(const QString& text) const;

 private:
  QRegularExpression pattern_;
};

}  // namespace layerheat
