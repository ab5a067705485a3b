#include "core/sources/live/compiled.h"

#include <algorithm>
#include <set>

#include "core/base/shareable_path.h"
#include "core/base/text.h"
#include "core/model/graph/names.h"
#include "core/model/matching/align.h"

namespace layerheat::live {
namespace {

/// What the recorder and Dynamo both know of an operator. An unset text is unknown.
struct Site {
  TextId op;
  TextId module_type;
  TextId module_name;
  TextId source;
};

int likeness(const Site& captured, const Site& counted) {
  if (captured.module_type && captured.module_type != counted.module_type) return 0;
  const auto same = [](TextId a, TextId b) { return a && a == b ? 1 : 0; };
  return (3 * same(captured.op, counted.op)) + (2 * same(captured.source, counted.source)) +
         same(captured.module_name, counted.module_name);
}

class KernelPlacer {
 public:
  KernelPlacer(const Json& recording, const CountedGraph& counted, const Counts& counts)
      : recording_(recording),
        calls_(recording.at("calls")),
        provenance_(recording.at("profile").at("provenance")),
        counted_(counted),
        counts_(counts),
        backward_of_(calls_.size()),
        is_lead_(calls_.size()) {
    result_.covered.resize(calls_.size());
  }

  CompiledKernels place() && {
    join_graphs();
    std::vector<std::pair<NodeId, std::vector<std::size_t>>> kernels;
    for (std::size_t turn = 0; const Json& graph : provenance_.at("order")) {
      for (const Json& kernel :
           provenance_.at("graphs").at(graph.get<std::size_t>()).at("kernels")) {
        std::vector<std::size_t> calls = calls_of(kernel, turn);
        if (calls.empty()) continue;
        const NodeId lead = node_of(choose_lead(calls, kernel.at("multiplies")));
        result_.lead_of[std::format("{}{}_{}", kernel_mark, turn, kernel.at("id").get<int>())] =
            lead;
        kernels.emplace_back(lead, std::move(calls));
      }
      ++turn;
    }
    // A node that several kernels compute lies in the group of the first.
    std::set<NodeId> taken;
    for (const NodeId lead : kernels | std::views::keys) {
      if (taken.insert(lead).second) result_.groups[lead] = {lead};
    }
    for (const auto& [lead, calls] : kernels) {
      for (const std::size_t call : calls) {
        if (taken.insert(node_of(call)).second) result_.groups[lead].push_back(node_of(call));
      }
    }
    for (std::vector<NodeId>& members : result_.groups | std::views::values)
      std::ranges::sort(members);
    return std::move(result_);
  }

 private:
  [[nodiscard]] NodeId node_of(std::size_t call) const { return counted_.calls[call].node; }

  [[nodiscard]] int module_of(std::size_t call) const { return calls_[call].at("module"); }

  Site site_of(const Json& call) {
    const Json& module = recording_.at("modules").at(call.at("module").get<std::size_t>());
    const std::string path = module.at(0);
    return {texts_.add(normalized_operator(call.at("op").get<std::string>())),
            texts_.add(module.at(1).get<std::string>()),
            texts_.add(path.substr(path.rfind('.') + 1)),
            call.contains("source") ? texts_.add(recording_.at("sources")
                                                     .at(call.at("source").get<std::size_t>())
                                                     .get<std::string>())
                                    : TextId()};
  }

  /// Both sides list the operators in the order of the program, so they are aligned as sequences.
  void join_graphs() {
    std::vector<Site> captured;
    for (const Json& graph : provenance_.at("order")) {
      starts_.push_back(captured.size());
      for (const Json& node : provenance_.at("graphs").at(graph.get<std::size_t>()).at("nodes")) {
        const auto text = [&](std::size_t place) {
          return texts_.add(node.at(place).get<std::string>());
        };
        captured.push_back({texts_.add(normalized_operator(node.at(0).get<std::string>())), text(1),
                            text(2), text(3)});
      }
    }
    starts_.push_back(captured.size());
    std::vector<std::size_t> forward;
    std::vector<Site> sites;
    for (std::size_t call = 0; call < calls_.size(); ++call) {
      const std::int64_t of = calls_[call].value("backward_of", std::int64_t{-1});
      if (of >= 0) backward_of_.at(static_cast<std::size_t>(of)).push_back(call);
      if (calls_[call].contains("backward_of")) continue;
      forward.push_back(call);
      sites.push_back(site_of(calls_[call]));
    }
    const auto pairs = compare::align(
        captured.size(), sites.size(),
        [&](std::size_t i, std::size_t j) { return likeness(captured[i], sites[j]); });
    made_by_.resize(captured.size());
    for (const auto& [node, at] : pairs) cover(node, forward[at]);
    // One captured call, such as that of a whole attention layer, may dispatch several operators.
    const auto joins = [&](std::size_t other, std::size_t at) {
      return other < forward.size() && !result_.covered[forward[other]] &&
             module_of(forward[other]) == module_of(forward[at]) &&
             sites[other].source == sites[at].source;
    };
    for (const auto& [node, at] : pairs) {
      for (std::size_t before = at - 1; joins(before, at); --before) cover(node, forward[before]);
      for (std::size_t after = at + 1; joins(after, at); ++after) cover(node, forward[after]);
    }
  }

