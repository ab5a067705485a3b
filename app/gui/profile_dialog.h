// Asks how and where to profile, and remembers the answer in the user's settings.
#pragma once

#include <QDialog>

#include "app/engine/request.h"

class QFormLayout;
class QLabel;

namespace layerheat {

/// Returns the plan that was last chosen in the dialog, with the device left at `auto`.
Result<ProfilePlan> stored_plan();
OwnSettings stored_settings_of_b();

class ProfileDialog : public QDialog {
  Q_OBJECT

 public:
  /// With `for_two`, the dialog also asks how model B is run, and offers no sweep.
  explicit ProfileDialog(QWidget* parent = nullptr, bool for_two = false);
  /// If a field is wrong, the dialog stays open and says why.
  void accept() override;

 signals:
  void wants_profile();

 private:
  void add_field(QFormLayout* form, const QString& label, QWidget* field, const char* key,
                 const QString& tip);

  QList<QWidget*> fields_;
  QLabel* problem_;
};

/// Opens the dialog; `profile` is called if the user wants to profile at once.
void ask_profile_settings(QWidget* parent, const std::function<void()>& profile,
                          bool for_two = false);

}  // namespace layerheat
