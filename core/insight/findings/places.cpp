#include "core/insight/findings/places.h"

#include <algorithm>
#include <set>

#include "core/base/text.h"
#include "core/model/graph/names.h"

namespace layerheat {
namespace {

/// Returns the path with a star for each number that tells siblings apart.
std::string starred(const std::string& path) {
  std::vector<std::string> names = split(path, '.');
  for (std::string& name : names) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (digits < name.size() && (digits == 0 || name[digits - 1] == '_'))
      name = name.substr(0, digits) + '*';
  }
  return join(names, ".");
}

std::string with_source(const std::string& name, const Node& node) {
  return node.source.empty() ? name : std::format("{} ({})", name, node.source);
}

}  // namespace

double total_us(const NodeTimes& times) {
  return std::ranges::fold_left(times | std::views::values, 0.0, std::plus{});
}

std::vector<NodeId> by_time(NodeTimes times) {
  std::ranges::stable_sort(times, std::greater{}, [](const auto& each) { return each.second; });
  std::vector<NodeId> nodes;
  std::set<NodeId> seen;
  for (const NodeId id : times | std::views::keys) {
    if (id && seen.insert(id).second) nodes.push_back(id);
  }
  return nodes;
}

std::string where_of(const Graph& graph, NodeId node) {
  return with_source(shown_layer(graph, graph.nodes[node]), graph.nodes[node]);
}

std::string where_of(const Graph& graph, const NodeTimes& times) {
  struct Alike {
    double time_us = 0;
    NodeId first;
    bool has_twins = false;
  };
  std::map<std::string, Alike> places;
  for (const auto& [id, time_us] : times) {
    const Node& node = graph.nodes[id];
    // The nodes outside any module are summed by their operator, or by their line.
    const std::string name =
        node.group == root_group ? shown_operator(node.op) : starred(shown_layer(graph, node));
    Alike& alike = places[with_source(name, node)];
    if (!alike.first) alike.first = id;
    alike.has_twins |= shown_layer(graph, node) != shown_layer(graph, graph.nodes[alike.first]);
    alike.time_us += time_us;
  }
  if (places.empty()) return {};
  const auto& [name, alike] =
      *std::ranges::max_element(places, {}, [](const auto& each) { return each.second.time_us; });
  return alike.has_twins && name != "*" ? name : where_of(graph, alike.first);
}

Message where_of(View view, const IdleTime& time) {
  if (!time.place.name.empty()) return verbatim(time.place.name);
  if (time.gap == IdleTime::Gap::blameless && time.cause == IdleCause::launch)
    return say("after a kernel's launch, until it starts");
  if (!time.place.node)
    return time.cause == IdleCause::unknown ? say("outside any recorded call")
                                            : say("the whole model");
  const Graph& graph = view->graph;
  if (time.is_long()) return say("before {}", where_of(graph, time.place.node));
  const Node& node = graph.nodes[time.place.node];
  const Group& module = graph.groups[node.group];
  if (!module.type.empty()) return verbatim(module.type);
  return verbatim(node.group == root_group ? node.op : starred(module.path));
}

std::vector<IdlePart> idle_parts(View view) {
  std::map<std::pair<IdleCause, std::string>, IdlePart> parts;
  for (const IdleTime& time : view.timings->idle_times()) {
    const Message where = where_of(view, time);
    parts.try_emplace({time.cause, where.text()}, time.cause, where).first->second.latency_us +=
        time.latency_us;
  }
  std::vector<IdlePart> sorted(std::from_range, parts | std::views::values);
  std::ranges::stable_sort(sorted, std::greater{}, &IdlePart::latency_us);
  return sorted;
}

Message cause_words(IdleCause cause) {
  return std::array{say("Data loader"),         say("Python code"),
                    say("Operator on the CPU"), say("Synchronization"),
                    say("Memory allocation"),   say("Compiling"),
                    say("Launching operators"), say("Unknown cause")}
      .at(std::to_underlying(cause));
}

}  // namespace layerheat
