// A PyTorch model that is ready to run, whichever format it came from.
#pragma once

#include <ATen/core/ivalue.h>

#include <map>

#include "core/model/graph/graph.h"
#include "core/runtimes/torch/placement.h"

namespace layerheat::torch_runtime {

/// An observer that is called before and after each node. The caller chooses the nodes' numbers.
class Probe {
 public:
  Probe() = default;
  Probe(const Probe&) = delete;
  Probe& operator=(const Probe&) = delete;
  virtual ~Probe() = default;

  /// If false, `enter` and `leave` get no values. Holding values would change when tensors are
  /// freed.
  [[nodiscard]] virtual bool wants_values() const = 0;
  virtual void enter(std::int32_t node, c10::ArrayRef<c10::IValue> inputs) = 0;
  virtual void leave(std::int32_t node, c10::ArrayRef<c10::IValue> outputs) = 0;
};

class Runnable {
 public:
  Runnable() = default;
  Runnable(const Runnable&) = delete;
  Runnable& operator=(const Runnable&) = delete;
  virtual ~Runnable() = default;

  [[nodiscard]] virtual const Graph& graph() const = 0;
  [[nodiscard]] virtual std::map<TensorId, at::Tensor> weights() const = 0;
  /// False if the file has no weights, and generated ones are used.
  [[nodiscard]] virtual bool has_values() const { return true; }
  /// Whether the model has weights that only CPU kernels can read, as PyTorch's int8 modules do.
  [[nodiscard]] virtual bool cpu_only() const { return false; }
  /// Whether the model calls an operator that has no CPU kernel.
  [[nodiscard]] virtual bool gpu_only() const { return false; }
  /// A change of precision cannot be undone.
  virtual void move_to(const Target& target) = 0;
  /// Prepares the next run with fresh copies of the inputs, and the state that the model had when
  /// loaded.
  virtual void reset() = 0;
  /// The probe, which may be null, gets the graph's node ids.
  virtual void run(Probe* probe) = 0;
};

}  // namespace layerheat::torch_runtime
