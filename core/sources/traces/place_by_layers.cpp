// Lays a server's trace on a decoder. A server fuses and renames the decoder's operators, but keeps
// their order, so both sides are cut into layers, and each layer's kernels are told by their roles.
#include <algorithm>

#include "core/base/text.h"
#include "core/model/graph/names.h"
#include "core/sources/traces/layer_pattern.h"
#include "core/sources/traces/placing.h"

namespace layerheat::traces {
namespace {

/// `known` keeps the role of each name, since a model repeats a few names in every layer.
KernelRole role_of_node(const Node& node, std::span<const std::string> kernels,
                        std::unordered_map<std::string, KernelRole>& known) {
  if (node.op == "cache_update") return KernelRole::cache_write;
  if (node.kind() == Kind::attention) return KernelRole::attention;
  if (node.kind() == Kind::norm) return KernelRole::norm;
  if (node.kind() == Kind::embedding) return KernelRole::embedding;
  const auto [entry, is_new] =
      known.try_emplace(kernels.size() == 1 ? kernels[0] : bare_operator(node.op));
  if (is_new) entry->second = kernel_role(entry->first);
  const KernelRole named = entry->second;
  if (node.kind() == Kind::product)
    return kind_of_role(named) == Kind::product ? named : KernelRole::product;
  // A matrix product is known by its kind alone.
  return kind_of_role(named) == Kind::product || named == KernelRole::attention
             ? KernelRole::unknown
             : named;
}

/// The nodes of one graph that do work, in their order, with their roles.
struct RoleSequence {
  std::vector<NodeId> nodes;
  std::vector<KernelRole> roles;
  std::vector<LayerCuts> layers;
};

/// Some positions in a `RoleSequence`.
using Positions = std::vector<std::size_t>;

Positions positions(std::size_t from, std::size_t to) {
  return {std::from_range, std::views::iota(from, to)};
}

/// Removes the positions that have this role, and returns them.
Positions take_role(Positions& all, const RoleSequence& side, KernelRole role) {
  Positions taken;
  std::erase_if(
      all, [&](std::size_t at) { return side.roles[at] == role && (taken.push_back(at), true); });
  return taken;
}

class LayerPlacer {
 public:
  LayerPlacer(const Trace& trace, const Graph& model, const Counts& counts)
      : trace_(trace), graph_(model), counts_(counts), traced_counts_(count(trace.graph)) {
    std::unordered_map<std::string, KernelRole> known;
    for (const NodeId id : model.nodes.ids()) {
      if (!writes_memory(model.nodes[id].kind())) continue;
      model_.nodes.push_back(id);
      model_.roles.push_back(role_of_node(model.nodes[id], {}, known));
    }
    std::map<NodeId, const TimedNodes*> timed;
    for (const TimedNodes& each : trace.recording.timed) timed[each.members[0]] = &each;
    for (const auto& [id, each] : timed) {
      kernels_.nodes.push_back(id);
      kernels_.roles.push_back(role_of_node(trace.graph.nodes[id], each->kernels, known));
    }
    model_.layers = transformer_layers(model_.roles);
    kernels_.layers = transformer_layers(kernels_.roles);
  }

  LayerPlaces place() && {
    check_layers();
    const LayerCuts& last = kernels_.layers.back();
    result_.is_shard = std::ranges::contains(
        std::span(kernels_.roles).first(last.end).subspan(kernels_.layers[0].core),
        KernelRole::collective);
    if (!result_.is_shard) check_sizes();
    place_last(KernelRole::embedding, kernels_.layers[0].begin, model_.layers[0].begin);
    std::size_t model_at = model_.layers[0].begin;
    for (const auto& [own, theirs] : std::views::zip(kernels_.layers, model_.layers)) {
      add(positions(own.begin, own.attention), positions(model_at, theirs.attention));
      model_at = before_residual(theirs.middle);
      place_block(positions(own.attention, own.middle), positions(theirs.attention, model_at));
      add(positions(own.middle, own.mlp), positions(model_at, theirs.mlp));
      model_at = before_residual(theirs.end);
      place_block(positions(own.mlp, own.end), positions(theirs.mlp, model_at));
    }
    if (last.end < kernels_.nodes.size()) {
      const std::size_t after_norm = std::min(model_.layers.back().end + 1, model_.nodes.size());
      add({last.end}, positions(model_at, after_norm));
      Positions head = positions(last.end, kernels_.nodes.size());
      Positions model_head = positions(after_norm, model_.nodes.size());
      place_products(head, model_head, KernelRole::product);
    }
    return std::move(result_);
  }

 private:
  void check_layers() const {
    const std::size_t traced = attention_layers(kernels_.roles);
    const std::size_t wanted = attention_layers(model_.roles);
    if (traced != wanted) {
      const bool repeats = wanted > 0 && traced > wanted && traced % wanted == 0;
      refuse_other_model(
          joined({say("The trace runs {} attention layers, and the model has {}.", traced, wanted),
                  repeats ? trace_.how_to_record.steps : Message()}));
    }
    if (kernels_.layers.empty() || model_.layers.empty())
      fail(Fault::bad_file,
           say("The trace's kernels could not be divided into attention and MLP blocks."),
           say("Open the trace alone."));
    if (std::ranges::contains(kernels_.roles, KernelRole::experts) &&
        !std::ranges::contains(model_.roles, KernelRole::experts))
      refuse_other_model(say("The trace runs a mixture of experts, and the model has none."));
  }

