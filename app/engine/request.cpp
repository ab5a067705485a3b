#include "app/engine/request.h"

#include "core/files/candidate.h"

namespace layerheat {

Site ProfilePlan::site_for_device() const {
  Site chosen = site;
  chosen.wants_gpu = settings.device.type != DeviceChoice::Type::cpu;
  return chosen;
}

ModelRequest without_inputs_if_saved(ModelRequest request) {
  const auto file = MappedFile::open(request.path);
  if (file && is_saved_analysis(file->bytes())) request.inputs = {};
  return request;
}

}  // namespace layerheat
