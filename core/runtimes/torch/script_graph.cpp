#include "core/runtimes/torch/script_graph.h"

#include <c10/core/AutogradState.h>
#include <torch/csrc/jit/ir/constants.h>
#include <torch/csrc/jit/ir/ir.h>
#include <torch/csrc/jit/passes/autocast.h>
#include <torch/csrc/jit/passes/constant_propagation.h>
#include <torch/csrc/jit/runtime/custom_operator.h>

#include "core/base/name_table.h"
#include "core/runtimes/torch/inliner.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

namespace jit = torch::jit;

Probe*& active_probe() {
  static Probe* probe = nullptr;
  return probe;
}

/// The interpreter pushes the label, the values, and then their count.
template <void (Probe::*Tell)(std::int32_t, c10::ArrayRef<c10::IValue>)>
void marker(jit::Stack& stack) {
  const auto count = static_cast<std::size_t>(jit::pop(stack).toInt());
  const auto operands = jit::last(stack, count);
  if (active_probe() != nullptr)
    (active_probe()->*Tell)(static_cast<std::int32_t>(operands[0].toInt()), operands.slice(1));
  jit::drop(stack, count);
}

void register_markers() {
  static const jit::RegisterOperators markers({
      jit::Operator("layerheat::enter(int label, ...) -> ()", marker<&Probe::enter>,
                    c10::AliasAnalysisKind::CONSERVATIVE),
      jit::Operator("layerheat::leave(int label, ...) -> ()", marker<&Probe::leave>,
                    c10::AliasAnalysisKind::CONSERVATIVE),
  });
}

void for_each_node(jit::Block* block, const std::function<void(jit::Node*)>& visit) {
  for (jit::Node* node : block->nodes()) {
    visit(node);
    for (jit::Block* inner : node->blocks()) for_each_node(inner, visit);
  }
}

bool holds_tensors(const c10::TypePtr& type) {
  return type->kind() == c10::TypeKind::TensorType ||
         (type->kind() != c10::TypeKind::ClassType &&
          std::ranges::any_of(type->containedTypes(), holds_tensors));
}

bool is_site(const jit::Node* node) {
  if (std::string_view(node->kind().toQualString()) == "aten::backward") return true;
  if (std::ranges::none_of(node->outputs(),
                           [](const jit::Value* output) { return holds_tensors(output->type()); }))
    return false;
  if (node->kind().is_prim())
    return one_of(node->kind().toUnqualString(),
                  "NumToTensor CallMethod ConstantChunk mkldnn_convolution");
  // Operators on lists and dictionaries are generic, or hand out what the container holds.
  const c10::FunctionSchema* schema = node->maybeSchema();
  if (schema != nullptr &&
      std::ranges::any_of(schema->arguments(), [](const c10::Argument& argument) {
        return argument.type()->hasFreeVariables();
      }))
    return false;
  return !one_of(node->kind().toQualString(), "aten::dict aten::wait aten::remove aten::sorted");
}

/// Turns device("cuda:0") and x.cuda() into forms with a constant device, and returns those
/// constants.
std::vector<jit::Node*> device_constants(jit::Graph& graph) {
  std::vector<jit::Node*> candidates;
  for_each_node(graph.block(), [&](jit::Node* node) { candidates.push_back(node); });
  std::vector<jit::Node*> constants;
  for (jit::Node* node : candidates) {
    const jit::WithInsertPoint at_node(node);
    const std::string op = node->kind().toQualString();
    if (node->kind() == c10::prim::Constant &&
        node->output()->type()->kind() == c10::TypeKind::DeviceObjType)
      constants.push_back(node);
    const auto name = op == "aten::device" ? jit::toIValue(node->input(0)) : std::nullopt;
    if (op != "aten::cuda" && !(name && name->isString())) continue;
    jit::Value* device =
        graph.insertConstant(name ? c10::Device(name->toStringRef()) : c10::Device(at::kCUDA));
    constants.push_back(device->node());
    node->output()->replaceAllUsesWith(
        name ? device : graph.insert(c10::aten::to, {node->input(0), device}));
    node->destroy();
  }
  // In a file made on a GPU, what was put on the CPU was put there on purpose.
  const auto on_cpu = [](const jit::Node* node) { return node->s(c10::attr::value) == "cpu"; };
  if (!std::ranges::all_of(constants, on_cpu)) std::erase_if(constants, on_cpu);
  return constants;
}

