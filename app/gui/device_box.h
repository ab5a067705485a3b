// Chooses where a model runs: on this machine, or on a GPU of the catalogue, by prediction.
#pragma once

#include <QComboBox>

#include "core/timing/analysis/origin.h"
#include "core/timing/gpus/gpus.h"
#include "core/timing/roofline/settings.h"

namespace layerheat {

class DeviceBox : public QComboBox {
  Q_OBJECT

 public:
  DeviceBox();

  [[nodiscard]] DeviceChoice device() const;
  /// Returns the GPU to predict for, or nothing if a device of this machine is chosen.
  [[nodiscard]] std::optional<predict::GpuSpec> gpu() const;
  /// Chooses `gpu`, and disables this machine's devices for a source that cannot run.
  void show_model(const Origin& origin, const std::optional<predict::GpuSpec>& gpu);

 private:
  [[nodiscard]] int first_gpu() const { return count() - static_cast<int>(gpus_.size()); }
  void add_gpu(const predict::GpuSpec& gpu);

  std::vector<predict::GpuSpec> gpus_;  ///< These end the list.
};

/// Names the action Predict or Profile.
void name_profile_action(QAction& action, bool predicts);

}  // namespace layerheat
