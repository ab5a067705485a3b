// The rows of a comparison: which nodes stand for each other, and what differs between them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "core/model/costs/counts.h"

namespace layerheat::compare {

/// What each model has; A comes first.
template <class T>
using Both = std::array<T, 2>;

enum class Change : std::uint8_t { same, changed, added, removed };

struct Row {
  Both<std::vector<NodeId>>
      nodes;          ///< Sorted. Both are empty in the row of the weights that no node reads.
  Both<NodeId> lead;  ///< The node that does most of the work.
  Both<TensorId> result;
  Both<DType> precision{};  ///< Of its weights, or else of its result.
  Both<Costs> costs;
  Change change = Change::same;
  std::vector<Message> what;  ///< As in "kernel 3×3 → 5×5".
};

/// Every node of either graph is in exactly one row, and the rows' costs add up to the totals.
std::vector<Row> compare_graphs(const Graph& a, const Counts& a_counts, const Graph& b,
                                const Counts& b_counts, bool across_formats);

/// Gives the rows the types that their floats ran in; `casts` are unknown for the files' own.
void convert_rows(std::vector<Row>& rows, Both<DType> casts);

}  // namespace layerheat::compare
