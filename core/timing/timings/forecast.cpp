#include "core/timing/timings/forecast.h"

#include <cmath>

#include "core/base/text.h"

namespace layerheat {

Message kernel_kind_words(KernelKind kind) {
  return std::array{say("convolution"),
                    say("1×1 convolution"),
                    say("convolution with few channels"),
                    say("grouped convolution"),
                    say("depthwise convolution"),
                    say("depthwise convolution larger than 3×3"),
                    say("depthwise convolution, channels last"),
                    say("product"),
                    say("skinny matmul"),
                    say("matmul with unaligned sizes"),
                    say("batched matmul"),
                    say("attention"),
                    say("attention with a mask"),
                    say("attention with one query"),
                    say("batch norm"),
                    say("norm"),
                    say("group norm"),
                    say("softmax"),
                    say("softmax over long rows"),
                    say("reduction"),
                    say("max pool"),
                    say("average pool"),
                    say("elementwise"),
                    say("elementwise, with broadcasts or strides"),
                    say("cast"),
                    say("strided copy"),
                    say("transposing copy"),
                    say("change of layout"),
                    say("concatenation"),
                    say("look-up"),
                    say("interpolation"),
                    say("product"),
                    say("product in 8 bits"),
                    say("product in 4 bits"),
                    say("quantizing the input"),
                    say("quantizing the input"),
                    say("experts"),
                    say("experts in 8 bits"),
                    say("experts in 4 bits"),
                    say("experts with packed weights"),
                    say("moving tokens to their experts"),
                    say("attention"),
                    say("reading and writing the heads"),
                    say("attention over the cache"),
                    say("attention over a cache in 8 bits"),
                    say("latent attention"),
                    say("selecting tokens"),
                    say("updating the state"),
                    say("scan"),
                    say("fused elementwise kernel"),
                    say("all-reduce"),
                    say("all-reduce over PCIe"),
                    say("other users' prompts"),
                    say("sampling and scheduling")}
      .at(std::to_underlying(kind));
}

double Term::time_us() const {
  const double compute = compute_us / compute_efficiency;
  const double memory = memory_us / memory_efficiency;
  return std::cbrt((compute * compute * compute) + (memory * memory * memory)) +
         (kernels * kernel_us);
}

Message Term::words() const {
  if (kind >= KernelKind::other_prompts)
    return joined({kernel_kind_words(kind), verbatim(time_text(time_us()))}, ", ");
  const auto percent = [](double share) { return std::format("{:.0f}%", 100 * share); };
  return say("{}, {}: compute {} at {} efficiency, memory {} at {}, and {} for starting kernels",
             kernel_kind_words(kind), time_text(time_us()),
             time_text(compute_us / compute_efficiency), percent(compute_efficiency),
             time_text(memory_us / memory_efficiency), percent(memory_efficiency),
             time_text(kernels * kernel_us));
}

}  // namespace layerheat
