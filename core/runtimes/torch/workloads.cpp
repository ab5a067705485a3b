#include "core/runtimes/torch/workloads.h"

#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/_int_mm.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/mm.h>
#include <ATen/ops/neg.h>
#include <ATen/ops/quantize_per_tensor.h>
#include <ATen/ops/randn.h>

#include "core/runtimes/machine/bench.h"
#include "core/runtimes/torch/device.h"
#include "core/runtimes/torch/tensors.h"

namespace layerheat::torch_runtime {
namespace {

using Work = std::function<void()>;

Work integer_product(c10::Device device, std::int64_t size) {
  const at::Tensor values = at::randn({size, size}, at::device(device).dtype(at::kFloat));
  if (device.is_cuda()) {
    // Tensor cores need the second matrix in column-major order.
    return [a = values.mul(20).to(at::kChar)] { at::_int_mm(a, a.t()); };
  }
  const auto call = [](const char* op, std::vector<c10::IValue> stack) {
    c10::Dispatcher::singleton().findSchemaOrThrow(op, "").callBoxed(stack);
    return stack.at(0);
  };
  return [call, x = at::quantize_per_tensor(values, 0.1, 64, at::kQUInt8),
          packed = call("quantized::linear_prepack",
                        {at::quantize_per_tensor(values, 0.1, 0, at::kQInt8), c10::IValue()})] {
    call("quantized::linear", {x, packed, 1.0, 0});
  };
}

Work work_for(c10::Device device, Workload workload, std::int64_t size, Arithmetic arithmetic) {
  if (arithmetic == Arithmetic::int8) return integer_product(device, size);
  const auto random = [&](const Shape& shape) {
    return at::randn(shape, at::device(device).dtype(scalar_type_of(dtype_of(arithmetic))));
  };
  if (workload == Workload::product) {
    return [a = random({size, size}), b = random({size, size}),
            c = random({size, size})]() mutable { at::mm_out(c, a, b); };
  }
  if (workload == Workload::convolution) {
    const auto last = [&](const Shape& shape) {
      return random(shape).contiguous(at::MemoryFormat::ChannelsLast);
    };
    return [x = last({1, convolution_channels, size, size}),
            w = last({convolution_channels, convolution_channels, 3, 3})] {
      at::conv2d(x, w, {}, 1, 1);
    };
  }
  const at::Tensor x = random({1}).expand({workload == Workload::stream ? size : 1}).contiguous();
  if (workload == Workload::stream)
    return [x, y = at::empty_like(x)]() mutable { at::neg_out(y, x); };
  const Work before = workload == Workload::queued
                          ? work_for(device, Workload::product, blocking_side, arithmetic)
                          : [] {};
  return [before, x, size] {
    before();
    for (std::int64_t launch = 0; launch < size; ++launch) at::neg(x);
  };
}

}  // namespace

Bench bench_on(c10::Device device) {
  return [device](Workload workload, std::int64_t size, Arithmetic arithmetic) {
    allow_tf32(arithmetic == Arithmetic::tf32 ? Tf32::all : Tf32::none);
    return [work = work_for(device, workload, size, arithmetic), device] {
      work();
      synchronize(device);
    };
  };
}

}  // namespace layerheat::torch_runtime
