#include "core/output/perfetto/trace_events.h"

#include <cmath>

#include "core/output/json/json.h"

namespace layerheat {
namespace {

/// Counts in whole nanoseconds, so that no rounding makes a slice outlast the one around it.
class Track {
 public:
  void begin(const std::string& name, const char* category, Json arguments = Json::object()) {
    events_.push_back({{"ph", "B"},
                       {"pid", 1},
                       {"tid", 1},
                       {"ts", now_us()},
                       {"name", name},
                       {"cat", category},
                       {"args", std::move(arguments)}});
  }
  void end(double after_us = 0) {
    now_ns_ += std::round(after_us * 1000);
    events_.push_back({{"ph", "E"}, {"pid", 1}, {"tid", 1}, {"ts", now_us()}});
  }
  void label(const char* what, const std::string& name) {
    events_.push_back(
        {{"ph", "M"}, {"pid", 1}, {"tid", 1}, {"name", what}, {"args", {{"name", name}}}});
  }
  [[nodiscard]] Json events() && { return std::move(events_); }

 private:
  [[nodiscard]] double now_us() const { return now_ns_ / 1000; }

  Json events_ = Json::array();
  double now_ns_ = 0;
};

Json arguments_of(View view, NodeId id) {
  const Timings& profile = *view.timings;
  const Graph& graph = view->graph;
  Costs costs;
  std::vector<std::string> names;
  for (const NodeId member : profile.timed(id)->members) {
    costs += view->counts.nodes[member];
    names.push_back(graph.nodes[member].name);
  }
  return {{"nodes", names},
          {"params", json_of(costs.params)},
          {"flops", json_of(costs.flops)},
          {"p5_us", profile.nodes[id].latency->p5},
          {"p95_us", profile.nodes[id].latency->p95},
          {"kernels", profile.timed(id)->kernels}};
}

}  // namespace

Result<std::string> to_trace_events(View view) {
  if (!view.timings)
    return error(Fault::usage, say("A trace needs timings, and there are none."),
                 say("Profile the model first."));
  const Timings& profile = *view.timings;
  const Graph& graph = view->graph;
  Track track;
  track.label("process_name", view->file_name());
  track.label("thread_name", "Medians on " + profile.device_and_source().text());
  GroupId open = root_group;
  const std::function<void(GroupId)> enter = [&](GroupId group) {
    for (; !graph.within(group, open); open = graph.groups[open].parent) track.end();
    if (group == open) return;
    enter(graph.groups[group].parent);
    track.begin(graph.groups[open = group].path, "module");
  };
  for (const NodeId id : graph.nodes.ids()) {
    if (!profile.nodes[id].latency) continue;
    enter(graph.nodes[id].group);
    track.begin(operator_of(graph, view.timings, id), "node", arguments_of(view, id));
    track.end(profile.nodes[id].latency->median);
  }
  enter(root_group);
  std::vector<TimePart> rest = profile.overheads;
  rest.push_back({TimeKind::unattributed, profile.unattributed_us});
  for (const TimePart& part : rest) {
    if (part.latency_us <= 0) continue;
    track.begin(std::string(name_of(part.kind)), "overhead");
    track.end(part.latency_us);
  }
  return json_text({{"displayTimeUnit", "ns"}, {"traceEvents", std::move(track).events()}});
}

}  // namespace layerheat
