// The controls of a language model: its phase, its tokens, batch and GPUs, and the types to count
// it in.
#pragma once

#include <QToolBar>

#include "core/model/inputs/options.h"
#include "core/timing/analysis/analysis.h"

class QButtonGroup;
class QComboBox;

namespace layerheat {

class SizeSlider;

class PhaseBar : public QToolBar {
  Q_OBJECT

 public:
  explicit PhaseBar(QWidget* window);

  /// Shows the model's phase. The bar hides if the model has no phases or cannot be recounted.
  void show_pass(const Analysis& analysis, const InputOptions& options);
  /// Returns `options` with the values of the controls filled in.
  [[nodiscard]] InputOptions applied_to(const std::vector<ModelInput>& bound,
                                        InputOptions options) const;

 signals:
  void changed();

 private:
  void show_gpus(const Analysis& analysis, const InputOptions& options);

  QButtonGroup* phase_;
  SizeSlider* tokens_;
  SizeSlider* answer_;
  SizeSlider* batch_;
  QComboBox* weights_;
  QComboBox* cache_;
  QComboBox* gpus_;
  QComboBox* tuning_;
  // Each of these shows a control that only some phases have, and its label.
  QList<QAction*> answer_actions_;
  QList<QAction*> cache_actions_;
  QList<QAction*> tuning_actions_;
};

}  // namespace layerheat
