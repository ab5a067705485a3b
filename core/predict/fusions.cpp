#include "core/predict/fusions.h"

#include <algorithm>
#include <set>

#include "core/base/name_table.h"
#include "core/base/text.h"
#include "core/model/costs/rules.h"
#include "core/model/graph/builder.h"

namespace layerheat::predict {

Analysis as_one_node(const Analysis& analysis, const AttentionSite& site, DType dtype) {
  const auto positive = [](Count count) { return std::max<std::int64_t>(count.or_zero(), 1); };
  const Node& softmax = analysis.graph.nodes[site.softmax];
  const TensorType& scores = analysis.graph.tensors[softmax.inputs[0]].type;
  const std::int64_t queries = positive(scores.size(-2));
  const std::int64_t keys = positive(scores.size(-1));
  const std::int64_t heads = positive(scores.elements() / queries / keys);
  const auto width = [&](NodeId id) {
    return positive(analysis.counts.nodes[id].macs.value / positive(scores.elements()) /
                    positive(softmax.calls));
  };
  const auto type = [&](std::int64_t rows, NodeId product) {
    return TensorType{dtype, Shape{1, heads, rows, width(product)}};
  };
  std::vector types{type(queries, site.scores), type(keys, site.scores), type(keys, site.values)};
  std::int64_t mask_rows = queries;
  for (const NodeId id : site.between) {
    for (const TensorId input : analysis.graph.nodes[id].inputs) {
      const Tensor& tensor = analysis.graph.tensors[input];
      if (tensor.producer != site.scores && !std::ranges::contains(site.between, tensor.producer))
        mask_rows = std::max(mask_rows, tensor.type.elements().or_zero() / keys);
    }
  }
  if (site.masked) types.push_back({dtype, Shape{mask_rows, keys}});
  GraphBuilder builder;
  std::vector<Operand> inputs;
  inputs.reserve(types.size());
  for (const TensorType& each : types) inputs.push_back({builder.add_input({.type = each}), each});
  const NodeId node = builder.add_node("", "aten::scaled_dot_product_attention", root_group);
  const std::array outputs{type(queries, site.values)};
  const std::array results{Operand{builder.output(node, 0, outputs[0]), outputs[0]}};
  builder.record(node,
                 rules::attention({Count(heads) * queries, keys, width(site.scores),
                                   width(site.values), site.masked}),
                 inputs, outputs);
  builder.end(results);
  Analysis fused{.graph = std::move(builder.graph())};
  fused.counts = count(fused.graph);
  return fused;
}

Fusions::Fusions(const Analysis& analysis, const KernelFinder& finder, bool has_tf32, bool fuses)
    : analysis_(analysis),
      graph_(analysis.graph),
      finder_(finder),
      has_tf32_(has_tf32),
      leads_(graph_.nodes.size()) {
  if (!fuses || graph_.framework != Framework::onnx || graph_.unlinked) return;
  readers_ = graph_.consumers();
  for (std::vector<NodeId>& each : readers_)
    std::erase_if(each, [&](NodeId id) { return graph_.nodes[id].kind() == Kind::shape; });
  mark_varying();
  for (const AttentionSite& site : attention_sites(graph_)) fuse_attention(site);
  for (const auto fuse :
       {&Fusions::fuse_epilogue, &Fusions::fuse_chain, &Fusions::fuse_quantizer}) {
    for (const NodeId id : graph_.nodes.ids()) {
      if (is_free(id)) (this->*fuse)(id);
    }
  }
  for (Unit& unit : units_ | std::views::values) std::ranges::sort(unit.members);
}

void Fusions::mark_varying() {
  varies_.resize(graph_.tensors.size());
  for (const TensorId id : graph_.tensors.ids())
    varies_[id] = static_cast<char>(graph_.tensors[id].varies ||
                                    (!graph_.tensors[id].producer && !graph_.tensors[id].stored()));
  for (const Node& node : graph_.nodes) {
    const bool varies =
        node.kind() == Kind::control || node.op.contains("Random") ||
        one_of(node.op, "Bernoulli Multinomial") ||
        (node.kind() != Kind::shape &&
         std::ranges::any_of(node.inputs, [&](TensorId id) { return varies_[id] != 0; }));
    for (const TensorId id : node.outputs)
      varies_[id] = static_cast<char>(varies || varies_[id] != 0);
  }
}

NodeId Fusions::source_of(TensorId id) const {
  NodeId from = graph_.tensors[graph_.viewed_tensor(id)].producer;
  while (from && changes_quantization(graph_.nodes[from]) && !graph_.nodes[from].inputs.empty())
    from = graph_.tensors[graph_.viewed_tensor(graph_.nodes[from].inputs[0])].producer;
  return from;
}

NodeId Fusions::next_after(NodeId id) const {
  id = only_reader_of(id);
  while (id && changes_quantization(graph_.nodes[id])) id = only_reader_of(id);
  return id;
}

NodeId Fusions::only_reader_of(NodeId id) const {
  const std::vector<TensorId>& outputs = graph_.nodes[id].outputs;
  return outputs.size() == 1 && readers_[outputs[0]].size() == 1 &&
                 graph_.nodes[readers_[outputs[0]][0]].calls == graph_.nodes[id].calls &&
                 !std::ranges::contains(graph_.outputs, outputs[0])
             ? readers_[outputs[0]][0]
             : NodeId();
}

/// A runtime computes such a node once, when it loads the model.
bool Fusions::is_folded(NodeId id) const {
  const Node& node = graph_.nodes[id];
  return !varies_.empty() && !node.outputs.empty() && varies_[node.outputs[0]] == 0 &&
         analysis_.counts.nodes[id].flops.exact;
}

/// Whether the node has a kernel of known cost that no other node shares yet.
bool Fusions::is_free(NodeId id) const {
  if (!id) return false;
  const Node& node = graph_.nodes[id];
  return !leads_[id] && writes_memory(node.kind()) && !is_folded(id) && node.outputs.size() == 1 &&
         !node.inputs.empty() && node.calls.or_zero() > 0 && node.bytes_read.known() &&
         node.bytes_written.known() && analysis_.counts.nodes[id].flops.exact;
}

/// A mean over the last axis counts too, since one block of threads can hold a row.
bool Fusions::is_pointwise(NodeId id) const {
  const Node& node = graph_.nodes[id];
  if (node.kind() == Kind::elementwise || node.op == "Cast") return true;
  const TensorType& input = graph_.tensors[node.inputs[0]].type;
  const TensorType& output = graph_.tensors[node.outputs[0]].type;
  return one_of(node.op, "ReduceMean ReduceL2") && input.rank() > 1 &&
         output.rank() == input.rank() && output.elements() == input.span(0, input.rank() - 1) &&
         output.size(-1) == 1;
}

Fusions::Unit& Fusions::unit_of(NodeId lead) {
  leads_[lead] = lead;
  return units_.try_emplace(lead, Unit{lead, {lead}}).first->second;
}

void Fusions::join(NodeId id, NodeId other) {
  Unit& unit = unit_of(leads_[other] ? leads_[other] : other);
  leads_[id] = unit.lead;
  unit.members.push_back(id);
}

void Fusions::fuse_attention(const AttentionSite& site) {
  if (!is_free(site.scores) || !is_free(site.softmax) || !is_free(site.values)) return;
  unit_of(site.scores).site = site;
  join(site.values, site.scores);
  for (const NodeId id : site.between) {
    if (is_free(id)) join(id, site.scores);
  }
  // Exporters put the scale on the queries, the keys or both.
  for (const TensorId input : graph_.nodes[site.scores].inputs) {
    const NodeId id = source_of(input);
    if (is_free(id) && one_of(graph_.nodes[id].op, "Mul Div") && only_reader_of(id) &&
        graph_.tensors[graph_.nodes[id].inputs.back()].type.elements() == 1)
      join(id, site.scores);
  }
}

/// A product adds its own bias. An integer kernel also applies a ReLU before it quantizes.
void Fusions::fuse_epilogue(NodeId product) {
  if (analysis_.counts.nodes[product].macs.value == 0) return;
  NodeId next = next_after(product);
  const auto is_bias = [&](TensorId id) {
    return varies_[id] == 0 && graph_.tensors[id].type.rank() == 1 &&
           graph_.nodes[next].elements_written == graph_.nodes[product].elements_written;
  };
  if (is_free(next) && graph_.nodes[product].op == "MatMul" && graph_.nodes[next].op == "Add" &&
      std::ranges::any_of(graph_.nodes[next].inputs, is_bias)) {
    join(next, product);
    next = next_after(next);
  }
  if (!is_free(next)) return;
  const NodeId after = only_reader_of(next);
  if (one_of(graph_.nodes[next].op, "Relu Clip") && is_free(after) &&
      graph_.nodes[after].op == "QuantizeLinear")
    join(next, product);
}

/// Fuses the longest run of pointwise nodes that turns one activation into one other. Spelled-out
/// norms and activation functions are such runs.
void Fusions::fuse_chain(NodeId first) {
  constexpr std::size_t longest = 24;
  if (!is_pointwise(first) || changes_quantization(graph_.nodes[first])) return;
  const std::vector<TensorId>& inputs = graph_.nodes[first].inputs;
  const auto root = std::ranges::find_if(inputs, [&](TensorId id) { return varies_[id] != 0; });
  if (root == inputs.end()) return;
  std::set inside{*root};
  std::set<NodeId> waiting(std::ranges::lower_bound(readers_[*root], first), readers_[*root].end());
  std::vector<NodeId> chain;
  std::size_t closed = 0;
  const auto is_at_hand = [&](TensorId id) { return varies_[id] == 0 || inside.contains(id); };
  const auto stays_inside = [&](NodeId id) {
    const TensorId output = graph_.nodes[id].outputs[0];
    return !std::ranges::contains(graph_.outputs, output) &&
           std::ranges::includes(chain, readers_[output]);
  };
  while (!waiting.empty() && chain.size() < longest) {
    const NodeId id = waiting.extract(waiting.begin()).value();
    if (!is_free(id) || !is_pointwise(id) || graph_.nodes[id].calls != graph_.nodes[first].calls ||
        !std::ranges::all_of(graph_.nodes[id].inputs, is_at_hand)) {
      if (id == first) return;
      continue;
    }
    chain.push_back(id);
    const Node& node = graph_.nodes[id];
    inside.insert(node.outputs[0]);
    waiting.insert_range(readers_[node.outputs[0]]);
    if (!changes_quantization(node) &&
        std::ranges::all_of(chain | std::views::take(chain.size() - 1), stays_inside))
      closed = chain.size();
  }
  if (closed < 2) return;
  unit_of(first).is_chain = true;
  for (std::size_t at = 1; at < closed; ++at) join(chain[at], first);
}

/// A kernel writes its own result quantized, and reads quantized inputs as they are.
void Fusions::fuse_quantizer(NodeId id) {
  const Node& node = graph_.nodes[id];
  if (!changes_quantization(node)) return;
  NodeId other = source_of(node.inputs[0]);
  // The model's input is quantized by a kernel of its own.
  if (!other && node.op == "DequantizeLinear")
    other = graph_.tensors[graph_.viewed_tensor(node.inputs[0])].producer;
  if (other && (leads_[other] || is_free(other)) && graph_.nodes[other].calls == node.calls)
    join(id, other);
}

std::vector<NodeId> Fusions::led_by(NodeId id) const {
  if (!leads_[id]) return {id};
  return leads_[id] == id ? units_.at(id).members : std::vector<NodeId>();
}

std::set<TensorId> Fusions::attention_scores() const {
  std::set<TensorId> inner;
  for (const Unit& unit : units_ | std::views::values) {
    if (!unit.site) continue;
    inner.insert_range(graph_.nodes[unit.site->scores].outputs);
    for (const NodeId id : unit.site->between) inner.insert_range(graph_.nodes[id].outputs);
  }
  return inner;
}

DType Fusions::quantized_type(TensorId id) const {
  const NodeId maker = graph_.tensors[graph_.viewed_tensor(id)].producer;
  if (maker && graph_.nodes[maker].op == "DequantizeLinear" && !graph_.nodes[maker].inputs.empty())
    return graph_.tensors[graph_.nodes[maker].inputs[0]].type.dtype;
  const NodeId reader = maker ? only_reader_of(maker) : NodeId();
  return reader && graph_.nodes[reader].op == "QuantizeLinear" &&
                 !graph_.nodes[reader].outputs.empty()
             ? graph_.tensors[graph_.nodes[reader].outputs[0]].type.dtype
             : DType::unknown;
}

void Fusions::set_traffic(std::vector<NodeId> members, DType computed, Kernel& kernel) const {
  std::erase_if(members, [&](NodeId id) { return changes_quantization(graph_.nodes[id]); });
  std::set moved{graph_.nodes[members.back()].outputs[0]};
  for (const NodeId id : members) {
    for (const TensorId input : graph_.nodes[id].inputs) {
      if (!std::ranges::binary_search(members, source_of(input))) moved.insert(input);
    }
  }
  kernel.bytes = kernel.weight_bytes = 0;
  for (const TensorId id : moved) {
    const DType own = quantized_type(id);
    const double bytes = kernel.count * finder_.states()[id].elements *
                         bytes_each(own != DType::unknown ? own : computed);
    kernel.bytes += bytes;
    kernel.weight_bytes += varies_[id] == 0 ? bytes : 0;
  }
}

/// Turns the kernels of a layer between DequantizeLinear and QuantizeLinear into one.
void Fusions::quantize(NodeId id, std::vector<Kernel>& kernels) const {
  const Node& node = graph_.nodes[id];
  const std::vector<NodeId> members = led_by(id);
  const auto is_quantized = [&](TensorId input) { return quantized_type(input) != DType::unknown; };
  const auto quantizes = [&](NodeId each) { return changes_quantization(graph_.nodes[each]); };
  if (kernels.empty() || node.outputs.size() != 1 || changes_quantization(node) ||
      node.kind() == Kind::embedding || node.kind() == Kind::movement ||
      (std::ranges::none_of(node.inputs, is_quantized) && std::ranges::none_of(members, quantizes)))
    return;
  Kernel own = main_kernel(kernels);
  set_traffic(members, finder_.states().compute_type(node), own);
  const auto has_8_bits = [&](TensorId input) { return bits_of(quantized_type(input)) == 8; };
  const bool is_narrow = std::ranges::all_of(node.inputs | std::views::take(2), has_8_bits);
  if (own.kind >= KernelKind::batch_norm || !is_narrow) {
    *std::ranges::find(kernels | std::views::reverse, own.kind, &Kernel::kind) = own;
    std::erase_if(kernels, [](const Kernel& each) { return each.kind == KernelKind::cast; });
    return;
  }
  // An integer kernel keeps the channels last, and adds the bias itself.
  own.half = true;
  own.operations *= std::exchange(own.saving, 1);
  if (own.kind >= KernelKind::depthwise_convolution &&
      own.kind <= KernelKind::channels_last_depthwise) {
    own.kind = KernelKind::channels_last_depthwise;
  } else {
    own.arithmetic =
        is_float(quantized_type(node.inputs[0])) ? Arithmetic::float8 : Arithmetic::int8;
  }
  kernels = {own};
}

bool Fusions::find(NodeId id, std::vector<Kernel>& kernels) const {
  kernels.clear();
  if (is_folded(id)) return true;
  const Node& node = graph_.nodes[id];
  const Unit* unit = leads_[id] ? &units_.at(id) : nullptr;
  const DType computed = finder_.states().compute_type(node);
  if (unit != nullptr && unit->site) {
    const Analysis fused = as_one_node(analysis_, *unit->site, computed);
    KernelFinder(fused, finder_.precision(), has_tf32_).find(NodeId(0), kernels);
    for (Kernel& kernel : kernels) kernel.repeat(real(node.calls));
  } else if (unit != nullptr && unit->is_chain) {
    Kernel& kernel =
        kernels.emplace_back(Kernel{.half = bytes_each(computed) <= 2, .count = real(node.calls)});
    kernel.operations =
        operations_per_move * real(graph_.nodes[unit->members.back()].elements_written);
    for (const NodeId each : unit->members) {
      if (changes_quantization(graph_.nodes[each])) continue;
      kernel.operations += static_cast<double>(analysis_.counts.nodes[each].flops.value);
      if (graph_.nodes[each].kind() == Kind::reduction) kernel.kind = KernelKind::layer_norm;
    }
    if (kernel.kind == KernelKind::layer_norm)
      kernel.operations *= norm_padding(real(graph_.tensors[node.inputs[0]].type.size(-1)));
    set_traffic(unit->members, computed, kernel);
  } else {
    if (!finder_.find(id, kernels)) return false;
    if (!varies_.empty()) quantize(id, kernels);
  }
  return true;
}

}  // namespace layerheat::predict
