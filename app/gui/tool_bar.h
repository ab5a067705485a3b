// The controls over the graph: input sizes, device, the metric that colours it, and the search.
#pragma once

#include <QToolBar>

#include "app/gui/device_box.h"
#include "core/insight/metrics/metric.h"

class QLabel;
class QLineEdit;

namespace layerheat {

class FilterField;

/// Adds a button for the action. The button's name is the action's name followed by _button.
void add_button(QToolBar& bar, QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);
void add_labelled(QToolBar& bar, const QString& label, QWidget* widget, const char* name);
/// Hides the labels and the least needed buttons if the window is narrow. An action whose property
/// "unused" is true stays hidden.
void fit_tool_bar(QToolBar& bar, int width);

class ToolBar : public QToolBar {
  Q_OBJECT

 public:
  /// Takes the actions for its buttons from `window`, by their names.
  explicit ToolBar(QWidget* window);

  /// If a shape is missing and `may_ask` is true, the inputs field takes the keyboard focus.
  void show_inputs(const std::vector<ModelInput>& inputs, bool may_ask);
  void edit_inputs();
  [[nodiscard]] QString typed_inputs() const;
  void set_metric(Metric metric);
  [[nodiscard]] Metric chosen_metric() const;
  [[nodiscard]] const DeviceBox& devices() const { return *device_; }
  /// Enables only the controls that apply. A saved analysis, for one, cannot be counted or run.
  void show_model(const Analysis& analysis, const std::optional<predict::GpuSpec>& gpu);

  void enable_metric(Metric metric, bool enabled);

  void edit_search();
  void search_for(const QString& text);
  /// `count` is absent if there is no search.
  void show_matches(int number, std::optional<std::size_t> count);

 signals:
  void inputs_entered();
  void metric_changed();
  void gpu_changed();
  void searched(const QString& text);
  void wants_match(int step);

 private:
  QLineEdit* inputs_;
  DeviceBox* device_;
  QComboBox* metric_;
  FilterField* search_;
  QLabel* matches_;
};

}  // namespace layerheat
