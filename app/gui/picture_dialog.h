// Shows the picture that would be exported, and saves it or copies it.
#pragma once

#include <QDialog>

#include "app/gui/job_runner.h"
#include "app/gui/picture_job.h"

class QButtonGroup;
class QCheckBox;
class QLabel;

namespace layerheat {

class PictureDialog : public QDialog {
  Q_OBJECT

 public:
  PictureDialog(QWidget* window, PictureSource source);

  [[nodiscard]] const JobRunner& jobs() const { return jobs_; }

 signals:
  void wants_saved(layerheat::Framing framing, const layerheat::Theme& theme);
  void copied();

 private:
  [[nodiscard]] Framing framing() const;
  [[nodiscard]] Theme theme() const;
  void show_preview();
  void copy();

  PictureSource source_;
  QButtonGroup* framings_;
  QCheckBox* dark_;
  QLabel* preview_;
  QLabel* size_;
  JobRunner jobs_;
};

}  // namespace layerheat
