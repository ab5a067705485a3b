#include "core/runtimes/torch/decomposer.h"

#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/record_function.h>

#include "core/runtimes/torch/tensors.h"
#include "core/sources/aten/operators.h"

namespace layerheat::torch_runtime {
namespace {

/// The callbacks are plain functions, so their state is thread-local.
struct Gathered {
  Decomposer::Parts parts;
  bool backward = false;
  bool complete = true;
  bool saw_any = false;
  bool inside_known = false;
};

Gathered& gathered() {
  thread_local Gathered state;
  return state;
}

struct OpenCall : at::ObserverContext {
  aten::Call call;
};

bool only_calls_others(const at::RecordFunction& record) {
  const auto name = record.operator_name();
  const auto op = name ? c10::Dispatcher::singleton().findSchema(*name) : std::nullopt;
  return op && op->hasKernelForDispatchKey(c10::DispatchKey::CompositeImplicitAutograd) &&
         !op->hasKernelForDispatchKey(c10::DispatchKey::CPU) &&
         !op->hasKernelForDispatchKey(c10::DispatchKey::CUDA);
}

std::unique_ptr<at::ObserverContext> on_start(const at::RecordFunction& record) {
  Gathered& state = gathered();
  if (state.inside_known) return nullptr;
  state.saw_any = true;
  // The autograd engine wraps each backward step in such a record.
  if (std::string_view(record.name()).contains("autograd::")) {
    state.backward = true;
    return nullptr;
  }
  if (!aten::has_rule(record.name())) {
    state.complete = state.complete && only_calls_others(record);
    return nullptr;
  }
  state.inside_known = true;
  const c10::ArrayRef<c10::IValue> inputs(record.inputs().data(), record.inputs().size());
  if (state.backward) std::ranges::move(tensors_in(inputs), std::back_inserter(state.parts.read));
  const auto schema = record.operator_schema();
  auto open = std::make_unique<OpenCall>();
  open->call = describe_call(record.name(), schema ? &*schema : nullptr, inputs);
  return open;
}

void on_end(const at::RecordFunction& record, at::ObserverContext* context) {
  if (context == nullptr) return;
  Gathered& state = gathered();
  aten::Call& call = static_cast<OpenCall*>(context)->call;
  for (const at::Tensor& output : tensors_in(record.outputs()))
    call.outputs.push_back(type_of(output));
  const Operation part = aten::translate(call);
  Operation& whole = state.parts.operation;
  whole.then(part).kind = std::min(whole.kind, part.kind);  // Kinds are listed heaviest first.
  state.inside_known = false;
}

}  // namespace

Decomposer::Decomposer()
    : handle_(at::addThreadLocalCallback(at::RecordFunctionCallback(on_start, on_end)
                                             .needsInputs(true)
                                             .needsOutputs(true)
                                             .scopes({at::RecordScope::FUNCTION}))) {
  gathered() = {};
}

Decomposer::~Decomposer() { at::removeCallback(handle_); }

Decomposer::Parts Decomposer::finish() {
  Gathered state = std::exchange(gathered(), {});
  if (!state.complete || !state.saw_any) state.parts.operation = {};
  return std::move(state.parts);
}

}  // namespace layerheat::torch_runtime
