// page/graph.js says what the keys mean.
#include <cmath>
#include <format>

#include <map>
#include "core/base/enum_names.h"
#include "core/insight/breakdown/breakdown.h"
#include "core/insight/facts/facts.h"
#include "core/insight/facts/first_screen.h"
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
  if (item.small) return "light";
  if (item.form == Item::Form::stack) return "stack";
  return item.layer ? "layer" : "module";
}

Json labels_of(const Item& item) {
  std::string title = item.form == Item::Form::light ? std::format("{} cheap nodes", item.operators)
                                                     : item.title + item.kernel;
  if (item.turn > 0) title += std::format(" ({} of {})", item.turn, item.turns);
  std::string subtitle = item.type == Item::Type::module && item.subtitle.empty()
                             ? std::format("{} nodes", item.operators)
                             : item.subtitle;
  if (item.form == Item::Form::stack) subtitle = std::format("{} more, included above", item.twins);
  if (item.tensor && item.twins > 1)
    subtitle = std::format("{} tensors of {}", item.twins, item.subtitle);
  return {shape_of_item(item), title, subtitle};
}

/// Returns [amount, is a lower bound, words that replace the amount, the noise in the amount]. The
/// last two are left out if there are none.
Json figure_of(const Tally& tally) {
  const auto rounded = [](double number) { return std::round(number * 1000) / 1000; };
  const Cell cell = tally.cell();
  if (!cell.number() && !tally.unknown()) return {0, false, readable(cell, Unit::text)};
  Json figure{rounded(tally.number()), cell.lower_bound || tally.unknown()};
  if (tally.heat() < tally.number()) figure[3] = rounded(tally.number() - tally.heat());
  return figure;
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

/// Returns the outermost items that hold only nodes of the part.
Json items_of(const Breakdown& breakdown, const Part& part, const Outline& outline,
              const IdVector<ItemId, Tally>& costs) {
  std::map<ItemId, double> held;
  const std::vector<NodeId> nodes = breakdown.nodes_in(part);
  for (const NodeId id : nodes) {
    const double cost = Tally(breakdown.view(), breakdown.metric(), id).number();
    for (ItemId at = outline.item_of[id]; cost > 0 && at != root_item;
         at = outline.module_around(at))
      held[at] += cost;
  }
  const auto is_whole = [&](ItemId id) {
    return id != root_item && held.at(id) >= 0.999 * costs[id].number();
  };
  Json items = Json::array();
  for (const ItemId id : held | std::views::keys) {
    if (is_whole(id) && !is_whole(outline.module_around(id))) items.push_back(id.value);
  }
  return items;
}

Json parts_data(const Breakdown& breakdown, const Outline& outline,
                const IdVector<ItemId, Tally>& costs) {
  Json parts = Json::array();
  for (const Part& part : breakdown.parts())
    parts.push_back({{"name", breakdown.label_of(part).printable_text()},
                     {"type", breakdown.type_of(part)},
                     {"figure", figure_of(part.cost)},
                     {"named", part.pieces.empty()},
                     {"items", items_of(breakdown, part, outline, costs)},
                     {"item", breakdown.item_of(part, outline).value}});
  return parts;
}

}  // namespace

Json graph_data(const Layout& layout, std::span<const Breakdown> breakdowns, Pool& pool) {
  const View view = breakdowns[0].view();
  const Outline& outline = layout.outline;
  Json data{{"name", view->file_name()}, {"unlinked", view->graph.unlinked}};
  for (const char* list : {"items", "stacks", "open", "figures", "parts", "headlines"})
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
  for (const ItemId id : first_view(breakdowns[0], outline)) data["open"].push_back(id.value);
  for (const Breakdown& breakdown : breakdowns) {
    Json& figures = data["figures"].emplace_back(Json::array());
    const IdVector<ItemId, Tally> costs = tally_items(view, outline, breakdown.metric());
    for (const Tally& tally : costs) figures.push_back(pool.add(figure_of(tally)));
    data["parts"].push_back(parts_data(breakdown, outline, costs));
    data["headlines"].push_back(headline(breakdown).printable_text());
  }
  return data;
}

}  // namespace layerheat::html
