#include "app/gui/inspecting_panel.h"

namespace layerheat {

InspectingPanel::~InspectingPanel() {
  // The runner waits for its job, which may be waiting for a worker.
  if (inspection_) inspection_->stop();
}

void InspectingPanel::set_inspection(std::shared_ptr<Inspection> inspection) {
  jobs_.cancel();
  inspection_ = std::move(inspection);
  forget();
}

}  // namespace layerheat
