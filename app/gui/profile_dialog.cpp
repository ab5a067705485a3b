#include "app/gui/profile_dialog.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGroupBox>
#include <QLabel>
#include <QLineEdit>
#include <QMetaProperty>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

#include "core/model/inputs/resize.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

/// Each field is stored under profile/NAME, where NAME is its widget's name.
QVariantMap stored_values() {
  QSettings settings;
  settings.beginGroup("profile");
  QVariantMap values{
      {"warmup", RunSettings().warmup}, {"optimize", "all"}, {"precision", "as_saved"}};
  for (const QString& key : settings.childKeys()) values[key] = settings.value(key);
  return values;
}

template <class Enum>
Enum named(const QVariant& name, Enum otherwise) {
  return magic_enum::enum_cast<Enum>(name.toString().toStdString()).value_or(otherwise);
}

Result<ProfilePlan> plan_of(const QVariantMap& values) {
  const auto text = [&](const char* key) { return values[key].toString().trimmed().toStdString(); };
  const auto number = [&](const char* key) { return std::max(values[key].toInt(), 0); };
  ProfilePlan plan{.settings = {.warmup = number("warmup"),
                                .threads = number("threads"),
                                .optimize = named(values["optimize"], Optimize::all),
                                .precision = named(values["precision"], Precision::as_saved),
                                .cudnn_benchmark = values["cudnn_benchmark"].toBool(),
                                .deterministic = values["deterministic"].toBool()}};
  if (number("runs") > 0) plan.settings.runs = number("runs");
  if (number("runs") == 0 && number("seconds") > 0) plan.settings.seconds = number("seconds");
  return guarded(Fault::usage, [&] {
    if (!text("batches").empty()) plan.sweep = or_fail(parse_sweep(text("batches")));
    if (!text("host").empty()) plan.site.host = or_fail(parse_host(text("host")));
    if (!text("launcher").empty()) plan.site.launcher = or_fail(parse_launcher(text("launcher")));
    return plan;
  });
}

QSpinBox* number_field(int most, const QString& for_zero) {
  auto* field = new QSpinBox;
  field->setRange(0, most);
  field->setSpecialValueText(for_zero);
  return field;
}

QLineEdit* text_field(const QString& example) {
  auto* field = new QLineEdit;
  field->setPlaceholderText(example);
  field->setClearButtonEnabled(true);
  return field;
}

QComboBox* choice_field(std::initializer_list<std::pair<QString, const char*>> choices) {
  auto* field = new QComboBox;
  for (const auto& [title, name] : choices) field->addItem(title, name);
  return field;
}

}  // namespace

Result<ProfilePlan> stored_plan() { return plan_of(stored_values()); }

OwnSettings stored_settings_of_b() {
  const QVariantMap values = stored_values();
  const auto text = [&](const char* key) { return values[key].toString().toStdString(); };
  const Result<DeviceChoice> device = parse_device(text("device_b"));
  return {device ? std::optional(*device) : std::nullopt,
          magic_enum::enum_cast<Precision>(text("precision_b")),
          magic_enum::enum_cast<Optimize>(text("optimize_b"))};
}

