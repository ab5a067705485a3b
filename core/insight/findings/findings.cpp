#include "core/insight/findings/findings.h"
#include "core/base/text.h"
#include "core/insight/metrics/cell.h"

#include <algorithm>

namespace layerheat {

Message Finding::label() const {
  if (type == Type::too_large) return say("Too large");
  return fitting ? say("Fit in {}", readable(fitting->peak_bytes, Unit::bytes))
                 : say("Save {}", time_text(saving_us));
}

std::vector<Finding> findings_of(View view) {
  constexpr std::size_t most_findings = 5;
  if (std::vector<Finding> fitting = fitting_findings(view); !fitting.empty()) return fitting;
  // On a busy machine, any gap may be another program's turn.
  if (!view.timed_now() || view.timings->busy()) return {};
  const double run_us = view.timings->latency.median;
  std::vector<Finding> all = waiting_findings(view);
  all.append_range(graph_findings(view));
  std::erase_if(all, [&](const Finding& each) {
    return each.saving_us <= 0 || each.saving_us < least_saving * run_us;
  });
  std::ranges::stable_sort(all, std::greater{}, &Finding::saving_us);
  all.resize(std::min(all.size(), most_findings));
  return all;
}

double joint_saving_us(std::span<const Finding> findings) {
  using enum Finding::Type;
  double in_pauses_us = 0;
  double in_layers_us = 0;
  for (const Finding& each : findings) {
    if (each.type == data_loader || each.type == host_code)
      in_pauses_us = std::max(in_pauses_us, each.saving_us);
    if (each.type == unfused_attention || each.type == precision)
      in_layers_us = std::max(in_layers_us, each.saving_us);
  }
  return in_pauses_us > 0 && in_layers_us > 0 ? in_pauses_us + in_layers_us : 0;
}

}  // namespace layerheat
