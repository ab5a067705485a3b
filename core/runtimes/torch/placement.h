// Moves a model's tensors to a device and a precision, and keeps runs from changing them.
#pragma once

#include <ATen/core/Tensor.h>

#include "core/timing/roofline/settings.h"

namespace layerheat::torch_runtime {

/// Where and how a model is to run.
struct Target {
  c10::Device device = at::kCPU;
  RunSettings settings;

  /// Whether the precision puts another type in the place of this one. Doubles stay.
  [[nodiscard]] bool converts(at::ScalarType type) const;
  [[nodiscard]] at::ScalarType type_for(at::ScalarType type) const;
  /// Masks are filled with the lowest float32, which must become the lowest of the new type.
  [[nodiscard]] double in_range(double value) const;
  /// Operators that name no type make this one.
  void set_default_type() const;
};

/// In place, so that tied tensors stay tied. Those in `on_host` get the precision, and the CPU.
void move_tensors(const std::vector<at::Tensor>& tensors, const Target& target,
                  const std::vector<at::Tensor>& on_host);

/// Undoes what runs write into weights, buffers and constants. Only those that are written to are
/// copied.
class WriteGuard {
 public:
  WriteGuard() = default;
  /// The tensors in `state` are copied now; one in `others` once a run has changed it, and every
  /// later run starts from that.
  WriteGuard(const std::vector<at::Tensor>& state, const std::vector<at::Tensor>& others);
  void restore();

 private:
  struct Watched {
    at::Tensor tensor;
    at::Tensor content;
    std::int64_t version;
  };
  std::vector<Watched> watched_;
};

}  // namespace layerheat::torch_runtime
