// page/graph.js says what the keys mean.
#include <cmath>
#include <format>

#include "core/base/enum_names.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/facts/facts.h"
#include "core/insight/layout/opening.h"
#include "core/insight/metrics/item_costs.h"
#include "core/output/html/page_data.h"

namespace layerheat::html {
namespace {

/// Returns the box at whose border an edge ends, or -1.
int box_at(const Scene& scene, const RectIndex& index, Point point) {
  constexpr double reach = 3;
  const auto found =
      index.meeting({point.x - reach, point.y - reach, 2 * reach, 2 * reach}, scene.boxes);
  return found.empty() ? -1 : static_cast<int>(found[0] - scene.boxes.data());
}

/// Adds a module's layout, its "room". Repeated blocks share one, but not children or tensors.
void add_room(const Scene& scene, Json& item, Pool& pool) {
  const auto whole = [](double length) { return std::lround(length); };
  Json boxes = Json::array();
  Json edges = Json::array();
  item["children"] = item["tensors"] = Json::array();
  for (const auto& [child, rect, open, ports, output] : scene.boxes) {
    boxes.push_back({whole(rect.x), whole(rect.y), whole(rect.width), whole(rect.height)});
    item["children"].push_back(child.value);
  }
  const RectIndex index(scene.boxes);
  for (const Scene::Edge& edge : scene.edges) {
    const auto curve = scene.curve(edge);
    Json& entry = edges.emplace_back(
        Json{box_at(scene, index, curve.front()), box_at(scene, index, curve.back())});
    for (const Point& point : curve) entry.insert(entry.end(), {whole(point.x), whole(point.y)});
    item["tensors"].push_back(edge.tensor.value);
  }
  item["room"] = pool.add({{"width", whole(scene.width)},
                           {"height", whole(scene.height)},
                           {"boxes", boxes},
                           {"edges", edges}});
}

std::string_view shape_of_item(const Item& item) {
  if (item.tensor) return "terminal";
  if (item.light || item.form == Item::Form::light) return "light";
  if (item.form == Item::Form::stack) return "stack";
  return item.layer ? "layer" : "module";
}

Json labels_of(const Item& item) {
  std::string title =
      item.form == Item::Form::light ? std::format("{} light nodes", item.operators) : item.title;
  if (item.turn > 0) title += std::format(", part {}", item.turn);
  std::string subtitle = item.type == Item::Type::module && item.subtitle.empty()
                             ? std::format("{} nodes", item.operators)
                             : item.subtitle;
  if (item.form == Item::Form::stack)
    subtitle = std::format("{} more, already counted", item.twins);
  if (item.tensor && item.twins > 1)
    subtitle = std::format("{} tensors of {}", item.twins, item.subtitle);
  return {shape_of_item(item), title, subtitle};
}

/// Returns [amount, is a lower bound], with a third element for words that replace the amount.
Json figure_of(const Tally& tally) {
  const Cell cell = tally.cell();
  if (cell.number() || tally.unknown())
    return {std::round(tally.number() * 1000) / 1000, cell.lower_bound || tally.unknown()};
  return {0, false, readable(cell, Unit::text)};
}

/// Returns the places in the pool of what a click on a node shows. Each is a label and its lines.
Json node_facts(View view, NodeId id, Pool& pool) {
  constexpr std::size_t most_lines = 12;
  Json places = Json::array();
  for (const Fact& fact : facts(view, id)) {
    // The page has the metrics already, since it colours the boxes by them.
    if (fact.topic == Fact::Topic::metric) continue;
    std::vector<std::string> lines = fact.plain_lines();
    if (const std::size_t all = lines.size(); all > most_lines) {
      lines.resize(most_lines);
      lines.push_back(std::format("and {} more", all - most_lines));
    }
    lines.insert(lines.begin(), fact.label.text());
    if (lines.size() > 1) places.push_back(pool.add(lines));
  }
  return places;
}

Json item_data(View view, const Layout& layout, ItemId id, Pool& pool) {
  const Graph& graph = view->graph;
  const Item& item = layout.outline.items[id];
  Json data{{"labels", pool.add(labels_of(item))}};
  if (item.type == Item::Type::module && item.form == Item::Form::named)
    data["name"] = graph.groups[item.group].path;
  if (const auto scene = layout.scenes.find(id); scene != layout.scenes.end())
    add_room(scene->second, data, pool);
  if (!item.node) return data;
  data["name"] = graph.nodes[item.node].name;
  data["facts"] = node_facts(view, item.node, pool);
  for (const NodeId other : item.folded) {
    if (graph.nodes[other].forward && writes_memory(graph.nodes[other].kind()))
      data["backward"].push_back(node_facts(view, other, pool));
  }
  return data;
}

/// Returns the deepest item that holds the part's whole first module, or its first node.
ItemId item_of_part(const Outline& outline, const Blocks& blocks, const Part& part) {
  const std::vector<NodeId> nodes = part.modules.empty()
                                        ? std::vector{part.nodes.at(0)}
                                        : blocks.nodes_in(std::span(part.modules).first(1));
  ItemId found = nodes.empty() ? root_item : outline.item_of[nodes[0]];
  const auto holds = [&](NodeId node) {
    ItemId at = outline.item_of[node];
    while (at && at != found) at = outline.items[at].parent;
    return at == found;
  };
  while (found != root_item && 2 * std::ranges::count_if(nodes, holds) <= std::ssize(nodes))
    found = outline.module_around(found);
  return found;
}

Json parts_data(View view, const Outline& outline, const Blocks& blocks, Metric metric) {
  constexpr std::size_t most_parts = 8;
  const Breakdown breakdown(view, blocks, metric);
  Json parts = Json::array();
  for (const Part& part : breakdown.main_parts() | std::views::take(most_parts))
    parts.push_back({{"name", breakdown.name_of(part)},
                     {"type", breakdown.type_of(part)},
                     {"count", part.count()},
                     {"figure", figure_of(part.cost)},
                     {"item", item_of_part(outline, blocks, part).value}});
  return parts;
}

}  // namespace

Json graph_data(View view, const Layout& layout, std::span<const Metric> metrics, Pool& pool) {
  const Outline& outline = layout.outline;
  const Blocks blocks(view, outline);
  Json data{{"name", view->file_name()}, {"unlinked", view->graph.unlinked}};
  for (const char* list : {"items", "stacks", "open", "figures", "parts"})
    data[list] = Json::array();
  if (view.timings)
    data["device"] = std::format("{}, {}", view.timings->environment().device_text(),
                                 view.timings->recording.source_words().text());
  for (const ItemId id : outline.items.ids())
    data["items"].push_back(item_data(view, layout, id, pool));
  for (const Stack& stack : outline.stacks) {
    Json copies = Json::array();
    for (const auto& [copy, first] : stack.copies)
      copies.insert(copies.end(), {copy.value, first.value});
    data["stacks"].push_back(
        {{"first", stack.first.value}, {"rest", stack.rest.value}, {"copies", std::move(copies)}});
  }
  for (const ItemId id : modules_to_open(outline, item_costs(view, outline, metrics[0])))
    data["open"].push_back(id.value);
  for (const Metric metric : metrics) {
    Json& figures = data["figures"].emplace_back(Json::array());
    for (const Tally& tally : tally_items(view, outline, metric))
      figures.push_back(pool.add(figure_of(tally)));
    data["parts"].push_back(parts_data(view, outline, blocks, metric));
  }
  return data;
}

}  // namespace layerheat::html
