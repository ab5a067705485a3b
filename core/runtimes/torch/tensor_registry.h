// Maps LibTorch's live tensors to the graph's tensors.
#pragma once

#include <torch/csrc/jit/api/module.h>

#include <map>
#include <unordered_map>

#include "core/model/graph/builder.h"

namespace layerheat::torch_runtime {

class TensorRegistry {
 public:
  /// Adds the modules and their stored tensors to the graph. A tied weight is added once.
  TensorRegistry(const torch::jit::Module& module, GraphBuilder& builder);

  void bind(const at::Tensor& tensor, TensorId id);
  /// Notes that `id` is the result of writing into the memory of `tensor`.
  void note_write(const at::Tensor& tensor, TensorId id);

  /// Appends the tensors in one argument of a node in `group` to `operands`. A tensor that has not
  /// been seen is added as a constant. `slot`, the argument's name, helps to tell whether it is a
  /// frozen weight.
  void resolve(const c10::IValue& value, const std::string& slot, GroupId group,
               std::vector<Operand>& operands);
  /// The last write into the memory of `tensor` through another view, if it came after `tensor` was
  /// made.
  [[nodiscard]] TensorId later_write(const at::Tensor& tensor) const;

  /// Returns the graph's tensor that was first bound to the storage of `tensor`. The look-up is by
  /// storage because autograd saves a tensor as a new object that shares the original's memory.
  [[nodiscard]] Operand owner_of(const at::Tensor& tensor) const;

  [[nodiscard]] const std::map<TensorId, at::Tensor>& stored() const { return stored_; }
  /// The type of the first float parameter, or float32.
  [[nodiscard]] DType float_type() const;

 private:
  /// The weak references keep the addresses from being reused, but let the memory be freed.
  struct Known {
    c10::weak_intrusive_ptr<c10::TensorImpl, c10::UndefinedTensorImpl> keep;
    TensorId id;
    std::int64_t time = 0;
    AllocationId allocation;
  };
  struct Write {
    c10::weak_intrusive_ptr<c10::StorageImpl> keep;
    TensorId id;
    std::int64_t time = 0;
  };

  void add_module(const torch::jit::Module& module, const std::string& path);
  TensorId add_stored(const at::Tensor& tensor, const std::string& name, Role role, GroupId owner);
  const std::vector<TensorId>& add_packed(const c10::IValue& packed, const std::string& prefix,
                                          GroupId owner);

  GraphBuilder& builder_;
  bool frozen_;
  std::int64_t clock_ = 0;
  std::unordered_map<const c10::TensorImpl*, Known> known_;
  std::unordered_map<const c10::StorageImpl*, Write> writes_;
  std::unordered_map<const c10::StorageImpl*,
                     std::pair<c10::weak_intrusive_ptr<c10::StorageImpl>, Operand>>
      owners_;
  std::map<std::pair<const void*, std::int64_t>, TensorId> by_memory_;
  std::unordered_map<const void*, std::pair<c10::IValue, std::vector<TensorId>>> packed_;
  std::map<TensorId, at::Tensor> stored_;
};

}  // namespace layerheat::torch_runtime
