// The controls of a language model: its phase, its tokens and batch, and the types to count it in.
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

  /// It hides for a model that has no phases, or that cannot be counted again.
  void show_pass(const Analysis& analysis, const InputOptions& options);
  /// `options`, with what the controls say now.
  [[nodiscard]] InputOptions applied_to(const std::vector<ModelInput>& bound,
                                        InputOptions options) const;

 signals:
  void changed();

 private:
  QButtonGroup* phase_;
  SizeSlider* tokens_;
  SizeSlider* batch_;
  QComboBox* weights_;
  QComboBox* cache_;
};

}  // namespace layerheat
