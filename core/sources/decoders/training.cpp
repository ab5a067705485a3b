// Differentiates a decoder's forward pass as autograd does, and notes the memory that this takes.
#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/advice.h"
#include "core/base/name_table.h"
#include "core/base/result.h"
#include "core/model/costs/rules.h"
#include "core/model/costs/step_memory.h"
#include "core/sources/decoders/derivatives.h"
#include "core/sources/decoders/ledger.h"
#include "core/sources/decoders/pass.h"

namespace layerheat::decoders {
namespace {

using Block = Ledger::Block;

class TrainingWriter {
 public:
  explicit TrainingWriter(Pass& pass)
      : pass_(pass),
        builder_(pass.builder()),
        graph_(builder_.graph()),
        options_(pass.choices.training),
        values_(graph_.tensors.size()),
        steps_(graph_.nodes.size()) {}

  void write(const Operand& logits, const Operand& loss) && {
    find_trained();
    find_steps();
    for (const NodeId id : steps_.ids()) run(id, id);
    // The caller holds the model's output, and the model its embeddings, until the loss is known.
    ledger_.keep(values_[logits.id].block);
    ledger_.use(embeddings_);
    values_[loss.id].gradient = {loss.id};
    for (auto at = static_cast<std::int32_t>(steps_.size()); at-- > 0;) {
      const NodeId id(at);
      if (is_checkpointed(id) && steps_[NodeId(at + 1)].layer != steps_[id].layer) run_again(id);
      differentiate(id);
    }
    std::vector<std::pair<TensorId, TensorId>> trained;
    for (const TensorId id : values_.ids()) {
      const Gradient& gradient = values_[id].gradient;
      if (!graph_.tensors[id].stored() || !gradient.id) continue;
      trained.emplace_back(id, gradient.id);
      graph_.residents.gradients.push_back(gradient.id);
      ledger_.keep(gradient.block);
    }
    if (trained.empty())
      fail(Fault::usage, say("The model has no layer that LoRA would adapt."),
           say("Choose full tuning."));
    write_optimizer(pass_, ledger_, trained);
    finish();
  }

 private:
  struct Gradient {
    TensorId id;
    Block block;
  };
  /// What is known of a tensor of the forward pass.
  struct Value {
    bool needs_gradient = false;
    TensorId latest;  ///< The tensor itself, or the one that checkpointing has computed again.
    Block block;
    Gradient gradient;
  };
  /// What is known of a node of the forward pass.
  struct Step {
    GroupId layer;
    Derivative derivative;
    bool has_gradient = false;
    std::vector<TensorId> kept;
    Block inner;
  };

  void find_trained() {
    const bool is_full = options_.method == TrainingOptions::Method::full;
    for (const TensorId id : values_.ids()) {
      const Tensor& tensor = graph_.tensors[id];
      values_[id].latest = id;
      if (tensor.role != Role::param) continue;
      values_[id].needs_gradient = is_full || tensor.name.contains(".lora_");
      if (is_full &&
          (tensor.type.packed.form != Packing::none || bits_of(tensor.type.dtype).value() < 16))
        fail(Fault::usage, say("Quantized weights cannot be trained."),
             by_place(for_command_line("Use {}, or {}.", option_with("--train", "lora"),
                                       option_with("--weights", "bf16")),
                      say("Choose another type under Weights.")));
    }
  }

  [[nodiscard]] GroupId layer_around(GroupId group) const {
    while (group && graph_.groups[group].parent &&
           graph_.groups[graph_.groups[group].parent].type != "ModuleList")
      group = graph_.groups[group].parent;
    return group == root_group ? GroupId() : group;
  }

