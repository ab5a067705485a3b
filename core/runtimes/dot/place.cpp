#include "core/runtimes/dot/place.h"

#include <graphviz/cgraph.h>
#include <graphviz/gvc.h>

#include <array>
#include <map>
#include <memory>
#include <string>

#include "core/base/advice.h"
#include "core/base/result.h"

extern "C" gvplugin_library_t
    gvplugin_dot_layout_LTX_library;  // NOLINT(readability-identifier-naming)

namespace layerheat::dot {
namespace {

constexpr double points_per_inch = 72;

/// With only the dot plugin, Graphviz reads no configuration and loads no fonts.
GVC_t* context() {
  static std::array<lt_symlist_t, 2> plugins{
      {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {nullptr, nullptr}}};
  static GVC_t* const instance = gvContextPlugins(plugins.data(), 0);
  return instance;
}

Agsym_t* declare(Agraph_t* graph, int kind, std::string name, const char* value) {
  return agattr_text(graph, kind, name.data(), value);
}

std::string inches(int points) { return std::format("{}", points / points_per_inch); }

}  // namespace

Placement place(const Sketch& sketch) {
  GVC_t* const graphviz = context();
  std::string name = "g";
  const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> owner(
      agopen(name.data(), Agdirected, nullptr), agclose);
  Agraph_t* graph = owner.get();
  declare(graph, AGRAPH, "nslimit", "2");
  declare(graph, AGRAPH, "nodesep", "0.25");
  declare(graph, AGRAPH, "ranksep", "0.3");
  declare(graph, AGNODE, "label", "");
  declare(graph, AGNODE, "shape", "box");
  declare(graph, AGNODE, "fixedsize", "true");
  declare(graph, AGEDGE, "dir", "none");
  Agsym_t* rank = declare(graph, AGRAPH, "rank", "");
  Agsym_t* width = declare(graph, AGNODE, "width", "1");
  Agsym_t* height = declare(graph, AGNODE, "height", "1");
  Agsym_t* tail_port = declare(graph, AGEDGE, "tailport", "");
  Agsym_t* head_port = declare(graph, AGEDGE, "headport", "");

  std::vector<Agnode_t*> nodes;
  for (const Sketch::Box& box : sketch.boxes) {
    name = std::to_string(nodes.size());
    Agnode_t* node = nodes.emplace_back(agnode(graph, name.data(), 1));
    agxset(node, width, inches(box.width).c_str());
    agxset(node, height, inches(box.height).c_str());
    if (box.place == Sketch::Place::free) continue;
    name = box.place == Sketch::Place::top ? "source" : "sink";
    Agraph_t* row = agsubg(graph, name.data(), 1);
    agxset(row, rank, name.c_str());
    agsubnode(row, node, 1);
  }
  std::vector<Agedge_t*> edges;
  // dot shifts parallel edges sideways with no regard for boxes, so they share one route.
  std::map<std::pair<int, int>, Agedge_t*> routes;
  for (const Sketch::Edge& each : sketch.edges) {
    Agedge_t*& edge = routes[{each.from, each.to}];
    if (edge == nullptr)
      edge = agedge(graph, nodes.at(static_cast<std::size_t>(each.from)),
                    nodes.at(static_cast<std::size_t>(each.to)), nullptr, 1);
    edges.push_back(edge);
    if (each.from_bottom) agxset(edge, tail_port, "s");
    if (each.to_top) agxset(edge, head_port, "n");
  }
  if (gvLayout(graphviz, graph, "dot") != 0)
    fail(Fault::cannot_run, say("Graphviz could not lay out the graph."), advice::close_modules());

  const boxf bounds = GD_bb(graph);
  const auto flipped = [&](pointf point) {
    return Point{point.x - bounds.LL.x, bounds.UR.y - point.y};
  };
  Placement placement{.width = bounds.UR.x - bounds.LL.x, .height = bounds.UR.y - bounds.LL.y};
  for (Agnode_t* node : nodes) placement.centres.push_back(flipped(ND_coord(node)));
  for (Agedge_t* edge : edges) {
    Curve& curve = placement.curves.emplace_back();
    const splines* route = ED_spl(edge);
    for (std::size_t index = 0; route != nullptr && route->size > 0 && index < route->list[0].size;
         ++index)
      curve.push_back(flipped(route->list[0].list[index]));
  }
  gvFreeLayout(graphviz, graph);
  return placement;
}

}  // namespace layerheat::dot
