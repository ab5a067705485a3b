// Counts an operator that has no rule from the operators that it calls.
#pragma once

#include <ATen/core/Tensor.h>

#include <cstdint>

#include "core/model/graph/operation.h"

namespace layerheat::torch_runtime {

/// Watches this thread's dispatcher from construction until `finish`. Only the outermost operators
/// that have a rule are counted.
class Decomposer {
 public:
  Decomposer();
  Decomposer(const Decomposer&) = delete;
  Decomposer& operator=(const Decomposer&) = delete;
  ~Decomposer();

  struct Parts {
    /// The sum of the parts. Its kind is `unknown` if an operator with no rule did work of its own.
    Operation operation{.kind = Kind::view};
    std::vector<at::Tensor> read;  ///< The tensors that a backward pass read.
  };
  [[nodiscard]] static Parts finish();

 private:
  std::uint64_t handle_;
};

}  // namespace layerheat::torch_runtime
