#include "app/engine/request.h"

#include "core/sources/files/candidate.h"
#include "core/sources/traces/traces.h"

namespace layerheat {

Site ProfilePlan::site_for_device() const {
  Site chosen = site;
  chosen.wants_gpu = settings.device.type != DeviceChoice::Type::cpu;
  return chosen;
}

ProfilePlan CompareRequest::plan_of(std::size_t side) const {
  ProfilePlan own = plan;
  if (side == 0) return own;
  own.settings.device = of_b.device.value_or(own.settings.device);
  own.settings.precision = of_b.precision.value_or(own.settings.precision);
  own.settings.optimize = of_b.optimize.value_or(own.settings.optimize);
  own.settings.threads = of_b.threads.value_or(own.settings.threads);
  own.settings.channels_last |= of_b.channels_last;
  own.settings.cudnn_benchmark |= of_b.cudnn_benchmark;
  return own;
}

ModelRequest with_options_that_apply(ModelRequest request) {
  if (traces::kind_of(request.path) != traces::TraceKind::none) {
    request.inputs = {};
    return request;
  }
  const auto file = MappedFile::open(request.path);
  if (file && is_saved_analysis(file->bytes())) request.inputs = {};
  if (request.trace.timings.empty()) request.trace.step = request.trace.rank = std::nullopt;
  return request;
}

}  // namespace layerheat
