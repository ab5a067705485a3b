#include "core/insight/breakdown/breakdown.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/base/hash.h"
#include "core/insight/layout/stacks.h"

namespace layerheat {
namespace {

constexpr double nearly_all = 0.85;
/// A part with this share says nothing by itself, so it is divided even into unnamed runs.
constexpr double all_but_crumbs = 0.95;
constexpr double least_named_share = 0.01;
constexpr std::size_t runs_made = 8;

double amount(const Part& part) { return part.cost.number(); }

std::vector<Part> by_cost(std::vector<Part> parts) {
  std::erase_if(parts, [](const Part& part) { return amount(part) <= 0 && !part.cost.unknown(); });
  std::ranges::stable_sort(parts, std::greater{}, amount);
  return parts;
}

double amount_from(const std::vector<Part>& parts, std::size_t first) {
  double sum = 0;
  for (const Part& part : parts | std::views::drop(first)) sum += amount(part);
  return sum;
}

/// Whether the parts that get no name of their own would together be smaller than the first.
bool has_leader(const std::vector<Part>& parts) {
  return parts.size() <= Breakdown::most_parts ||
         amount_from(parts, Breakdown::most_parts - 1) < amount(parts[0]);
}

/// Puts the smallest parts into a remainder. Requires `has_leader`.
std::vector<Part> with_remainder(std::vector<Part> parts) {
  const double least = least_named_share * amount_from(parts, 0);
  std::size_t named =
      parts.size() > Breakdown::most_parts ? Breakdown::most_parts - 1 : parts.size();
  while (named > 1 && amount(parts[named - 1]) < least &&
         amount_from(parts, named - 1) < amount(parts[0]))
    --named;
  if (parts.size() - named < 2) return parts;
  Part rest =
      remainder_of({std::from_range, parts | std::views::drop(named) | std::views::as_rvalue});
  parts.resize(named);
  parts.push_back(std::move(rest));
  return parts;
}

/// Joins neighbours into runs that each cost less than the costliest part, if few enough do. If
/// not, no part stands out, and the runs have about equal costs.
std::vector<Part> in_runs(std::vector<Part> parts) {
  const double whole = amount_from(parts, 0);
  const double most = std::ranges::max(parts | std::views::transform(amount));
  std::vector<std::size_t> places;
  for (double in_run = 0; const Part& part : parts) {
    const bool begins = !places.empty() && in_run + amount(part) >= most;
    places.push_back(places.empty() ? 0 : places.back() + (begins ? 1 : 0));
    in_run = (begins ? 0 : in_run) + amount(part);
  }
  if (places.back() >= Breakdown::most_parts) {
    for (double before = 0; auto [part, place] : std::views::zip(parts, places)) {
      place = std::min(static_cast<std::size_t>(runs_made * (before + (amount(part) / 2)) / whole),
                       runs_made - 1);
      before += amount(part);
    }
  }
  std::vector<std::vector<Part>> runs(places.back() + 1);
  for (auto [part, place] : std::views::zip(parts, places)) runs[place].push_back(std::move(part));
  std::vector<Part> joined;
  for (std::vector<Part>& run : runs) {
    joined.push_back(run.size() == 1 ? std::move(run[0]) : remainder_of(std::move(run)));
    if (!joined.back().pieces.empty()) joined.back().form = Part::Form::run;
  }
  return by_cost(std::move(joined));
}

}  // namespace

Part remainder_of(std::vector<Part> parts) {
  Part rest{.form = Part::Form::remainder, .pieces = std::move(parts)};
  for (const Part& piece : rest.pieces) rest.cost += piece.cost;
  return rest;
}

Breakdown::Breakdown(View view, std::shared_ptr<const Blocks> blocks, Metric metric)
    : view_(view),
      blocks_(std::move(blocks)),
      metric_(metric),
      modules_(blocks_->modules().size()) {
  summarize(root_group);
  if (total().number() > 0) parts_ = with_remainder(main_parts());
}

/// Only products and the modules around them make a structure. An exporter puts masks and shared
/// constants into the first of several equal blocks, and that must not set the block apart.
void Breakdown::summarize(GroupId id) {
  const Blocks::Module& module = blocks_->modules()[id];
  Summary& own = modules_[id];
  const auto note_first = [&](NodeId node) {
    if (node && (!own.first || node < own.first)) own.first = node;
  };
  std::pair<std::int64_t, std::string_view> main_operator{-1, ""};
  for (const NodeId each : module.nodes) {
    const Tally cost(view_, metric_, each);
    const Node& node = view_->graph.nodes[each];
    own.cost += cost;
    if (cost.number() > 0) note_first(each);
    if (node.pass != Pass::forward) continue;
    own.macs += view_->counts.nodes[each].macs.value / 1024;  // The sum must not overflow.
    if (node.kind() >= Kind::convolution && node.kind() <= Kind::recurrent)
      own.products |= std::uint64_t{1} << std::to_underlying(node.kind());
    main_operator = std::max(main_operator, {view_->counts.nodes[each].flops.value, node.op});
  }
  std::uint64_t layers = 0;
  for (const GroupId child : module.children) {
    summarize(child);
    const Summary& inner = modules_[child];
    own.cost += inner.cost;
    own.macs += inner.macs;
    own.products |= inner.products;
    note_first(inner.first);
    if (inner.products != 0 && !blocks_->is_found(child))
      layers += Hash().add(blocks_->own_name(child)).add(inner.structure).value();
  }
  // In a file with no classes, the operator tells a norm from an activation.
  const bool is_bare_layer = module.type.empty() && module.children.empty() && own.products == 0;
  if (!blocks_->is_found(id))
    own.structure = Hash()
                        .add(module.type)
                        .add(own.products)
                        .add(layers)
                        .add(is_bare_layer ? main_operator.second : std::string_view())
                        .value();
}

/// Returns a key for each child, which is equal for children that are summed. Numbered siblings of
/// one structure are summed if all do the same amount of work, or if they follow each other and are
/// most of their list. Otherwise two unequal stages would outrank a third that is larger than both.
std::vector<std::uint64_t> Breakdown::keys_of_children(GroupId parent) const {
  struct Class {
    std::size_t first = 0;
    std::size_t members = 0;
    bool consecutive = true;
    bool equal = true;
  };
  const std::vector<GroupId>& children = blocks_->modules()[parent].children;
  std::vector<std::uint64_t> keys;
  std::unordered_map<std::uint64_t, Class> classes;
  std::map<BlockId, std::size_t> listed;
  for (const GroupId child : children) {
    ++listed[blocks_->modules()[child].block];
    const std::uint64_t key =
        Hash().add(blocks_->modules()[child].block.value).add(modules_[child].structure).value();
    Class& own = classes.try_emplace(key, Class{keys.size()}).first->second;
    own.consecutive = own.first + own.members++ == keys.size() && own.consecutive;
    own.equal = own.equal && modules_[child].macs == modules_[children[own.first]].macs;
    keys.push_back(key);
  }
  for (auto [key, child] : std::views::zip(keys, children)) {
    const Class& own = classes[key];
    const bool is_row =
        own.consecutive && (own.equal || 2 * own.members > listed[blocks_->modules()[child].block]);
    if (!blocks_->is_found(child) && !is_row && (!own.equal || modules_[child].macs == 0))
      key = Hash().add(key).add(blocks_->own_name(child)).value();
  }
  return keys;
}

/// Returns a key that is equal for the nodes that repeated calls of one layer leave in a graph.
std::uint64_t Breakdown::call_site(NodeId id) const {
  const Graph& graph = view_->graph;
  const Node& node = graph.nodes[id];
  Hash hash;
  hash.add(node.op).add(node.group.value).add(std::to_underlying(node.pass));
  for (const TensorId input : node.inputs) {
    const TensorId weight = graph.viewed_tensor(input);
    if (graph.tensors[weight].role == Role::param) return hash.add(weight.value).value();
  }
  return (node.group == root_group ? hash.add(id.value) : hash.add(fingerprint(graph, node)))
      .value();
}

/// Returns the modules directly inside the part's modules, and those modules' own nodes.
std::vector<Part> Breakdown::inside(const Part& part) const {
  std::vector<Part> parts;
  std::unordered_map<std::uint64_t, std::size_t> places;
  const auto part_at = [&](std::uint64_t key) -> Part& {
    const auto [place, is_new] = places.try_emplace(key, parts.size());
    return is_new ? parts.emplace_back() : parts[place->second];
  };
  for (const GroupId id : part.modules) {
    const Blocks::Module& module = blocks_->modules()[id];
    const std::vector<std::uint64_t> keys = keys_of_children(id);
    for (const auto [child, key] : std::views::zip(module.children, keys)) {
      Part& own = part_at(key);
      own.modules.push_back(child);
      own.cost += modules_[child].cost;
    }
    std::map<std::string_view, int> sites_of_operator;
    std::unordered_map<std::uint64_t, int> turns;
    for (const NodeId node : module.nodes) {
      const Tally cost(view_, metric_, node);
      if (cost.number() <= 0 && !cost.unknown()) continue;
      const std::string& op = view_->graph.nodes[node].op;
      const auto [site, is_new] = turns.try_emplace(call_site(node));
      if (is_new) site->second = sites_of_operator[op]++;
      Part& own = part_at(Hash().add(op).add(site->second).value());
      own.turn = site->second;
      own.nodes.push_back(node);
      own.cost += cost;
    }
  }
  return by_cost(std::move(parts));
}

std::vector<Part> Breakdown::one_by_one(const Part& part) const {
  std::vector<Part> parts;
  parts.reserve(part.count());
  for (const GroupId id : part.modules) parts.push_back({{id}, {}, modules_[id].cost});
  for (const NodeId id : part.nodes) parts.push_back({{}, {id}, Tally(view_, metric_, id)});
  return by_cost(std::move(parts));
}

/// True for siblings, as in layers.*, and false for cousins, as in layers.*.mlp.
bool Breakdown::is_list(const Part& part) const {
  return part.modules.size() > 1 &&
         blocks_->modules()[part.modules[0]].parent == blocks_->modules()[part.modules[1]].parent;
}

/// True for the layers of a transformer, and false for a plain sequence of convolutions.
bool Breakdown::has_named_parts(const Part& list) const {
  const auto is_named = [&](const Part& part) {
    return !part.modules.empty() && !is_list(part) &&
           blocks_->own_name(part.modules[0]).find_first_not_of("0123456789") != std::string::npos;
  };
  for (std::vector<Part> parts = inside(list); !parts.empty(); parts = inside(parts[0])) {
    if (amount(parts[0]) <= nearly_all * amount(list)) return is_named(parts[0]);
    // Experts can take nearly all, and still have attention beside them.
    if (parts.size() > 1 && is_named(parts[0]) && !parts[1].modules.empty() &&
        amount(parts[1]) > amount(list) / 20)
      return true;
  }
  return false;
}

std::vector<Part> Breakdown::parts_of(const Part& part) const {
  if (!part.pieces.empty()) return by_cost(part.pieces);
  const bool singly =
      part.form == Part::Form::of_operator || (is_list(part) && !has_named_parts(part));
  std::vector<Part> parts = singly ? one_by_one(part) : inside(part);
  if (parts.size() != 1) return parts;
  return parts[0].modules.empty() ? std::vector<Part>() : parts_of(parts[0]);
}

std::vector<Part> Breakdown::by_operator(std::span<const NodeId> nodes) const {
  std::map<std::string_view, Part> parts;
  for (const NodeId id : nodes) {
    Part& part = parts[view_->graph.nodes[id].op];
    part.form = Part::Form::of_operator;
    part.nodes.push_back(id);
    part.cost += Tally(view_, metric_, id);
  }
  return by_cost({std::from_range, parts | std::views::values | std::views::as_rvalue});
}

/// Joins parts that are too many and too small: loose nodes by their operator if that tells them
/// apart, and otherwise neighbours into runs.
std::vector<Part> Breakdown::condensed(std::vector<Part> parts) const {
  const double whole = amount_from(parts, 0);
  std::vector<Part> joined;
  std::vector<NodeId> loose;
  for (const Part& part : parts) {
    if (part.nodes.empty()) joined.push_back(part);
    loose.append_range(part.nodes);
  }
  joined.append_range(by_operator(loose));
  joined = by_cost(std::move(joined));
  if (has_leader(joined) && amount(joined[0]) <= nearly_all * whole) return joined;

  std::ranges::stable_sort(parts, {}, [&](const Part& part) {
    return part.nodes.empty() ? modules_[part.modules[0]].first : part.nodes[0];
  });
  return in_runs(std::move(parts));
}

bool Breakdown::worth_dividing(const Part& part) const {
  if (part.modules.empty()) return false;
  if (!is_list(part)) return share_of(part) > (part.count() > 1 ? nearly_all : 0.5);
  if (has_named_parts(part)) return true;
  // To rank layers that do the same work would be to rank noise.
  const auto is_like_first = [&](GroupId id) {
    return modules_[id].cost.number() < 1.5 * amount(part) / static_cast<double>(part.count()) &&
           modules_[id].macs == modules_[part.modules[0]].macs;
  };
  return share_of(part) > 0.5 && !std::ranges::all_of(part.modules, is_like_first);
}

/// Returns the list of layers that is all that the part holds, if the list is not worth dividing.
std::optional<Part> Breakdown::only_twins_in(const Part& part) const {
  if (is_list(part)) return std::nullopt;
  std::vector<Part> inner = inside(part);
  if (inner.size() != 1 || inner[0].modules.empty()) return std::nullopt;
  if (!is_list(inner[0])) return only_twins_in(inner[0]);
  return worth_dividing(inner[0]) ? std::nullopt : std::optional(std::move(inner[0]));
}

std::vector<Part> Breakdown::by_kind(std::vector<Part> operators) const {
  std::map<Kind, std::vector<Part>> alike;
  for (Part& part : operators)
    alike[view_->graph.nodes[part.nodes[0]].kind()].push_back(std::move(part));
  std::vector<Part> parts;
  for (std::vector<Part>& own : alike | std::views::values) {
    parts.push_back(own.size() == 1 ? std::move(own[0]) : remainder_of(std::move(own)));
    if (!parts.back().pieces.empty()) parts.back().form = Part::Form::of_kind;
  }
  return by_cost(std::move(parts));
}

/// If most of a trace's cost is in no module, its operators say more than inferred blocks do.
/// Returns nothing for any other graph.
std::vector<Part> Breakdown::without_modules() const {
  const Graph& graph = view_->graph;
  if (!graph.unlinked) return {};
  std::vector<NodeId> loose = graph.all_nodes();
  std::erase_if(loose, [&](NodeId id) { return graph.nodes[id].group != root_group; });
  if (measure(view_, metric_, loose).number() < total().number() / 2) return {};
  std::vector<Part> parts = by_operator(graph.all_nodes());
  if (has_leader(parts)) return parts;
  std::vector<Part> kinds = by_kind(parts);
  const Part& first = kinds[0].pieces.empty() ? kinds[0] : kinds[0].pieces[0];
  const bool says_much = has_leader(kinds) && graph.nodes[first.nodes[0]].kind() != Kind::unknown;
  return says_much ? kinds : in_runs(std::move(parts));
}

/// Only the first part is ever divided, and only if one of its pieces then comes first. Otherwise
/// a smaller module would lead merely because it was left whole.
std::vector<Part> Breakdown::main_parts() const {
  if (std::vector<Part> parts = without_modules(); !parts.empty()) return parts;
  std::vector<Part> parts = inside({{root_group}, {}, total()});
  if (!has_leader(parts)) return condensed(std::move(parts));
  for (bool last = false; !last;) {
    const Part& first = parts[0];
    const bool hides_majority =
        first.modules.size() > 1 && std::ranges::any_of(first.modules, [&](GroupId id) {
          return modules_[id].cost.number() > total().number() / 2;
        });
    if (!hides_majority && !worth_dividing(first)) break;
    if (std::optional<Part> twins = hides_majority ? std::nullopt : only_twins_in(first)) {
      if (share_of(first) >= all_but_crumbs) parts[0] = std::move(*twins);
      break;
    }
    std::vector<Part> finer = hides_majority ? one_by_one(first) : parts_of(first);
    if (finer.empty()) break;
    // A layer's name says more than those of its nodes.
    if (finer[0].modules.empty() && (amount(finer[0]) > nearly_all * amount(first) ||
                                     (first.count() > 1 && share_of(first) < all_but_crumbs)))
      break;
    last = !has_leader(finer);
    if (last && share_of(first) < all_but_crumbs) break;
    if (last) finer = condensed(std::move(finer));
    if (parts.size() > 1 && amount(finer[0]) <= amount(parts[1])) break;
    finer.append_range(parts | std::views::drop(1));
    finer = by_cost(std::move(finer));
    if (!has_leader(finer)) break;
    parts = std::move(finer);
  }
  return parts;
}

std::vector<NodeId> Breakdown::nodes_in(const Part& part) const {
  std::vector<NodeId> nodes = part.modules.empty() ? part.nodes : blocks_->nodes_in(part.modules);
  for (const Part& piece : part.pieces) nodes.append_range(nodes_in(piece));
  return nodes;
}

}  // namespace layerheat