  /// Returns the MACs of the plain products in the layers, if all of them are known.
  static std::optional<std::int64_t> product_macs(const RoleSequence& side, const Counts& counts) {
    Sum macs;
    for (const std::size_t at : positions(side.layers[0].begin, side.layers.back().end)) {
      if (side.roles[at] == KernelRole::product) macs += counts.nodes[side.nodes[at]].macs;
    }
    return macs.exact ? std::optional(macs.value) : std::nullopt;
  }

  void check_sizes() {
    const auto traced = product_macs(kernels_, traced_counts_);
    const auto wanted = product_macs(model_, counts_);
    if (!traced || !wanted) return;
    result_.sizes_agree = std::abs(*traced - *wanted) <= *wanted / 20;
    if (!result_.sizes_agree)
      refuse_other_sizes(
          say("The products in the trace's layers have {} MACs, and those in the model's have {}.",
              grouped(*traced), grouped(*wanted)));
  }

  /// A server adds the residual in the kernel of the next norm.
  [[nodiscard]] std::size_t before_residual(std::size_t norm) const {
    const auto node_at = [&](std::size_t at) -> const Node& {
      return graph_.nodes[model_.nodes[at]];
    };
    return norm < model_.nodes.size() && node_at(norm - 1).op == "aten::add" &&
                   !graph_.groups[node_at(norm - 1).group].path.contains("mlp")
               ? norm - 1
               : norm;
  }

  void add(const Positions& kernels, const Positions& nodes) {
    if (kernels.empty() || nodes.empty()) return;
    Placed& place = result_.places.emplace_back();
    for (const std::size_t at : kernels) place.of_trace.push_back(kernels_.nodes[at]);
    for (const std::size_t at : nodes) place.of_model.push_back(model_.nodes[at]);
  }

  void place_last(KernelRole role, std::size_t kernels_end, std::size_t model_end) {
    Positions kernels = positions(0, kernels_end);
    Positions nodes = positions(0, model_end);
    kernels = take_role(kernels, kernels_, role);
    if (!kernels.empty()) add({kernels.back()}, take_role(nodes, model_, role));
  }

  /// Pairs the products in their order. A server fuses the products that read one tensor, as those
  /// of the queries, keys and values do. If the numbers still differ, all are timed together.
  void place_products(Positions& kernels, Positions& nodes, KernelRole role) {
    Positions left = nodes;
    const Positions wanted = take_role(left, model_, role);
    if (wanted.empty() ||
        std::ranges::none_of(kernels, [&](std::size_t at) { return kernels_.roles[at] == role; }))
      return;
    nodes = std::move(left);
    std::vector<Positions> own;
    std::erase_if(kernels, [&, follows = false](std::size_t at) mutable {
      if (kernels_.roles[at] == role) own.emplace_back();
      follows =
          kernels_.roles[at] == role || (follows && kernels_.roles[at] == KernelRole::product_tail);
      if (follows) own.back().push_back(at);
      return follows;
    });
    const auto input_of = [&](std::size_t at) {
      return graph_.viewed_tensor(graph_.nodes[model_.nodes[at]].inputs.at(0));
    };
    std::vector<Positions> theirs;
    for (const std::size_t at : wanted) {
      if (theirs.empty() || own.size() == wanted.size() ||
          input_of(at) != input_of(theirs.back()[0]))
        theirs.emplace_back();
      theirs.back().push_back(at);
    }
    if (own.size() != theirs.size()) {
      add({std::from_range, own | std::views::join}, wanted);
      return;
    }
    for (const auto& [some, others] : std::views::zip(own, theirs)) add(some, others);
  }

  void place_block(Positions kernels, Positions nodes) {
    const std::size_t first_place = result_.places.size();
    place_products(kernels, nodes, KernelRole::experts);
    // The kernels of unknown experts look like any products.
    for (const std::size_t at : nodes) {
      if (model_.roles[at] == KernelRole::experts) model_.roles[at] = KernelRole::product;
    }
    place_products(kernels, nodes, KernelRole::product);
    const std::size_t after_products = result_.places.size();
    for (const KernelRole role :
         {KernelRole::attention, KernelRole::norm, KernelRole::rotary, KernelRole::cache_write}) {
      Positions other_kernels = kernels;
      Positions other_nodes = nodes;
      const Positions own = take_role(other_kernels, kernels_, role);
      const Positions theirs = take_role(other_nodes, model_, role);
      if (own.empty() || theirs.empty()) continue;
      std::tie(kernels, nodes) = std::pair(std::move(other_kernels), std::move(other_nodes));
      if (own.size() != theirs.size()) add(own, theirs);
      for (std::size_t at = 0; own.size() == theirs.size() && at < own.size(); ++at)
        add({own[at]}, {theirs[at]});
    }
    if (!nodes.empty() || after_products == first_place) {
      add(kernels, nodes);
      return;
    }
    // Copies and exchanges have no node of their own, and go with the block's last product.
    for (const std::size_t at : kernels)
      result_.places[after_products - 1].of_trace.push_back(kernels_.nodes[at]);
  }

  const Trace& trace_;
  const Graph& graph_;
  const Counts& counts_;
  const Counts traced_counts_;
  RoleSequence kernels_;
  RoleSequence model_;
  LayerPlaces result_;
};

}  // namespace

LayerPlaces place_by_layers(const Trace& trace, const Graph& model, const Counts& counts) {
  return LayerPlacer(trace, model, counts).place();
}

}  // namespace layerheat::traces
