// TensorRT names a layer after the ONNX nodes that it fused.
#include <algorithm>

#include "core/base/text.h"
#include "core/sources/traces/claims.h"

namespace layerheat::traces {
namespace {

/// The names in "A + B", "A || B", "PWN(A, PWN(B))" and "{ForeignNode[A...B]}".
std::vector<std::string> parts_of_name(std::string name) {
  for (const char* mark : {" + ", " || ", ", ", "...", "PWN(", "{ForeignNode[", "]}", "+"})
    name = replace_all(std::move(name), mark, "\n");
  return split(name, '\n');
}

class EnginePlacer {
 public:
  EnginePlacer(const Trace& trace, const Graph& model)
      : trace_(trace), model_(model), claims_(model, trace.names.size()) {}

  std::vector<Placed> place(const Counts& counts) && {
    std::vector<std::string> unmatched;
    std::size_t nameless = 0;
    for (const NodeId layer : trace_.names.ids()) {
      const std::vector<std::string>& names = trace_.names[layer];
      for (const std::string& name : names | std::views::drop(1))
        claims_.claim(layer, node_of(name));
      if (names.size() == 1) claim_by_name(layer, names[0]);
      if (!claims_.claimed_by(layer).empty()) continue;
      if (names.size() == 1 &&
          (names[0].starts_with("__my") || names[0].contains("(Unnamed Layer"))) {
        ++nameless;
      } else {
        unmatched.push_back(printable(names[0]));
      }
    }
    if (unmatched.size() * 5 > trace_.names.size() - nameless)
      refuse_other_model(say("{} of the trace's {} layers match no node of the model: {}.",
                             unmatched.size(), trace_.names.size(), listed(unmatched, 3)));
    for (const NodeId layer : trace_.names.ids()) {
      if (trace_.names[layer][0].starts_with("{ForeignNode[")) claim_region(layer);
    }
    // Where a layer has no name, a free node may be that layer's.
    const bool has_compiled = std::ranges::any_of(
        trace_.names, [](const auto& names) { return names[0].contains("_myl"); });
    if (nameless == 0 || !has_compiled) claims_.claim_rest([](NodeId) { return true; });
    if (!has_compiled && !trace_.partial) claims_.check_coverage(counts);
    check_sizes();
    std::vector<Placed> places = claims_.places();
    check_convolutions(places, counts);
    return places;
  }

 private:
  /// TensorRT adds to both ends of a name.
  [[nodiscard]] NodeId node_of(std::string name) const {
    if (const NodeId node = claims_.node_named(name)) return node;
    for (const char* added : {"reshape_after_", "reshape_before_", "copied_squeeze_after_",
                              "squeeze_after_", "unsqueeze_node_after_"}) {
      if (name.starts_with(added)) name.erase(0, std::string_view(added).size());
    }
    while (name.ends_with(')') && !claims_.node_named(name)) name.pop_back();
    if (name.starts_with("node_of_") && claims_.writer_of(name.substr(8)))
      return claims_.writer_of(name.substr(8));
    const auto compiled = name.rfind("_myl");
    if (compiled == std::string::npos) return claims_.node_named(name);
    name.erase(compiled);
    const NodeId node = claims_.node_named(name);
    return node ? node : claims_.node_named(name.substr(0, name.rfind('_')));
  }

  void claim_by_name(NodeId layer, const std::string& name) {
    if (const NodeId whole = claims_.node_named(name)) {
      claims_.claim(layer, whole);
      return;
    }
    for (const std::string& part : parts_of_name(name)) claims_.claim(layer, node_of(part));
  }

  /// A region names only its first and its last node. It holds the unclaimed nodes between
  /// those two, and the unclaimed nodes that lead to the last.
  void claim_region(NodeId layer) {
    if (claims_.claimed_by(layer).empty()) return;
    const auto [first, last] = std::ranges::minmax(claims_.claimed_by(layer));
    claims_.claim_before(layer, last, true);
    for (NodeId id = first; id < last; ++id.value) {
      if (!claims_.owner(id) && writes_memory(model_.nodes[id].kind())) claims_.claim(layer, id);
    }
  }

  void check_sizes() const {
    for (const ModelInput& input : trace_.graph.inputs) {
      const auto own = std::ranges::find(model_.inputs, input.name, &ModelInput::name);
      if (own != model_.inputs.end() && input.type.complete() &&
          own->type.shape != input.type.shape)
        refuse_other_sizes(say("{} is {} in the trace, but {} in the model.", input.name,
                               input.type.text(), own->type.text()));
    }
  }

  /// With the layer file, the convolutions' MACs are known on both sides, and can be compared.
  /// Other layers may hide their MACs.
  void check_convolutions(const std::vector<Placed>& places, const Counts& counts) const {
    const auto macs_of = [](const Graph& graph, const Counts& all,
                            const std::vector<NodeId>& nodes) {
      Sum sum;
      for (const NodeId id : nodes) {
        if (graph.nodes[id].kind() == Kind::convolution) sum += all.nodes[id].macs;
      }
      return sum.exact ? sum.value : 0;
    };
    const Counts own_counts = count(trace_.graph);
    Sum engine;
    Sum model;
    for (const Placed& place : places) {
      const std::int64_t ran = macs_of(trace_.graph, own_counts, place.of_trace);
      const std::int64_t own = macs_of(model_, counts, place.of_model);
      if (ran == 0 || own == 0) continue;
      engine += ran;
      model += own;
    }
    if (std::abs(engine.value - model.value) > model.value / 20)
      refuse_other_sizes(say("The trace has {} MACs, and the model has {}.", grouped(engine.value),
                             grouped(model.value)));
  }

  const Trace& trace_;
  const Graph& model_;
  Claims claims_;
};

}  // namespace

std::vector<Placed> place_tensorrt(const Trace& trace, const Graph& model, const Counts& counts) {
  return EnginePlacer(trace, model).place(counts);
}

}  // namespace layerheat::traces
