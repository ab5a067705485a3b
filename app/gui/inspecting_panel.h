// A panel that reads from the model's file what the selection needs, in the background.
#pragma once

#include "app/engine/inspection.h"
#include "app/gui/job_runner.h"
#include "views/docks/panel.h"

namespace layerheat {

class InspectingPanel : public Panel {
  Q_OBJECT

 public:
  ~InspectingPanel() override;

  /// Call it before the model's first heatmap is set.
  void set_inspection(std::shared_ptr<Inspection> inspection);
  [[nodiscard]] const JobRunner& jobs() const { return jobs_; }

 protected:
  using Panel::Panel;

  void refresh(bool /*new_model*/) override {}
  /// Called when the ids of what is shown have lost their meaning.
  virtual void forget() = 0;

  [[nodiscard]] const std::shared_ptr<Inspection>& inspection() const { return inspection_; }
  JobRunner& runner() { return jobs_; }

 private:
  std::shared_ptr<Inspection> inspection_;
  JobRunner jobs_;
};

}  // namespace layerheat