  void cover(std::size_t node, std::size_t call) {
    made_by_[node].push_back(call);
    result_.covered[call] = true;
    for (const std::size_t derivative : backward_of_[call]) result_.covered[derivative] = true;
  }

  /// Returns the counted calls whose work the kernel does, in their order.
  [[nodiscard]] std::vector<std::size_t> calls_of(const Json& kernel, std::size_t turn) const {
    const bool backward = kernel.at("backward");
    std::set<std::size_t> found;
    const auto add = [&](std::size_t node, bool also_views) {
      for (const std::size_t call : made_by_.at(node)) {
        for (const std::size_t each :
             backward ? std::span(backward_of_[call]) : std::span(&call, 1)) {
          if (also_views || writes_memory(counted_.graph.nodes[node_of(each)].kind()))
            found.insert(each);
        }
      }
    };
    const auto origins = kernel.at("nodes").get<std::vector<std::size_t>>();
    for (const bool also_views : {false, true}) {
      for (const std::size_t node :
           found.empty() ? std::span(origins) : std::span<const std::size_t>())
        add(starts_[turn] + node, also_views);
    }
    // The compiler makes some work of its own, such as a change of layout. That goes to the next
    // node.
    for (std::size_t node = starts_[turn] + (origins.empty() ? 0 : origins[0]);
         found.empty() && !origins.empty() && node < starts_[turn + 1]; ++node)
      add(node, false);
    return {std::from_range, found};
  }

  /// A kernel that reads a product's result lists that product too, but does not compute it.
  std::size_t choose_lead(const std::vector<std::size_t>& calls, bool multiplies) {
    const std::size_t lead = std::ranges::max(calls, {}, [&](std::size_t call) {
      const bool is_product = counted_.calls[call].macs > 0;
      return std::tuple(is_product == multiplies, !is_lead_[call] || !multiplies,
                        is_product ? 0 : counts_.nodes[node_of(call)].flops.value);
    });
    is_lead_[lead] = is_lead_[lead] || multiplies;
    return lead;
  }

  const Json& recording_;
  const Json& calls_;
  const Json& provenance_;
  const CountedGraph& counted_;
  const Counts& counts_;
  Texts texts_;
  std::vector<std::size_t> starts_;  ///< For each call of a captured graph: its first node.
  std::vector<std::vector<std::size_t>> made_by_;      ///< For each captured node: its calls.
  std::vector<std::vector<std::size_t>> backward_of_;  ///< For each call: its backward calls.
  std::vector<bool> is_lead_;  ///< For each call: a kernel that multiplies has taken it.
  CompiledKernels result_;
};

/// Returns the last node of that line, or else of the nearest line of that file.
NodeId node_near(const Graph& graph, const std::string& source) {
  constexpr std::int64_t farthest_lines = 20;
  const std::size_t colon = source.rfind(':');
  const std::int64_t line = parse_integer(source.substr(colon + 1)).value_or(0);
  std::pair<std::int64_t, NodeId> best{farthest_lines, {}};
  for (const NodeId id : graph.nodes.ids()) {
    const std::string_view own = graph.nodes[id].source;
    if (graph.nodes[id].pass != Pass::forward || !own.starts_with(source.substr(0, colon + 1)))
      continue;
    const std::int64_t distance = std::abs(parse_integer(own.substr(colon + 1)).value_or(0) - line);
    if (distance < best.first) best = {distance, id};
  }
  return best.second;
}

}  // namespace

CompiledKernels place_compiled(const Json& recording, const CountedGraph& counted,
                               const Counts& counts) {
  if (!recording.at("profile").contains("provenance")) return {};
  CompiledKernels kernels = KernelPlacer(recording, counted, counts).place();
  if (kernels.lead_of.empty()) return {};
  return kernels;
}

std::vector<CompilerEvent> compiler_events(const Json& recording, const Graph& graph) {
  std::vector<CompilerEvent> events;
  for (const Json& entry : recording.at("profile").value("compiler_events", Json::array())) {
    const std::string source = printable(shareable_path(entry.at("source").get<std::string>()));
    events.push_back({entry.at("recompiled"), source,
                      printable(entry.at("reason").get<std::string>()), node_near(graph, source)});
  }
  return events;
}

}  // namespace layerheat::live
