#include "core/runtimes/torch/mobile_layers.h"

#include <ATen/ops/conv2d.h>
#include <ATen/ops/conv_transpose2d.h>
#include <ATen/ops/linear.h>
#include <torch/custom_class.h>
#include <torch/library.h>

namespace layerheat::torch_runtime {
namespace {

using Bias = std::optional<at::Tensor>;
using Bound = std::optional<at::Scalar>;
using Sizes = std::vector<std::int64_t>;

/// Holds a layer's stored state. The last two items are the bounds that clamp its result.
template <class... Settings>
struct Layer : torch::CustomClassHolder {
  using State = std::tuple<at::Tensor, Bias, Settings..., Bound, Bound>;

  explicit Layer(State stored) : state(std::move(stored)) {}

  static void add_class(const char* name) {
    torch::class_<Layer>("xnnpack", name)
        .def_pickle([](const c10::intrusive_ptr<Layer>& layer) { return layer->state; },
                    [](State stored) { return c10::make_intrusive<Layer>(std::move(stored)); });
  }

  [[nodiscard]] at::Tensor bounded(const at::Tensor& result) const {
    const Bound& least = std::get<sizeof...(Settings) + 2>(state);
    const Bound& most = std::get<sizeof...(Settings) + 3>(state);
    return least || most ? result.clamp_(least, most) : result;
  }

  State state;
};

using Linear = Layer<>;
using Convolution = Layer<Sizes, Sizes, Sizes, std::int64_t>;
using Transposed = Layer<Sizes, Sizes, Sizes, Sizes, std::int64_t>;

at::Tensor run_linear(const at::Tensor& input, const c10::intrusive_ptr<Linear>& layer) {
  const auto& [weight, bias, least, most] = layer->state;
  return layer->bounded(at::linear(input, weight, bias));
}

at::Tensor run_convolution(const at::Tensor& input, const c10::intrusive_ptr<Convolution>& layer) {
  const auto& [weight, bias, stride, padding, dilation, groups, least, most] = layer->state;
  return layer->bounded(at::conv2d(input, weight, bias, stride, padding, dilation, groups));
}

at::Tensor run_transposed(const at::Tensor& input, const c10::intrusive_ptr<Transposed>& layer) {
  const auto& [weight, bias, stride, padding, output_padding, dilation, groups, least, most] =
      layer->state;
  return layer->bounded(
      at::conv_transpose2d(input, weight, bias, stride, padding, output_padding, groups, dilation));
}

/// Registers the packing operator, which a file calls in each run for a weight that is computed.
template <class Packed, class... Parts>
void add_packing(torch::Library& library, const char* name, const std::tuple<Parts...>* /*state*/) {
  library.def(name, [](Parts... parts) {
    return c10::make_intrusive<Packed>(typename Packed::State(std::move(parts)...));
  });
}

template <class Packed, class Run>
void add_layer(torch::Library& library, const char* type, const std::string& name, Run run) {
  Packed::add_class(type);
  library.def((name + "_clamp_run").c_str(), run);
  add_packing<Packed>(library, (name + "_clamp_prepack").c_str(),
                      static_cast<const Packed::State*>(nullptr));
}

}  // namespace

void provide_mobile_layers() {
  if (torch::getCustomClass("__torch__.torch.classes.xnnpack.LinearOpContext")) return;
  static torch::Library library(torch::Library::FRAGMENT, "prepacked", std::nullopt, __FILE__,
                                __LINE__);
  add_layer<Linear>(library, "LinearOpContext", "linear", &run_linear);
  add_layer<Convolution>(library, "Conv2dOpContext", "conv2d", &run_convolution);
  add_layer<Transposed>(library, "TransposeConv2dOpContext", "conv2d_transpose", &run_transposed);
}

}  // namespace layerheat::torch_runtime
