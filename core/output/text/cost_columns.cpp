#include "core/output/text/cost_columns.h"

namespace layerheat {

std::string_view status_of(bool exact) { return exact ? "exact" : "lower_bound"; }

Cell share_of(const Sum& part, const Sum& whole) {
  if (!part.exact) return Cell::Unknown{};
  return whole.value > 0 ? static_cast<double>(part.value) / static_cast<double>(whole.value) : 0.0;
}

std::optional<double> latency_of(const Analysis& analysis, NodeId id) {
  if (!analysis.profile()) return std::nullopt;
  return analysis.profile()->nodes[id].latency.transform(
      [](const Spread& spread) { return spread.median; });
}

void CostColumns::add_main() {
  sum("params", "Params", Unit::count, &Costs::params);
  sum("macs", "MACs", Unit::count, &Costs::macs);
  sum("flops", "FLOPs", Unit::count, &Costs::flops);
  sum("activations", "Activations", Unit::count, &Costs::activations);
  table_.add("status", "", Unit::text,
             [costs = costs_](std::size_t row) { return status_of(costs(row).exact()); });
  table_.add("latency_us", analysis_.profile() ? "Latency" : "", Unit::time, latency_);
}

void CostColumns::add_details() {
  sum("param_bytes", "", Unit::bytes, &Costs::param_bytes);
  sum("bytes_read", "", Unit::bytes, &Costs::bytes_read);
  sum("bytes_written", "", Unit::bytes, &Costs::activation_bytes);
  table_.add("arithmetic_intensity", "", Unit::plain,
             [costs = costs_](std::size_t row) { return costs(row).intensity(); });
  table_.add("flops_share", analysis_.profile() ? "" : "Share", Unit::share,
             [costs = costs_, &total = analysis_.counts.total](std::size_t row) {
               return share_of(costs(row).flops, total.flops);
             });
  if (!analysis_.profile()) return;
  const Timings& profile = *analysis_.profile();
  table_.add("latency_share", "Share", Unit::share,
             [latency = latency_, &profile](std::size_t row) {
               return latency(row).transform(
                   [&](double time) { return profile.nodes_us > 0 ? time / profile.nodes_us : 0; });
             });
  table_.add("device", "", Unit::text,
             [device = profile.environment().device_text()](std::size_t) { return device; });
}

void CostColumns::sum(const char* key, const char* title, Unit unit, Sum Costs::* member) {
  table_.add(key, title, unit,
             [costs = costs_, member](std::size_t row) { return costs(row).*member; });
}

}  // namespace layerheat
