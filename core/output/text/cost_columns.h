// The columns that nodes, modules, blocks and types have in common.
#pragma once

#include "core/insight/metrics/table.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

std::string_view status_of(bool exact);
Cell share_of(const Sum& part, const Sum& whole);
/// Absent if the node has no time of its own.
std::optional<double> latency_of(const Analysis& analysis, NodeId id);

class CostColumns {
 public:
  CostColumns(Table& table, const Analysis& analysis,
              std::function<const Costs&(std::size_t)> costs,
              std::function<std::optional<double>(std::size_t)> latency)
      : table_(table),
        analysis_(analysis),
        costs_(std::move(costs)),
        latency_(std::move(latency)) {}

  /// From `params` to `latency_us`.
  void add_main();
  void add_details();

 private:
  void sum(const char* key, const char* title, Unit unit, Sum Costs::* member);

  Table& table_;
  const Analysis& analysis_;
  std::function<const Costs&(std::size_t)> costs_;
  std::function<std::optional<double>(std::size_t)> latency_;
};

}  // namespace layerheat
