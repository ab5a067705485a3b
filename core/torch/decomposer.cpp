#include "core/torch/decomposer.h"

#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/record_function.h>

#include "core/aten/operators.h"
#include "core/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

/// The callbacks are plain functions, so what they gather is kept per thread.
struct Gathered {
  Operation operation{.kind = Kind::view};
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
  if (!aten::has_rule(record.name())) {
    state.complete = state.complete && only_calls_others(record);
    return nullptr;
  }
  state.inside_known = true;
  const auto schema = record.operator_schema();
  auto open = std::make_unique<OpenCall>();
  open->call =
      describe_call(record.name(), schema ? &*schema : nullptr,
                    c10::ArrayRef<c10::IValue>(record.inputs().data(), record.inputs().size()));
  return open;
}

void on_end(const at::RecordFunction& record, at::ObserverContext* context) {
  if (context == nullptr) return;
  Gathered& state = gathered();
  aten::Call& call = static_cast<OpenCall*>(context)->call;
  for (const at::Tensor& output : tensors_in(record.outputs()))
    call.outputs.push_back(type_of(output));
  const Operation part = aten::translate(call);
  state.operation.then(part).kind =
      std::min(state.operation.kind, part.kind);  // Kinds are listed heaviest first.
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

Operation Decomposer::finish() {
  return gathered().complete && gathered().saw_any ? gathered().operation : Operation{};
}

}  // namespace layerheat::torch_runtime