  void find_steps() {
    const auto needs = [&](TensorId id) { return values_[id].needs_gradient; };
    for (const NodeId id : steps_.ids()) {
      const Node& node = graph_.nodes[id];
      Step& step = steps_[id];
      step.layer = layer_around(node.group);
      // To checkpoint, transformers has the embeddings ask for a gradient.
      step.has_gradient = std::ranges::any_of(node.inputs, needs) ||
                          (options_.checkpointing && node.kind() == Kind::embedding);
      step.derivative = derivative_of(pass_.decoder, graph_, node,
                                      options_.method == TrainingOptions::Method::full);
      is_known_ = is_known_ && step.derivative.is_known;
      if (!step.has_gradient) continue;
      for (const TensorId output : node.outputs) values_[output].needs_gradient = true;
      using enum Derivative::Keeps;
      const auto keeps = step.derivative.keeps;
      for (const TensorId input : node.inputs) {
        const bool serves_another =
            std::ranges::any_of(node.inputs | std::views::take(2),
                                [&](TensorId other) { return other != input && needs(other); });
        if (keeps == inputs || keeps == everything || (keeps == other_inputs && serves_another))
          step.kept.push_back(input);
      }
      if (keeps == result || keeps == everything) step.kept.push_back(node.outputs[0]);
    }
  }

  [[nodiscard]] bool is_checkpointed(NodeId id) const {
    return options_.checkpointing && steps_[id].layer;
  }
  [[nodiscard]] Operand operand(TensorId id) const { return {id, graph_.tensors[id].type}; }

  [[nodiscard]] std::int64_t bytes_of(TensorId id) const {
    const Count bytes = graph_.tensors[id].type.bytes();
    if (!bytes.known() || bytes.value() > most_step_bytes >> 10)
      fail(Fault::usage, say("The step needs more memory than can be counted."),
           say("Use smaller sizes."));
    return bytes.value();
  }

  /// Returns `bytes_each` for each element that a `Derivative` of the node counts.
  [[nodiscard]] std::int64_t bytes_in(NodeId id, double bytes_each) const {
    const Node& node = graph_.nodes[id];
    std::int64_t elements = graph_.tensors[node.outputs[0]].type.elements().or_zero();
    if (node.op == "weighted_sum")
      elements = graph_.tensors[node.inputs[0]].type.elements().or_zero();
    return std::llround(bytes_each * static_cast<double>(elements));
  }

  /// Notes the memory of forward node `id`, which node `running` computes.
  void run(NodeId id, NodeId running) {
    const Node& node = graph_.nodes[id];
    Step& step = steps_[id];
    ledger_.begin(running);
    for (const TensorId input : node.inputs) ledger_.use(values_[input].block);
    for (const TensorId output : node.outputs) {
      values_[output].block = writes_memory(node.kind()) ? ledger_.allocate(bytes_of(output))
                                                         : values_[node.inputs[0]].block;
    }
    if (!embeddings_ && step.layer) embeddings_ = values_[node.inputs[0]].block;
    step.inner = ledger_.allocate(bytes_in(id, step.derivative.inner));
    ledger_.allocate(bytes_in(id, step.derivative.forward));
    if (running != id || !step.has_gradient || is_checkpointed(id)) return;
    Count& saved = graph_.nodes[id].saved_bytes;
    saved += ledger_.bytes_of(step.inner);
    for (const TensorId kept : step.kept) {
      if (const Block block = values_[kept].block; block && booked_.insert(block).second)
        saved += ledger_.bytes_of(block);
    }
  }

  NodeId add_node(NodeId forward, std::string_view op) {
    const NodeId id = builder_.add_node("", op, graph_.nodes[forward].group);
    graph_.nodes[id].pass = layerheat::Pass::backward;
    graph_.nodes[id].forward = forward;
    return id;
  }

  /// Computes the layer that ends with `last` again, up to the last node that keeps something. That
  /// node need not run if it keeps only its inputs.
  void run_again(NodeId last) {
    std::int32_t first = last.value;
    while (steps_[NodeId(first - 1)].layer == steps_[last].layer) --first;
    std::int32_t end = last.value + 1;
    const auto keeps_result = [&](NodeId id) {
      const Step& step = steps_[id];
      return step.has_gradient && (step.derivative.inner > 0 ||
                                   std::ranges::contains(step.kept, graph_.nodes[id].outputs[0]));
    };
    while (end > first && !keeps_result(NodeId(end - 1))) {
      if (!steps_[NodeId(--end)].kept.empty()) break;
    }
    for (std::int32_t at = first; at < end; ++at) {
      const Node node = graph_.nodes[NodeId(at)];
      const NodeId again = add_node(NodeId(at), node.op);
      std::vector<Operand> inputs;
      inputs.reserve(node.inputs.size());
      for (const TensorId input : node.inputs) inputs.push_back(operand(values_[input].latest));
      std::vector<TensorType> types;
      for (const TensorId output : node.outputs) {
        types.push_back(graph_.tensors[output].type);
        values_[output].latest = builder_.output(again, types.size() - 1, types.back());
      }
      builder_.record(again, node.operation, inputs, types);
      graph_.nodes[again].bytes_read = node.bytes_read;
      run(NodeId(at), again);
    }
    const TensorId input = graph_.nodes[NodeId(first)].inputs[0];
    graph_.nodes[NodeId(first)].saved_bytes += bytes_of(input);
    layer_input_ = values_[input].block;
  }

