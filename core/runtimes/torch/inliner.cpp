#include "core/runtimes/torch/inliner.h"

#include <torch/csrc/jit/api/function_impl.h>
#include <torch/csrc/jit/passes/inline_fork_wait.h>

#include "core/base/result.h"

namespace layerheat::torch_runtime {
namespace {

namespace jit = torch::jit;

constexpr int most_call_depth = 200;

struct Caller {
  std::string path;
  c10::ClassTypePtr type;
};

/// Returns the caller's own path to a shared module. A trace always calls a shared module by the
/// same path, whoever calls it, and the other owners keep a copy of its class that has no code.
std::string path_for(const Caller& caller, const std::string& path, const c10::ClassType& type) {
  if (caller.path.empty() || path == caller.path || path.starts_with(caller.path + "."))
    return path;
  std::string found;
  for (std::size_t slot = 0; slot < caller.type->numAttributes(); ++slot) {
    const auto own = caller.type->getAttribute(slot)->cast<c10::ClassType>();
    const std::string& name = caller.type->getAttributeName(slot);
    if (own && own->name() && type.name() && own->name()->name() == type.name()->name() &&
        own->methods().empty() && (found.empty() || path.ends_with("." + name)))
      found = name;
  }
  return found.empty() ? path : caller.path + "." + found;
}

class Inliner {
 public:
  Inliner(jit::Graph& graph, std::unordered_map<const jit::Node*, std::string>& scopes)
      : graph_(graph), scopes_(scopes) {
    paths_[graph.inputs()[0]] = "";
  }

  /// Inlines the calls among the nodes strictly between `before` and `end`.
  void expand(jit::Node* before, const jit::Node* end, const Caller& scope, int depth) {
    for (jit::Node* node = before->next(); node != end;) {
      jit::Node* next = node->next();
      scopes_[node] = scope.path;
      if (node->kind() == c10::prim::GetAttr && paths_.contains(node->input()) &&
          node->output()->type()->is_module()) {
        const std::string owner = paths_[node->input()];
        paths_[node->output()] = owner + (owner.empty() ? "" : ".") + node->s(c10::attr::name);
      }
      for (jit::Block* block : node->blocks())
        expand(block->return_node(), block->return_node(), scope, depth);
      if (node->kind() == c10::prim::CallMethod || node->kind() == c10::prim::CallFunction)
        inline_call(node, scope, depth);
      node = next;
    }
  }

  /// Calls are destroyed only at the end, so that no new node reuses an address that is in the
  /// maps.
  void remove_calls() {
    for (jit::Node* call : finished_) call->removeAllInputs();
    for (jit::Node* call : finished_) call->destroy();
  }

 private:
  void inline_call(jit::Node* call, const Caller& scope, int depth) {
    jit::Value* target = call->input(0);
    const bool method = call->kind() == c10::prim::CallMethod;
    jit::Function* function = nullptr;
    if (const auto type = target->type()->cast<c10::ClassType>())
      function = type->findMethod(call->s(c10::attr::name));
    if (const auto type = target->type()->cast<c10::FunctionType>()) function = type->function();
    if (function == nullptr || !function->isGraphFunction())
      return;  // A call through an interface, or into C++, cannot be inlined.
    if (depth > most_call_depth)
      fail(Fault::bad_file,
           say("Its calls nest deeper than the limit of {} levels.", most_call_depth));

    const auto body = jit::toGraphFunction(*function).graph()->copy();
    jit::InlineForkWait(body);
    jit::Node* before = call->prev();
    const jit::WithInsertPoint at_call(call);
    const auto results = jit::insertGraph(graph_, *body, call->inputs().slice(method ? 0 : 1));
    for (std::size_t slot = 0; slot < results.size(); ++slot)
      call->output(slot)->replaceAllUsesWith(results[slot]);
    if (method && paths_.contains(target)) {
      const std::string path = paths_[target];
      const auto type = target->type()->expect<c10::ClassType>();
      paths_[target] = path_for(scope, path, *type);
      expand(before, call, {paths_[target], type}, depth + 1);
      paths_[target] = path;
    } else {
      expand(before, call, scope, depth + 1);
    }
    finished_.push_back(call);
  }

  jit::Graph& graph_;
  std::unordered_map<const jit::Node*, std::string>& scopes_;
  std::unordered_map<const jit::Value*, std::string> paths_;
  std::vector<jit::Node*> finished_;
};

}  // namespace

std::unordered_map<const jit::Node*, std::string> inline_calls(
    const std::shared_ptr<jit::Graph>& graph) {
  jit::InlineForkWait(graph);
  std::unordered_map<const jit::Node*, std::string> scopes;
  Inliner inliner(*graph, scopes);
  inliner.expand(graph->return_node(), graph->return_node(), {}, 0);
  inliner.remove_calls();
  return scopes;
}

}  // namespace layerheat::torch_runtime
