#include <format>

#include "core/base/enum_names.h"
#include "core/base/text.h"
#include "core/model/costs/rules.h"
#include "core/output/html/page_data.h"

namespace layerheat::html {
namespace {

using Texts = std::vector<std::string>;

Texts timing_lines(const Analysis& analysis, NodeId id) {
  const NodeTiming& own = analysis.profile()->nodes[id];
  if (own.fused_into) return {"timed with " + analysis.graph.nodes[own.fused_into].name};
  if (!own.latency) return {};
  Texts lines{std::format("{} ({})", time_text(own.latency->median),
                          name_of(analysis.profile()->recording.source))};
  if (const auto& point = own.roofline)
    lines.push_back(std::format("bound by {}, at {} of that limit", name_of(point->bound),
                                readable(point->efficiency, Unit::share)));
  return lines;
}

}  // namespace

Json node_facts(const Analysis& analysis, NodeId id, Pool& pool) {
  const Graph& graph = analysis.graph;
  const Node& node = graph.nodes[id];
  Json facts = Json::array();
  const auto add = [&](const char* label, Texts lines) {
    std::erase(lines, "");
    if (lines.empty()) return;
    lines.insert(lines.begin(), label);
    facts.push_back(pool.add(lines));
  };
  const auto types_of = [&](const std::vector<TensorId>& tensors, bool stored) {
    constexpr std::size_t most_listed = 8;
    Texts lines;
    for (const TensorId tensor : tensors) {
      const TensorType& type = graph.tensors[tensor].type;
      if (graph.tensors[tensor].stored() == stored)
        lines.push_back(std::format("{} {}", type.text("×"), type.dtype_text()));
    }
    if (const std::size_t all = lines.size(); all > most_listed) {
      lines.resize(most_listed);
      lines.push_back(std::format("and {} more", all - most_listed));
    }
    return lines;
  };
  add("Operator", {node.op});
  add("Formula", texts_of(rules::formula(node.operation)));
  add("Source", {node.source});
  if (analysis.profile()) add("Latency", timing_lines(analysis, id));
  if (node.calls != 1) add("Calls", {readable(node.calls, Unit::plain)});
  add("Inputs", types_of(node.inputs, false));
  add("Weights", types_of(node.inputs, true));
  add("Outputs", types_of(node.outputs, false));
  if (node.saved_bytes != 0) add("Saved for backward", {readable(node.saved_bytes, Unit::bytes)});
  Texts attributes;
  for (const Attribute& attribute : node.attributes)
    attributes.push_back(attribute.name + " = " + attribute.text);
  add("Attributes", attributes);
  if (const TimedNodes* timed = analysis.profile() ? analysis.profile()->timed(id) : nullptr)
    add("Kernels", timed->kernels);
  return facts;
}

}  // namespace layerheat::html
