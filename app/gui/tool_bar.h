// The controls over the graph: input sizes, device, the metric that colours it, and the search.
#pragma once

#include <QToolBar>

#include "core/insight/metrics/metric.h"
#include "core/timing/gpus/gpus.h"
#include "core/timing/roofline/settings.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace layerheat {

class FilterField;

/// A button for an action, named after it with _button.
void add_button(QToolBar& bar, QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
void add_labelled(QToolBar& bar, const QString& label, QWidget* widget, const char* name);
/// In a narrow window, labels and the buttons that are least needed make way.
void fit_tool_bar(QToolBar& bar, int width);
QComboBox* device_box();
DeviceChoice device_in(const QComboBox& box);

class ToolBar : public QToolBar {
  Q_OBJECT

 public:
  /// Takes the actions for its buttons from `window`, by their names.
  explicit ToolBar(QWidget* window);

  /// Takes the keyboard if a shape is missing and `may_ask`.
  void show_inputs(const std::vector<ModelInput>& inputs, bool may_ask);
  void edit_inputs();
  [[nodiscard]] QString typed_inputs() const;
  void set_metric(Metric metric);
  [[nodiscard]] Metric chosen_metric() const;
  [[nodiscard]] DeviceChoice device() const;
  /// One that need not be there; absent if the device is one of this machine.
  [[nodiscard]] std::optional<predict::GpuSpec> gpu() const;
  /// A saved analysis cannot be counted or run again, and a configuration cannot be run.
  void show_model(const Analysis& analysis, const std::optional<predict::GpuSpec>& gpu);

  void edit_search();
  /// Absent when nothing is searched for.
  void show_matches(int number, std::optional<std::size_t> count);

 signals:
  void inputs_entered();
  void metric_changed();
  void gpu_changed();
  void searched(const QString& text);
  void wants_match(int step);

 private:
  QLineEdit* inputs_;
  QComboBox* device_;
  QComboBox* metric_;
  FilterField* search_;
  QLabel* matches_;
  std::vector<predict::GpuSpec> gpus_;  ///< The last items of the device list.
};

}  // namespace layerheat
