// Saves and restores what a stateful model may change in a run: its attributes and its tensors'
// values.
#pragma once

#include <torch/csrc/jit/api/module.h>

#include "core/runtimes/torch/placement.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {

class Snapshot {
 public:
  Snapshot(const torch::jit::Module& root, std::vector<at::Tensor> constants) {
    std::vector<at::Tensor> state;
    for (const torch::jit::Module& module : root.modules()) {
      for (std::size_t slot = 0; slot < module.type()->numAttributes(); ++slot) {
        const c10::IValue& value = module._ivalue()->getSlot(slot);
        if (value.isObject()) continue;
        const bool parameter = module.type()->is_parameter(slot);
        entries_.push_back({module._ivalue(), slot, copy_of(value)});
        // Lists such as an LSTM's flat weights hold parameters too.
        for (const at::Tensor& tensor : tensors_in(value))
          (parameter || tensor.requires_grad() ? constants : state).push_back(tensor);
      }
    }
    guard_ = {state, constants};
  }

  void restore() {
    for (const Entry& entry : entries_) entry.object->setSlot(entry.slot, copy_of(entry.value));
    guard_.restore();
  }

 private:
  struct Entry {
    c10::intrusive_ptr<c10::ivalue::Object> object;
    std::size_t slot;
    c10::IValue value;
  };

  static c10::IValue copy_of(const c10::IValue& value) {
    if (value.isList()) return value.toList().copy();
    return value.isGenericDict() ? c10::IValue(value.toGenericDict().copy()) : value;
  }

  std::vector<Entry> entries_;
  WriteGuard guard_;
};

}  // namespace layerheat::torch_runtime
