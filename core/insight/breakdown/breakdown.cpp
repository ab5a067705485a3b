#include "core/insight/breakdown/breakdown.h"

#include <algorithm>
#include <format>
#include <map>

#include "core/base/text.h"
#include "core/model/graph/names.h"

namespace layerheat {
namespace {

constexpr double nearly_all = 0.85;

double amount(const Part& part) { return part.cost.number(); }

std::vector<Part> by_cost(std::vector<Part> parts) {
  std::erase_if(parts, [](const Part& part) { return amount(part) <= 0 && !part.cost.unknown(); });
  std::ranges::stable_sort(parts, std::greater{}, amount);
  return parts;
}

}  // namespace

Breakdown::Breakdown(View view, const Blocks& blocks, Metric metric)
    : view_(view), blocks_(blocks), metric_(metric), costs_(blocks.modules().size()) {
  for (const NodeId id : view->graph.nodes.ids())
    costs_[blocks.module_of(id)] += Tally(view, metric, id);
  for (const GroupId id : blocks.modules().ids() | std::views::drop(1) | std::views::reverse)
    costs_[blocks.modules()[id].parent] += costs_[id];
}

/// Returns the blocks directly inside, and the modules' own nodes grouped by operator and turn.
std::vector<Part> Breakdown::inside(const Part& part) const {
  std::vector<Part> parts;
  std::map<std::tuple<BlockId, std::string_view, int>, std::size_t> places;
  const auto part_at = [&](BlockId block, std::string_view op = {}, int turn = 0) -> Part& {
    if (!block && part.count() == 1) return parts.emplace_back();
    const auto [place, is_new] = places.try_emplace({block, op, turn}, parts.size());
    return is_new ? parts.emplace_back() : parts[place->second];
  };
  for (const GroupId id : part.modules) {
    const Blocks::Module& module = blocks_.modules()[id];
    for (const GroupId child : module.children) {
      Part& own = part_at(blocks_.modules()[child].block);
      own.modules.push_back(child);
      own.cost += costs_[child];
    }
    std::map<std::string_view, int> turns;
    for (const NodeId node : module.nodes) {
      const Tally cost(view_, metric_, node);
      if (cost.number() <= 0 && !cost.unknown()) continue;
      const std::string& op = view_->graph.nodes[node].op;
      Part& own = part_at({}, op, turns[op]);
      own.turn = turns[op]++;
      own.nodes.push_back(node);
      own.cost += cost;
    }
  }
  return by_cost(std::move(parts));
}

std::vector<Part> Breakdown::one_by_one(const Part& part) const {
  std::vector<Part> parts;
  parts.reserve(part.count());
  for (const GroupId id : part.modules) parts.push_back({{id}, {}, costs_[id]});
  for (const NodeId id : part.nodes) parts.push_back({{}, {id}, Tally(view_, metric_, id)});
  return by_cost(std::move(parts));
}

bool Breakdown::is_list(const Part& part) const {
  return part.modules.size() > 1 && blocks_.name_of(part.modules).ends_with('*');
}

/// True for the layers of a transformer, and false for a plain sequence of convolutions.
bool Breakdown::has_named_parts(const Part& list) const {
  for (std::vector<Part> parts = inside(list); !parts.empty(); parts = inside(parts[0])) {
    if (amount(parts[0]) <= nearly_all * amount(list))
      return !parts[0].modules.empty() && !is_list(parts[0]);
    // Experts can take nearly all, and still have attention beside them.
    if (parts.size() > 1 && !parts[0].modules.empty() && !parts[1].modules.empty() &&
        !is_list(parts[0]) && amount(parts[1]) > amount(list) / 20)
      return true;
  }
  return false;
}

std::vector<Part> Breakdown::parts_of(const Part& part) const {
  std::vector<Part> parts =
      is_list(part) && !has_named_parts(part) ? one_by_one(part) : inside(part);
  if (parts.size() != 1) return parts;
  return parts[0].modules.empty() ? std::vector<Part>() : parts_of(parts[0]);
}

std::vector<Part> Breakdown::by_operator() const {
  std::map<std::string_view, Part> parts;
  for (const NodeId id : view_->graph.nodes.ids()) {
    Part& part =
        parts.try_emplace(view_->graph.nodes[id].op, Part{.of_operator = true}).first->second;
    part.nodes.push_back(id);
    part.cost += Tally(view_, metric_, id);
  }
  return by_cost({std::from_range, parts | std::views::values | std::views::as_rvalue});
}

std::vector<Part> Breakdown::main_parts() const {
  // If most of a trace's nodes are in no module, operators say more than inferred blocks do.
  const Graph& graph = view_->graph;
  if (graph.unlinked &&
      2 * std::ranges::count(graph.nodes, root_group, &Node::group) > std::ssize(graph.nodes))
    return by_operator();
  std::vector<Part> parts = inside({{root_group}, {}, total()});
  while (!parts.empty() && amount(parts[0]) > total().number() / 2) {
    const Part& first = parts[0];
    if (first.count() > 1 && !is_list(first) && amount(first) <= nearly_all * total().number())
      break;
    std::vector<Part> finer = parts_of(first);
    if (finer.empty() || (first.count() > 1 && amount(finer[0]) < amount(first) / 30))
      break;  // The parts are too many and too small.
    finer.append_range(parts | std::views::drop(1) | std::views::as_rvalue);
    parts = by_cost(std::move(finer));
  }
  // Divide a large list whose members have named parts, such as attention and MLP.
  std::vector<Part> named;
  for (Part& part : parts) {
    const bool divides =
        amount(part) > total().number() / 10 && is_list(part) && has_named_parts(part);
    std::vector<Part> finer = divides ? parts_of(part) : std::vector<Part>();
    if (finer.empty()) finer.push_back(std::move(part));
    named.append_range(finer | std::views::as_rvalue);
  }
  return by_cost(std::move(named));
}

std::string Breakdown::name_of(const Part& part) const {
  if (part.nodes.empty()) return blocks_.name_of(part.modules);
  const Node& first = view_->graph.nodes[part.nodes[0]];
  if (part.count() == 1 && first.group == root_group) return first.name;
  if (part.of_operator) return shown_operator(first.op);
  const std::vector modules(std::from_range, part.nodes | std::views::transform([&](NodeId id) {
                                               return blocks_.module_of(id);
                                             }));
  return blocks_.name_of(modules) + '/' + bare_operator(first.op) +
         (part.turn > 0 ? std::format("#{}", part.turn + 1) : "");
}

std::string Breakdown::type_of(const Part& part) const {
  if (part.modules.empty())
    return shown_operator(operator_of(view_->graph, view_.timings, part.nodes[0]));
  if (std::string type = blocks_.type_of(part.modules); !type.empty()) return type;
  const std::vector<Part> parts = inside({{part.modules[0]}});
  return parts.size() == 1 || (!parts.empty() && parts[0].modules.empty() &&
                               amount(parts[0]) > nearly_all * costs_[part.modules[0]].number())
             ? type_of(parts[0])
             : "";
}

std::vector<NodeId> Breakdown::nodes_in(const Part& part) const {
  return part.modules.empty() ? part.nodes : blocks_.nodes_in(part.modules);
}

std::string Breakdown::text(std::size_t most) const {
  std::vector<std::string> texts;
  for (const Part& part : main_parts() | std::views::take(most)) {
    if (amount(part) <= 0 || (!texts.empty() && amount(part) < total().number() / 100)) break;
    texts.push_back(std::format("{}{} {}", name_of(part),
                                part.count() > 1 ? std::format(" ×{}", part.count()) : "",
                                readable(amount(part) / total().number(), Unit::share)));
  }
  return join(texts, ", ");
}

}  // namespace layerheat
