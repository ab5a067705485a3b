// The rows of a comparison: which nodes correspond, and what differs between them.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.h"
#include "core/model/costs/counts.h"

namespace layerheat::compare {

/// One value for each model; A comes first.
template <class T>
using Both = std::array<T, 2>;

enum class Change : std::uint8_t { same, changed, added, removed };

struct Row {
  /// Each side's nodes, sorted. Both lists are empty in the row for weights that no node reads.
  Both<std::vector<NodeId>> nodes;
  Both<NodeId> lead;  ///< The node that does most of the work.
  Both<TensorId> result;
  Both<DType> precision{};  ///< The type of the row's weights, or else of its result.
  Both<Costs> costs;
  Change change = Change::same;
  bool other_layout = false;  ///< True if a convolution has its channels last on one side only.
  std::vector<Message> what;  ///< The differences, such as "kernel 3×3 → 5×5".
};

/// Every node of either graph is in exactly one row, and the rows' costs add up to the totals.
std::vector<Row> compare_graphs(const Graph& a, const Counts& a_counts, const Graph& b,
                                const Counts& b_counts, bool across_formats);

/// Sets the rows' float types to those that the models ran in. An unknown type in `casts` means
/// that the model ran in its file's own types.
void convert_rows(std::vector<Row>& rows, Both<DType> casts);

/// Marks the convolutions whose layout differs. A side that is `converted` ran with all of its
/// channels last, whatever its graph says.
void set_layouts(std::vector<Row>& rows, const Both<const Graph*>& graphs, Both<bool> converted);

}  // namespace layerheat::compare
