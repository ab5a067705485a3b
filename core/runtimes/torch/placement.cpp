#include "core/runtimes/torch/placement.h"

#include <ATen/core/grad_mode.h>
#include <c10/core/DefaultDtype.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {

bool Target::converts(at::ScalarType type) const { return type_for(type) != type; }

at::ScalarType Target::type_for(at::ScalarType type) const {
  const bool is_float = type == at::kFloat || type == at::kHalf || type == at::kBFloat16;
  return is_float && settings.precision != Precision::as_saved
             ? scalar_type_of(dtype_of(settings.precision))
             : type;
}

double Target::in_range(double value) const {
  if (!converts(at::kFloat) || !std::isfinite(value)) return value;
  const double most = settings.precision == Precision::fp16
                          ? static_cast<double>(std::numeric_limits<at::Half>::max())
                          : static_cast<double>(std::numeric_limits<at::BFloat16>::max());
  return std::clamp(value, -most, most);
}

void Target::set_default_type() const {
  c10::set_default_dtype(c10::scalarTypeToTypeMeta(type_for(at::kFloat)));
}

void move_tensors(const std::vector<at::Tensor>& tensors, const Target& target,
                  const std::vector<at::Tensor>& on_host) {
  const at::NoGradGuard no_gradients;
  std::set<const void*> staying;
  for (const at::Tensor& tensor : on_host) staying.insert(tensor.unsafeGetTensorImpl());
  std::map<std::tuple<const void*, Shape, Shape>, std::pair<at::Tensor, at::Tensor>> moved;
  for (const at::Tensor& tensor : tensors) {
    if (!tensor.has_storage()) continue;
    const c10::Device device =
        staying.contains(tensor.unsafeGetTensorImpl()) ? at::kCPU : target.device;
    const at::ScalarType type = target.type_for(tensor.scalar_type());
    // A trace keeps Python's numbers as scalar doubles.
    if (tensor.dim() == 0 && tensor.is_floating_point() && tensor.is_cpu()) {
      const auto value = tensor.item<double>();
      if (std::isfinite(value) && target.in_range(value) != value)
        tensor.fill_(target.in_range(value));
    }
    const bool reorders =
        target.settings.channels_last && tensor.dim() == 4 && tensor.is_floating_point();
    if (tensor.device() == device && tensor.scalar_type() == type &&
        (!reorders || tensor.stride(1) == 1))
      continue;
    auto& [original, copy] =
        moved[{tensor.const_data_ptr(), tensor.sizes().vec(), tensor.strides().vec()}];
    if (!copy.defined() || copy.device() != device) {
      original = tensor.alias();  // Keeps the memory alive, because its address is the key.
      copy = tensor.to(device, type, false, false,
                       reorders ? at::MemoryFormat::ChannelsLast : at::MemoryFormat::Preserve);
    }
    tensor.set_data(copy);
  }
}

WriteGuard::WriteGuard(const std::vector<at::Tensor>& state,
                       const std::vector<at::Tensor>& others) {
  const at::NoGradGuard no_gradients;
  for (const auto* tensors : {&state, &others}) {
    for (const at::Tensor& tensor : *tensors) {
      if (tensor.has_storage() && !tensor.is_inference())
        watched_.push_back(
            {tensor, tensors == &state ? tensor.clone() : at::Tensor(), tensor._version()});
    }
  }
}

void WriteGuard::restore() {
  const at::NoGradGuard no_gradients;
  for (Watched& each : watched_) {
    if (each.tensor._version() == each.version) continue;
    if (!each.content.defined()) each.content = each.tensor.clone();
    if (each.tensor.sizes() != each.content.sizes()) each.tensor.resize_(each.content.sizes());
    each.version = each.tensor.copy_(each.content)._version();
  }
}

}  // namespace layerheat::torch_runtime