std::optional<aten::Move> move_of(const jit::Node* node,
                                  const std::vector<jit::Node*>& model_devices) {
  const std::string op = node->kind().toQualString();
  if (op == "aten::cpu") return aten::Move::fixed_to_host;
  const auto inputs = node->inputs();
  const auto* const device = std::ranges::find_if(inputs, [](const jit::Value* input) {
    return input->type()->annotation_str().contains("Device");
  });
  if (!one_of(op, "aten::to aten::_to_copy") || device == inputs.end()) return std::nullopt;
  const auto constant = jit::toIValue(*device);
  if (!constant || !constant->isDevice() || !constant->toDevice().is_cpu())
    return aten::Move::to_model;
  if (std::ranges::count(model_devices, (*device)->node()) == 0) return aten::Move::fixed_to_host;
  // Scripted code can ask a tensor for its device, so if it names the CPU, that is deliberate.
  return node->schema().overload_name() == "prim_Device" ? aten::Move::to_host
                                                         : aten::Move::to_model;
}

/// Returns a constant argument's value for the target, or nothing if it need not change.
std::optional<c10::IValue> retargeted(const std::string& op, const std::string& argument,
                                      const c10::IValue& value, const Target& target) {
  if (value.isInt() && argument == "dtype" && target.converts(value.toScalarType()))
    return target.type_for(value.toScalarType());
  if (value.isDouble() && std::isfinite(value.toDouble()) &&
      target.in_range(value.toDouble()) != value.toDouble())
    return target.in_range(value.toDouble());
  if (op != "aten::_convolution" || !target.device.is_cuda()) return std::nullopt;
  if (argument == "benchmark") return target.settings.cudnn_benchmark;
  if (argument == "deterministic") return target.settings.deterministic;
  if (argument == "allow_tf32") return target.settings.precision != Precision::fp32;
  return std::nullopt;
}

/// Inserts the casts of scripted autocast blocks, which PyTorch's executor would otherwise do. Each
/// cast belongs to the module that reads its result.
void apply_autocast(const std::shared_ptr<jit::Graph>& graph,
                    std::unordered_map<const jit::Node*, std::string>& scopes) {
  bool found = false;
  for_each_node(graph->block(), [&](const jit::Node* node) {
    found = found || (node->kind() == c10::prim::Enter &&
                      node->input()->type()->annotation_str().ends_with("autocast"));
  });
  if (!found) return;
  std::shared_ptr<jit::Graph> own = graph;
  jit::ConstantPropagationImmutableTypes(own);
  jit::Autocast(graph);
  for_each_node(graph->block(), [&](jit::Node* node) {
    if (std::string_view(node->kind().toUnqualString()).starts_with("_autocast_to_") &&
        node->output()->hasUses())
      scopes[node] = std::string(scopes[node->output()->uses()[0].user]);
  });
}

}  // namespace

ScriptGraph::ScriptGraph(const jit::Module& module, const std::string& method)
    : graph_(module.get_method(method).graph()->copy()) {
  register_markers();
  auto scopes = inline_calls(graph_);
  apply_autocast(graph_, scopes);
  const std::vector<jit::Node*> devices = device_constants(*graph_);
  for_each_node(graph_->block(), [&](jit::Node* node) {
    if (is_site(node))
      sites_.push_back({node, node->kind().toQualString(), scopes[node], move_of(node, devices)});
  });
  for (jit::Node* constant : devices) devices_[constant] = std::nullopt;
  differentiates_ = calls("grad backward");
  separate_devices();
  fetch_host_arguments();
  for (const auto& [constant, site] : devices_) constant->s_(c10::attr::value, "cpu");
}

/// Gives each site its own device constant. Equal constants are pooled, but their readers may need
/// different devices.
void ScriptGraph::separate_devices() {
  for (std::size_t site = 0; site < sites_.size(); ++site) {
    jit::Node* node = sites_[site].node;
    for (std::size_t slot = 0; slot < node->inputs().size(); ++slot) {
      if (!devices_.contains(node->input(slot)->node())) continue;
      const jit::WithInsertPoint at_node(node);
      node->replaceInput(slot, graph_->insertConstant(c10::Device(at::kCPU)));
      devices_[node->input(slot)->node()] = site;
    }
  }
}

