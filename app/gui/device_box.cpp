#include "app/gui/device_box.h"

#include <QAction>
#include <QStandardItemModel>

#include "views/style/theme.h"

namespace layerheat {

DeviceBox::DeviceBox() {
  addItem(tr("Auto"), "auto");
  addItem("CPU", "cpu");
  addItem("GPU", "cuda");
  insertSeparator(count());
  for (const predict::GpuSpec& each : predict::known_gpus()) add_gpu(each);
  setMaxVisibleItems(24);
}

void DeviceBox::add_gpu(const predict::GpuSpec& gpu) {
  gpus_.push_back(gpu);
  addItem(tr("%1 (predicted)").arg(qt(gpu.name)));
}

DeviceChoice DeviceBox::device() const {
  return parse_device(currentData().toString().toStdString()).value_or(DeviceChoice{});
}

std::optional<predict::GpuSpec> DeviceBox::gpu() const {
  const int place = currentIndex() - first_gpu();
  return place < 0 ? std::nullopt : std::optional(gpus_[static_cast<std::size_t>(place)]);
}

void DeviceBox::show_model(const Origin& origin, const std::optional<predict::GpuSpec>& gpu) {
  // The first row leads back from a prediction, to the source's own times or to none.
  for (int row = 1; row < first_gpu() - 1; ++row)
    qobject_cast<QStandardItemModel*>(model())->item(row)->setEnabled(origin.can_run());
  if (!gpu) {
    if (currentIndex() >= first_gpu() || !origin.can_run()) setCurrentIndex(0);
    return;
  }
  const auto place = std::ranges::find(gpus_, gpu->name, &predict::GpuSpec::name) - gpus_.begin();
  if (place == std::ssize(gpus_)) add_gpu(*gpu);
  setCurrentIndex(first_gpu() + static_cast<int>(place));
}

void name_profile_action(QAction& action, bool predicts) {
  action.setText(predicts ? DeviceBox::tr("&Predict") : DeviceBox::tr("&Profile"));
  action.setToolTip(QString("%1 (%2)").arg(predicts ? DeviceBox::tr("Predict each layer's latency")
                                                    : DeviceBox::tr("Measure each layer's latency"),
                                           action.shortcut().toString(QKeySequence::NativeText)));
}

}  // namespace layerheat