  /// Adds a node that makes the gradients of `inputs`, from those of the forward node's results.
  void add_gradients(NodeId id, std::string_view op, Operation operation,
                     const std::vector<TensorId>& inputs, const std::vector<TensorId>& reads) {
    const NodeId node = add_node(id, op);
    ledger_.begin(node);
    std::vector<Operand> operands;
    for (const TensorId output : graph_.nodes[id].outputs) {
      const Gradient& own = values_[output].gradient;
      if (own.id) operands.push_back({own.id, graph_.tensors[output].type});
      ledger_.use(own.block);
    }
    for (const TensorId read : reads) operands.push_back(operand(values_[read].latest));
    for (const TensorId kept : steps_[id].kept) ledger_.use(values_[kept].block);
    ledger_.use(steps_[id].inner);
    if (steps_[id].layer) ledger_.use(layer_input_);
    ledger_.allocate(bytes_in(id, steps_[id].derivative.backward));
    std::vector<TensorType> types;
    for (const TensorId input : inputs) {
      types.push_back(graph_.tensors[input].type);
      made_.emplace_back(input, Gradient{builder_.output(node, types.size() - 1, types.back()),
                                         ledger_.allocate(bytes_of(input))});
    }
    builder_.record(node, std::move(operation), operands, types);
  }

  /// Each of a product's two gradients costs as much as the product.
  void differentiate_product(NodeId id, const std::vector<TensorId>& wanted) {
    const Node node = graph_.nodes[id];
    const Count macs = rules::macs(node.operation);
    const Count outputs = graph_.tensors[node.outputs[0]].type.elements();
    for (const TensorId input : wanted) {
      if (input != node.inputs[0] && input != node.inputs[1]) {
        add_gradients(id, "aten::sum", rules::reduction(outputs), {input}, {});
        continue;
      }
      const TensorType& type = graph_.tensors[input].type;
      // An expert's matrix meets only its own rows.
      const bool of_experts = node.op == "aten::_grouped_mm" && input == node.inputs[1];
      const Count elements = type.span(of_experts ? 1 : 0);
      add_gradients(id, node.op == "aten::_grouped_mm" ? node.op : "aten::mm",
                    rules::product(elements, macs / elements), {input},
                    {node.inputs[input == node.inputs[0] ? 1 : 0]});
    }
  }

  /// Returns the cost of the backward pass of an operator that is no product.
  [[nodiscard]] static Operation backward_operation(const Node& node) {
    const std::vector<CostStep>& steps = node.operation.steps;
    if (node.kind() == Kind::attention) {
      const auto values = std::ranges::find(steps, Rule::attention_values, &CostStep::rule);
      Operation operation =
          rules::attention_gradients({steps[0].factors[0], steps[0].factors[1], steps[0].factors[2],
                                      values->factors[2], true});
      operation.hints = node.operation.hints;
      return operation;
    }
    if (steps.empty() || node.op == "aten::nll_loss") return {.kind = Kind::movement};
    const bool is_simple = node.kind() == Kind::elementwise && node.operation.hints.kernels == 1;
    Operation operation{.kind = node.kind(), .hints = node.operation.hints};
    // The parts of a spelled-out norm have twice as many derivatives, and those are in float32.
    if (const int parts = node.operation.hints.kernels; parts > 1)
      operation.hints.kernels = node.kind() == Kind::norm ? 3 * parts : 2 * parts;
    return operation.then(node.operation, is_simple ? 1 : 2);
  }