ProfileDialog::ProfileDialog(QWidget* parent, bool for_two)
    : QDialog(parent), problem_(new QLabel) {
  setWindowTitle(tr("Profile Settings"));
  setMinimumWidth(fontMetrics().averageCharWidth() * 64);
  auto* layout = new QVBoxLayout(this);
  const auto section = [&](const QString& title) {
    auto* box = new QGroupBox(title);
    layout->addWidget(box);
    return new QFormLayout(box);
  };

  QFormLayout* where = section(tr("Where"));
  add_field(where, tr("&Host"), text_field(tr("This machine, or user@box")), "host",
            tr("A machine that has LayerHeat, reached through ssh and your ssh configuration"));
  add_field(where, tr("&Launcher"), text_field(tr("None, or srun --gpus=1")), "launcher",
            tr("A command that starts the worker, on that machine"));

  QFormLayout* runs = section(tr("Runs"));
  add_field(runs, tr("&Warm-up"), number_field(1'000'000, {}), "warmup",
            tr("Runs before measuring"));
  add_field(runs, tr("&Measured"), number_field(1'000'000, tr("Auto")), "runs",
            tr("Auto is 100, or fewer for a slow model"));
  add_field(runs, tr("Or &seconds"), number_field(1'000'000, tr("Auto")), "seconds",
            tr("Measure for about this long, if no number of runs is set"));
  if (!for_two)
    add_field(runs, tr("Sw&eep"), text_field(tr("Batch sizes, as 1, 8, 32; or seq=128, 512")),
              "batches",
              tr("The first size is profiled layer by layer. Every size gets a total latency"));

  QFormLayout* how = section(tr("Runtime"));
  add_field(how, tr("&Threads"), number_field(1024, tr("One per core")), "threads", {});
  add_field(how, tr("P&recision"),
            choice_field({{tr("As in the file"), "as_saved"},
                          {"fp32", "fp32"},
                          {"tf32", "tf32"},
                          {"fp16", "fp16"},
                          {"bf16", "bf16"},
                          {tr("amp (predictions only)"), "amp"}}),
            "precision", tr("An ONNX file runs in its own types only"));
  add_field(how, tr("&ONNX optimizations"),
            choice_field({{tr("All"), "all"},
                          {tr("Extended"), "extended"},
                          {tr("Basic"), "basic"},
                          {tr("None"), "none"}}),
            "optimize", tr("Choose none to time each node separately, without fusion"));
  add_field(how, {}, new QCheckBox(tr("Let &cuDNN search for its fastest algorithms")),
            "cudnn_benchmark", {});
  add_field(how, {}, new QCheckBox(tr("&Deterministic algorithms only")), "deterministic", {});

  if (for_two) {
    QFormLayout* second = section(tr("Model B"));
    const std::pair same{tr("As A"), ""};
    add_field(second, tr("Device"), choice_field({same, {"CPU", "cpu"}, {"GPU", "cuda"}}),
              "device_b", {});
    add_field(second, tr("Precision"),
              choice_field(
                  {same, {"fp32", "fp32"}, {"tf32", "tf32"}, {"fp16", "fp16"}, {"bf16", "bf16"}}),
              "precision_b", {});
    add_field(second, tr("ONNX optimizations"),
              choice_field({same,
                            {tr("All"), "all"},
                            {tr("Extended"), "extended"},
                            {tr("Basic"), "basic"},
                            {tr("None"), "none"}}),
              "optimize_b", {});
  }

  // Give all labels one width, so that the fields of all sections line up.
  const QList<QLabel*> labels = findChildren<QLabel*>();
  int widest = 0;
  for (const QLabel* label : labels) widest = std::max(widest, label->sizeHint().width());
  for (QLabel* label : labels) label->setMinimumWidth(widest);

  problem_->setObjectName("problem");
  problem_->setTextFormat(Qt::PlainText);
  problem_->setWordWrap(true);
  problem_->setStyleSheet("color: #d63031");
  problem_->hide();
  layout->addWidget(problem_);

  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
  QPushButton* now = buttons->addButton(tr("Save and &Profile"), QDialogButtonBox::ActionRole);
  now->setObjectName("save_and_profile");
  layout->addWidget(buttons);
  now->setDefault(true);  // Set this last, or Enter would press Cancel.
  connect(buttons, &QDialogButtonBox::accepted, this, &ProfileDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
  connect(now, &QPushButton::clicked, this, [this] {
    accept();
    if (result() == Accepted) emit wants_profile();
  });
}

void ProfileDialog::add_field(QFormLayout* form, const QString& label, QWidget* field,
                              const char* key, const QString& tip) {
  const QVariant value = stored_values().value(key);
  field->setObjectName(key);
  field->setToolTip(tip);
  if (auto* choice = qobject_cast<QComboBox*>(field)) {
    choice->setCurrentIndex(std::max(choice->findData(value), 0));
  } else if (value.isValid()) {
    field->metaObject()->userProperty().write(field, value);
  }
  form->addRow(label, field);
  fields_ << field;
}

void ask_profile_settings(QWidget* parent, const std::function<void()>& profile, bool for_two) {
  auto* dialog = new ProfileDialog(parent, for_two);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &ProfileDialog::wants_profile, parent, profile);
  dialog->open();
}

void ProfileDialog::accept() {
  QVariantMap values;
  for (const QWidget* field : std::as_const(fields_)) {
    const auto* choice = qobject_cast<const QComboBox*>(field);
    values[field->objectName()] =
        choice != nullptr ? choice->currentData() : field->metaObject()->userProperty().read(field);
  }
  if (const auto plan = plan_of(values); !plan) {
    problem_->setText(for_window(plan.error().message));
    problem_->show();
    return;
  }
  QSettings settings;
  for (const auto& [key, value] : values.asKeyValueRange())
    settings.setValue("profile/" + key, value);
  QDialog::accept();
}

}  // namespace layerheat
