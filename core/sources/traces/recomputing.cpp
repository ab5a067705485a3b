#include "core/sources/traces/recomputing.h"

#include <algorithm>

#include "core/base/name_table.h"
#include "core/sources/aten/operators.h"

namespace layerheat::traces {
namespace {

/// What lies inside an operator's event.
struct Evidence {
  bool works = false;  ///< A launch, or an operator that does more than save or fetch a tensor.
  bool has_mode = false;
};

Evidence evidence_in(const Events& events, const Event& outer) {
  Evidence found;
  const Event* const end = events.host.data() + events.host.size();
  for (const Event* each = &outer + 1; each != end && each->start_ns < outer.end_ns; ++each) {
    if (each->track != outer.track) continue;
    const std::string_view name = events.texts[each->name];
    found.has_mode = found.has_mode || name == "PythonDispatchMode";
    if (!one_of(name, "aten::detach detach aten::alias PythonDispatchMode")) return {true};
  }
  return found;
}

/// The operators listed here always call other operators or launch a kernel when they compute.
bool leaves_evidence(std::string_view op) {
  const std::string name = aten::plain_name(std::string(op));
  return one_of(name, "mm addmm bmm baddbmm addbmm convolution _grouped_mm") ||
         name.starts_with("_scaled_dot_product_flash") ||
         one_of(name,
                "_scaled_dot_product_efficient_attention _scaled_dot_product_cudnn_attention");
}

}  // namespace

Computed did_compute(const Events& events, const TorchCall& call,
                     const std::vector<const Event*>& inner) {
  std::vector<const Event*> numbered{call.event};
  std::ranges::copy_if(inner, std::back_inserter(numbered),
                       [](const Event* each) { return each->link >= 0; });
  int products = 0;
  int idle = 0;
  for (const Event* each : numbered) {
    if (!leaves_evidence(events.texts[each->name])) continue;
    ++products;
    idle += evidence_in(events, *each).works ? 0 : 1;
  }
  if (products > 0 && idle == 0) return Computed::yes;
  // A run on a GPU that was recorded without its launches has no evidence anywhere.
  const bool can_tell = !events.device.empty() || events.texts.find("aten::resolve_conj") ||
                        events.texts.find("aten::mkldnn_convolution") ||
                        events.texts.find("aten::thnn_conv2d");
  if (products > 0 && can_tell) return idle == products ? Computed::no : Computed::unknown;
  const Evidence last = evidence_in(events, *numbered.back());
  if (last.has_mode) return Computed::no;
  // An operator that saves its result has computed it, and looks the same.
  return last.works || !call.ends_recomputing ? Computed::yes : Computed::unknown;
}

}  // namespace layerheat::traces
