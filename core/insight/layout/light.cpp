#include "core/insight/layout/light.h"

#include <algorithm>
#include <numeric>

#include "core/insight/layout/pieces.h"
#include "core/insight/layout/together.h"

namespace layerheat {
namespace {

constexpr std::ptrdiff_t fewest_gathered = 3;

void gather_in(Outline& outline, ItemId group, const std::vector<InnerLink>& links) {
  const std::vector<ItemId> children = outline.items[group].children;
  Places unit_of(children.size());
  std::ranges::iota(unit_of, 0U);
  const auto root_of = [&](std::size_t place) {
    while (unit_of[place] != place) place = unit_of[place] = unit_of[unit_of[place]];
    return place;
  };
  std::vector<std::pair<std::size_t, std::size_t>> edges;
  edges.reserve(links.size());
  for (const InnerLink& link : links) {
    edges.emplace_back(link.from, link.to);
    if (outline.items[children[link.from]].light && outline.items[children[link.to]].light)
      unit_of[root_of(link.to)] = root_of(link.from);
  }
  std::vector<std::ptrdiff_t> sizes(children.size());
  for (std::size_t place = 0; place < children.size(); ++place)
    ++sizes[unit_of[place] = root_of(place)];
  for (std::size_t place = 0; place < children.size(); ++place) {
    if (sizes[unit_of[place]] < fewest_gathered) unit_of[place] = place;
  }
  if (std::ranges::max(sizes) < fewest_gathered) return;

  std::vector<ItemId> gathered;
  for (const Places& piece : keep_together(unit_of, edges)) {
    std::vector<ItemId> members;
    for (const std::size_t place : piece) members.push_back(children[place]);
    if (std::ssize(piece) < fewest_gathered || piece.size() == children.size()) {
      gathered.append_range(members);
    } else {
      gathered.push_back(outline.wrap(members, {.form = Item::Form::light, .small = true}));
    }
  }
  outline.items[group].children = std::move(gathered);
}

}  // namespace

bool is_light(const Graph& graph, const Node& node) {
  const auto is_weight = [&](TensorId id) { return graph.tensors[id].role == Role::param; };
  const auto is_mask_or_index = [&](TensorId id) {
    const DType dtype = graph.tensors[id].type.dtype;
    return dtype == DType::boolean || dtype == DType::int64;
  };
  if (node.kind() <= Kind::recurrent || std::ranges::any_of(node.inputs, is_weight)) return false;
  return node.operation.steps.empty() || (std::ranges::all_of(node.inputs, is_mask_or_index) &&
                                          std::ranges::all_of(node.outputs, is_mask_or_index));
}

void gather_light_nodes(Outline& outline) {
  const auto groups = links_inside(outline, [&](ItemId id) {
    return std::ranges::count_if(outline.items[id].children, [&](ItemId child) {
             return outline.items[child].light;
           }) >= fewest_gathered;
  });
  for (const auto& [group, links] : groups) gather_in(outline, group, links);
}

}  // namespace layerheat
