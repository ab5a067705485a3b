// Moves a model's tensors to a device and a precision, and keeps runs from changing them.
#pragma once

#include <ATen/core/Tensor.h>

#include "core/timing/roofline/settings.h"

namespace layerheat::torch_runtime {

/// Where and how a model is to run.
struct Target {
  c10::Device device = at::kCPU;
  RunSettings settings;

  /// Whether the target's precision converts this type to another. Doubles are never converted.
  [[nodiscard]] bool converts(at::ScalarType type) const;
  [[nodiscard]] at::ScalarType type_for(at::ScalarType type) const;
  /// Clamps a value to the target type's range. Masks are filled with the lowest float32, which
  /// must become the lowest value of the new type.
  [[nodiscard]] double in_range(double value) const;
  /// Makes the target's type the default, for operators that name no type.
  void set_default_type() const;
};

/// Moves tensors in place, so that tied tensors stay tied. Tensors in `on_host` are converted to
/// the precision, but stay on the CPU.
void move_tensors(const std::vector<at::Tensor>& tensors, const Target& target,
                  const std::vector<at::Tensor>& on_host);

/// Undoes a run's writes to weights, buffers and constants. Only tensors that are written to are
/// copied.
class WriteGuard {
 public:
  WriteGuard() = default;
  /// Copies the tensors in `state` at once. A tensor in `others` is copied after the first run that
  /// changes it, and every later run starts from that copy.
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
