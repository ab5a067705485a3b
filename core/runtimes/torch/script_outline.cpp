// Reads the graph from the code alone, for a model that cannot run: no shapes, but every layer and
// weight.
#include <torch/csrc/jit/ir/constants.h>
#include <torch/csrc/jit/ir/ir.h>

#include "core/base/name_table.h"
#include "core/runtimes/torch/script_importer.h"
#include "core/runtimes/torch/tensors.h"
#include "core/sources/aten/operators.h"

namespace layerheat::torch_runtime {

namespace jit = torch::jit;

class Outliner {
 public:
  explicit Outliner(ScriptImporter& importer)
      : importer_(importer), reached_(!importer.open_site_) {
    const auto& sites = importer.script_.sites();
    for (std::size_t site = 0; site < sites.size(); ++site) sites_[sites[site].node] = site;
  }

  void outline(const jit::Module& module, const ScriptArguments& arguments) {
    jit::Graph& code = importer_.script_.graph();
    Graph& graph = importer_.builder_.graph();
    known_[code.inputs()[0]].constant = module._ivalue();
    for (std::size_t index = 1; index < code.inputs().size(); ++index) {
      const auto [first, end] = arguments.inputs_of(index - 1);
      Knowledge& argument = known_[code.inputs()[index]];
      if (first == end && code.inputs()[index]->type()->kind() == c10::TypeKind::OptionalType)
        argument.constant = c10::IValue();
      for (std::size_t input = first; input < end; ++input) {
        if (graph.inputs[input].tensor) argument.tensors.push_back(graph.inputs[input].tensor);
      }
    }
    walk(code.block());
    graph.outputs = tensors_of(code.outputs());
  }

 private:
  struct Knowledge {
    std::optional<c10::IValue> constant;
    std::vector<TensorId> tensors;  ///< The tensors that the value may hold, or be made from.
  };

  std::vector<TensorId> tensors_of(c10::ArrayRef<jit::Value*> values) {
    std::set<TensorId> ids;
    for (const jit::Value* value : values)
      ids.insert(known_[value].tensors.begin(), known_[value].tensors.end());
    return {ids.begin(), ids.end()};
  }

  void pass_on(const jit::Value* to, const std::vector<TensorId>& tensors) {
    const std::string type = to->type()->annotation_str();
    if (type.contains("Tensor"))
      known_[to].tensors.insert(known_[to].tensors.end(), tensors.begin(), tensors.end());
  }

  void walk(jit::Block* block) {
    for (jit::Node* node : block->nodes()) {
      if (sites_.contains(node)) {
        visit_site(node, sites_[node]);
      } else if (node->kind() == c10::prim::If) {
        visit_branch(node);
      } else if (node->kind() == c10::prim::Loop) {
        visit_loop(node);
      } else if (!fold(node)) {
        const auto sources = tensors_of(node->inputs());
        for (const jit::Value* output : node->outputs()) pass_on(output, sources);
        if (one_of(node->kind().toQualString(),
                   "aten::append aten::extend aten::insert aten::_set_item"))
          pass_on(node->input(0), tensors_of(node->inputs().slice(1)));
      }
    }
  }

  /// Folds the nodes that need no data: attributes, lists of constants, and conditions on them.
  bool fold(jit::Node* node) {
    std::vector<c10::IValue> inputs;
    for (const jit::Value* input : node->inputs()) {
      if (!known_[input].constant) return false;
      inputs.push_back(*known_[input].constant);
    }
    const std::string op = node->kind().toQualString();
    std::optional<c10::IValue> result;
    if (op == "prim::Constant") result = jit::toIValue(node->output());
    if (op == "prim::GetAttr" && inputs[0].isObject())
      result = inputs[0].toObjectRef().getAttr(node->s(c10::attr::name));
    if (op == "prim::unchecked_cast") result = inputs[0];
    if (op == "prim::ListConstruct") {
      const c10::impl::GenericList list(node->output()->type()->containedType(0));
      for (const c10::IValue& item : inputs) list.push_back(item);
      result = list;
    }
    if (op == "aten::__not__") result = !inputs[0].toBool();
    if (one_of(op, "aten::__is__ aten::__isnot__"))
      result = inputs[0].is(inputs[1]) == (op == "aten::__is__");
    if (result) known_[node->output()].constant = std::move(result);
    return node->outputs().size() == 1 && known_[node->output()].constant;
  }

  void visit_branch(jit::Node* node) {
    const auto condition = known_[node->input()].constant;
    for (std::size_t side = 0; side < 2; ++side) {
      if (condition && condition->toBool() != (side == 0)) continue;
      jit::Block* block = node->blocks()[side];
      walk(block);
      for (std::size_t slot = 0; slot < node->outputs().size(); ++slot) {
        if (condition)
          known_[node->output(slot)].constant = known_[block->outputs()[slot]].constant;
        pass_on(node->output(slot), tensors_of(block->outputs()[slot]));
      }
    }
  }

  void visit_loop(jit::Node* node) {
    jit::Block* body = node->blocks()[0];
    for (std::size_t slot = 0; slot < node->outputs().size(); ++slot)
      pass_on(body->inputs()[slot + 1], tensors_of(node->input(slot + 2)));
    walk(body);
    for (std::size_t slot = 0; slot < node->outputs().size(); ++slot)
      pass_on(node->output(slot), tensors_of(body->outputs()[slot + 1]));
  }

  void visit_site(jit::Node* node, std::size_t site) {
    reached_ = reached_ || site == importer_.open_site_;
    if (!importer_.nodes_[site] && reached_) add_node(node, site);
    if (!importer_.nodes_[site]) return;  // The site is in a branch that the run did not take.
    const auto& outputs = importer_.builder_.graph().nodes[importer_.nodes_[site]].outputs;
    for (std::size_t slot = 0; slot < node->outputs().size(); ++slot) {
      pass_on(node->output(slot),
              outputs.size() == node->outputs().size() ? std::vector{outputs[slot]} : outputs);
    }
  }

  void add_node(jit::Node* node, std::size_t site) {
    GraphBuilder& builder = importer_.builder_;
    const ScriptGraph::Site& place = importer_.script_.sites()[site];
    std::vector<c10::IValue> constants;
    for (const jit::Value* input : node->inputs())
      constants.push_back(known_[input].constant.value_or(c10::IValue()));
    aten::Call call = describe_call(place.op, node->maybeSchema(), constants);
    std::vector<Operand> operands;
    for (std::size_t index = 0; index < constants.size(); ++index) {
      importer_.registry_.resolve(constants[index], call.arguments[index].name,
                                  builder.group(place.module), operands);
      for (const TensorId id : tensors_of(node->input(index))) {
        operands.push_back({id, builder.graph().tensors[id].type});
        call.arguments[index].tensors.emplace_back();
      }
    }
    const NodeId id = importer_.node_at(site, call);
    call.outputs.resize(node->outputs().size());
    for (std::size_t slot = 0; slot < call.outputs.size(); ++slot) builder.output(id, slot, {});
    builder.record(id, aten::translate(call), operands, call.outputs, Count::unknown());
  }

  ScriptImporter& importer_;
  bool reached_;
  std::unordered_map<const jit::Node*, std::size_t> sites_;
  std::unordered_map<const jit::Value*, Knowledge> known_;
};

void ScriptImporter::outline(const jit::Module& module, const ScriptArguments& arguments) {
  Outliner(*this).outline(module, arguments);
}

}  // namespace layerheat::torch_runtime
