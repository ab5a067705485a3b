#include "app/gui/tool_bar.h"

#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QStandardItemModel>
#include <QToolButton>
#include <ranges>

#include "core/model/inputs/input_line.h"
#include "views/docks/rows.h"
#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

void add_button(QToolBar& bar, QAction* action, Qt::ToolButtonStyle style) {
  auto* button = new QToolButton;
  button->setObjectName(action->objectName() + "_button");
  button->setDefaultAction(action);
  button->setAccessibleName(action->iconText());
  button->setToolButtonStyle(style);
  button->setIconSize({20, 20});
  button->setAutoRaise(style == Qt::ToolButtonIconOnly);
  action->setToolTip(QString("%1 (%2)").arg(action->toolTip(),
                                            action->shortcut().toString(QKeySequence::NativeText)));
  bar.addWidget(button);
}

void add_labelled(QToolBar& bar, const QString& label, QWidget* widget, const char* name) {
  auto* text = new QLabel(label);
  text->setBuddy(widget);
  if (widget->toolTip().isEmpty()) widget->setToolTip(label);
  text->setContentsMargins(12, 0, 4, 0);
  widget->setObjectName(name);
  widget->setAccessibleName(label);
  bar.addWidget(text);
  bar.addWidget(widget);
}

void fit_tool_bar(QToolBar& bar, int width) {
  const QList<QAction*> actions = bar.actions();
  const auto applies = [](const QAction* each) { return !each->property("unused").toBool(); };
  int needed = 0;
  for (QAction* each : actions | std::views::filter(applies)) {
    const QWidget* widget = bar.widgetForAction(each);
    constexpr int least_field = 120;
    const bool shrinks = qobject_cast<const QLineEdit*>(widget) != nullptr ||
                         widget->inherits("layerheat::SizeSlider");
    needed += shrinks ? least_field : widget->sizeHint().width() + 2;
    if (widget->objectName() == "outputs_button" &&
        static_cast<const QToolButton*>(widget)->toolButtonStyle() == Qt::ToolButtonIconOnly)
      needed +=
          bar.fontMetrics().horizontalAdvance(static_cast<const QToolButton*>(widget)->text());
  }
  const bool roomy = width >= needed;
  for (QAction* each : actions | std::views::filter(applies)) {
    QWidget* widget = bar.widgetForAction(each);
    const QString name = widget->objectName();
    const auto* label = qobject_cast<const QLabel*>(widget);
    if (name.startsWith("export_") || name == "back_button" || name == "forward_button" ||
        (label != nullptr && label->buddy() != nullptr))
      each->setVisible(roomy);
    if (name == "outputs_button")
      static_cast<QToolButton*>(widget)->setToolButtonStyle(roomy ? Qt::ToolButtonTextBesideIcon
                                                                  : Qt::ToolButtonIconOnly);
  }
}

ToolBar::ToolBar(QWidget* window)
    : QToolBar(tr("Toolbar"), window),
      inputs_(new QLineEdit),
      device_(new DeviceBox),
      metric_(new QComboBox),
      search_(new FilterField(tr("Search"), tr("Search"))),
      matches_(new QLabel) {
  setObjectName("toolbar");
  setMovable(false);
  setContentsMargins(2, 2, 2, 2);
  toggleViewAction()->setVisible(false);
  const auto button = [&](const char* name, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly) {
    add_button(*this, window->findChild<QAction*>(name), style);
  };

  for (const char* name : {"open", "compare", "back", "forward"}) button(name);
  inputs_->setToolTip(
      tr("The shape of each input, separated by semicolons. Press Enter to count again."));
  inputs_->setPlaceholderText("1x3x224x224");
  inputs_->setMaxLength(std::numeric_limits<int>::max());
  add_labelled(*this, tr("Inputs"), inputs_, "inputs");
  button("inputs_table");
  add_labelled(*this, tr("Device"), device_, "device");
  button("profile", Qt::ToolButtonTextBesideIcon);
  button("profile_settings");
  button("tune");
  for (const Metric each : all_metrics) metric_->addItem(Heatmap::title_of(each));
  set_metric(Metric::flops);
  add_labelled(*this, tr("Colour by"), metric_, "metric");
  button("hottest");
  addSeparator();
  search_->setObjectName("search");
  search_->setMaximumWidth(fontMetrics().averageCharWidth() * 30);
  addWidget(search_);
  matches_->setObjectName("matches");
  matches_->setContentsMargins(4, 0, 4, 0);
  addWidget(matches_);
  for (const char* name : {"export_csv", "export_figure"}) button(name);

  connect(inputs_, &QLineEdit::returnPressed, this, &ToolBar::inputs_entered);
  connect(metric_, &QComboBox::currentIndexChanged, this, &ToolBar::metric_changed);
  connect(device_, &QComboBox::activated, this, &ToolBar::gpu_changed);
  connect(search_, &FilterField::settled, this, &ToolBar::searched);
  connect(search_, &QLineEdit::returnPressed, this, [this] {
    emit wants_match(QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? -1 : 1);
  });
}

void ToolBar::show_inputs(const std::vector<ModelInput>& inputs, bool may_ask) {
  inputs_->setText(qt(input_line(inputs)));
  inputs_->setCursorPosition(0);
  if (const auto missing = inputs_->text().indexOf("=?"); missing >= 0 && may_ask) {
    inputs_->setFocus();
    inputs_->setSelection(static_cast<int>(missing) + 1, 1);
  }
}

void ToolBar::edit_inputs() { inputs_->setFocus(Qt::ShortcutFocusReason); }
void ToolBar::edit_search() { search_->setFocus(Qt::ShortcutFocusReason); }

void ToolBar::show_matches(int number, std::optional<std::size_t> count) {
  QString text = count ? tr("%1 found").arg(*count) : QString();
  if (number > 0) text = tr("%1 of %2").arg(number).arg(*count);
  matches_->setText(text);
}

void ToolBar::set_metric(Metric metric) { metric_->setCurrentIndex(static_cast<int>(metric)); }
Metric ToolBar::chosen_metric() const { return static_cast<Metric>(metric_->currentIndex()); }
QString ToolBar::typed_inputs() const { return inputs_->text(); }

void ToolBar::show_model(const Analysis& analysis, const std::optional<predict::GpuSpec>& gpu) {
  inputs_->setReadOnly(!analysis.origin.has_model());
  inputs_->setPlaceholderText(analysis.origin.has_model() ? "1x3x224x224" : "");
  inputs_->setEnabled(analysis.origin.has_model() || !analysis.graph.inputs.empty());
  device_->show_model(analysis.origin, gpu);
}

void ToolBar::enable_metric(Metric metric, bool enabled) {
  qobject_cast<QStandardItemModel*>(metric_->model())
      ->item(static_cast<int>(metric))
      ->setEnabled(enabled);
}

void ToolBar::search_for(const QString& text) { search_->setText(text); }

}  // namespace layerheat