/// Inserts a move to the CPU for each argument that must be there. A file made on the CPU may lack
/// it.
void ScriptGraph::fetch_host_arguments() {
  for (const Site& site : sites_) {
    const std::string_view name = aten::host_argument(site.op);
    const auto slot = name.empty() ? std::nullopt : site.node->schema().argumentIndexWithName(name);
    if (!slot) continue;
    const jit::WithInsertPoint at_node(site.node);
    const auto index = static_cast<std::size_t>(*slot);
    site.node->replaceInput(
        index, graph_->insert(c10::Symbol::fromQualString("aten::cpu"), {site.node->input(index)}));
  }
}

bool ScriptGraph::calls(std::string_view operators) const {
  bool found = false;
  for_each_node(graph_->block(), [&](const jit::Node* node) {
    found = found || one_of(node->kind().toUnqualString(), operators);
  });
  return found;
}

bool ScriptGraph::needs_values() const {
  return differentiates_ ||
         calls("tolist tensor_split _pad_packed_sequence _pack_padded_sequence CallMethod");
}

std::vector<at::Tensor> ScriptGraph::constant_tensors() const {
  std::vector<c10::IValue> constants;
  for_each_node(graph_->block(), [&](jit::Node* node) {
    if (node->kind() == c10::prim::Constant && holds_tensors(node->output()->type()))
      constants.push_back(jit::toIValue(node->output()).value_or(c10::IValue()));
  });
  return tensors_in(constants);
}

void ScriptGraph::retarget(const Target& target, const std::set<std::size_t>& on_host) {
  for (const auto& [constant, site] : devices_)
    constant->s_(c10::attr::value, site && on_host.contains(*site) ? "cpu" : target.device.str());
  for (const Site& site : sites_) {
    const c10::FunctionSchema* schema = site.node->maybeSchema();
    const std::size_t count =
        schema != nullptr ? std::min(schema->arguments().size(), site.node->inputs().size()) : 0;
    for (std::size_t slot = 0; slot < count; ++slot) {
      const c10::TypeKind kind = site.node->input(slot)->type()->kind();
      if (kind != c10::TypeKind::IntType && kind != c10::TypeKind::FloatType &&
          kind != c10::TypeKind::BoolType)
        continue;
      const auto value = jit::toIValue(site.node->input(slot));
      const auto other = value
                             ? retargeted(site.op, schema->arguments()[slot].name(), *value, target)
                             : std::nullopt;
      if (!other) continue;
      const jit::WithInsertPoint at_node(site.node);  // The old constant may have other readers.
      site.node->replaceInput(slot, graph_->insertConstant(*other));
    }
  }
}

jit::Code ScriptGraph::compile(const std::vector<std::int32_t>& labels, bool with_values) const {
  const auto marked = graph_->copy();
  std::vector<jit::Node*> originals;
  std::vector<jit::Node*> copies;
  for_each_node(graph_->block(), [&](jit::Node* node) { originals.push_back(node); });
  for_each_node(marked->block(), [&](jit::Node* node) { copies.push_back(node); });
  std::size_t site = 0;
  for (std::size_t index = 0; index < originals.size() && site < labels.size(); ++index) {
    if (originals[index] != sites_[site].node) continue;
    const std::int32_t number = labels[site++];
    if (number < 0) continue;
    jit::Node* node = copies[index];
    const jit::WithInsertPoint at_node(node);
    jit::Value* label = marked->insertConstant(number);
    const auto make = [&](const char* name, c10::ArrayRef<jit::Value*> values) {
      jit::Node* made = marked->create(c10::Symbol::fromQualString(name), {label}, 0);
      for (jit::Value* value : with_values ? values : c10::ArrayRef<jit::Value*>())
        made->addInput(value);
      return made;
    };
    make("layerheat::enter", node->inputs())->insertBefore(node);
    make("layerheat::leave", node->outputs())->insertAfter(node);
  }
  return jit::Code(marked, "layerheat");
}

void ScriptGraph::run(const jit::Code& code, jit::Stack& stack, Probe* probe) const {
  active_probe() = probe;
  const at::AutoGradMode gradients(differentiates_);
  // A backward pass then runs on this thread, where the probe and the profiler see it.
  c10::AutogradState::get_tls_state().set_multithreading_enabled(false);
  jit::InterpreterState(code).run(stack);
}

}  // namespace layerheat::torch_runtime