  void differentiate(NodeId id) {
    const Node node = graph_.nodes[id];
    const auto has_gradient = [&](TensorId output) {
      return static_cast<bool>(values_[output].gradient.id);
    };
    std::vector<TensorId> wanted;
    for (const TensorId input : node.inputs) {
      if (values_[input].needs_gradient && !std::ranges::contains(wanted, input))
        wanted.push_back(input);
    }
    if (wanted.empty() || std::ranges::none_of(node.outputs, has_gradient)) return;
    const auto is_alike = [&](TensorId input) {
      return bytes_of(input) == bytes_of(node.outputs[0]);
    };
    if (node.kind() == Kind::product) {
      differentiate_product(id, wanted);
    } else if (one_of(node.op, "aten::add aten::view") && std::ranges::all_of(wanted, is_alike)) {
      for (const TensorId input : wanted)
        made_.emplace_back(input, values_[node.outputs[0]].gradient);
    } else {
      add_gradients(id, node.op + "_backward", backward_operation(node), wanted, steps_[id].kept);
    }
    for (const auto& [input, gradient] : std::exchange(made_, {})) accumulate(id, input, gradient);
  }

  /// A tensor with several readers has the sum of their gradients.
  void accumulate(NodeId id, TensorId input, const Gradient& more) {
    Gradient& sum = values_[input].gradient;
    if (!sum.id) {
      sum = more;
      return;
    }
    const TensorType type = graph_.tensors[input].type;
    const NodeId node = add_node(id, "aten::add");
    ledger_.begin(node);
    ledger_.use(sum.block);
    ledger_.use(more.block);
    const std::array operands{Operand{sum.id, type}, Operand{more.id, type}};
    sum = {builder_.output(node, 0, type), ledger_.allocate(bytes_of(input))};
    builder_.record(node, rules::elementwise(type.elements()), operands, {&type, 1});
  }

  void finish() {
    const IdVector<TensorId, std::vector<NodeId>> readers = graph_.consumers();
    const Sum others = pass_.weights().other_bytes();
    bool is_exact = is_known_ && others.exact;
    ledger_.add_lasting(others.value, {}, Holding::weights);
    for (const TensorId id : values_.ids()) {
      const Tensor& tensor = graph_.tensors[id];
      if (tensor.producer || tensor.role == Role::cache) continue;
      is_exact = is_exact && tensor.type.packed.exact;
      ledger_.add_lasting(bytes_of(id), readers[id].empty() ? NodeId() : readers[id][0],
                          tensor.stored() ? Holding::weights : Holding::activations);
    }
    StepMemory memory = std::move(ledger_).finish();
    Sum all;
    for (const MemoryBlock& block : memory.blocks) all += block.bytes;
    if (all.value >= most_step_bytes)
      fail(Fault::usage, say("The step needs more memory than can be counted."),
           say("Use smaller sizes."));
    memory.exact = is_exact;
    tell_kinds(graph_, memory);
    graph_.memory = std::move(memory);
    if (!is_known_)
      builder_.warn(
          say("What this family keeps for the backward pass depends on the installed kernels, so "
              "the memory is a lower bound.")
              .with(say("In Python, pass the module with optimizer=\"adamw\".")));
  }

  Pass& pass_;
  GraphBuilder& builder_;
  Graph& graph_;
  const TrainingOptions& options_;
  IdVector<TensorId, Value> values_;
  IdVector<NodeId, Step> steps_;
  Ledger ledger_;
  std::set<Block> booked_;  ///< The blocks that some node's `saved_bytes` count.
  std::vector<std::pair<TensorId, Gradient>>
      made_;  ///< The gradients of the current node's inputs.
  Block embeddings_;
  Block layer_input_;  ///< The input of the checkpointed layer whose gradients are being computed.
  bool is_known_ = true;
};

}  // namespace

void write_training(Pass& pass, const Operand& logits, const Operand& loss) {
  TrainingWriter(pass).write(logits, loss);
}

}  // namespace layerheat::decoders
