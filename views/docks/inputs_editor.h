// The model's inputs as an editable table. Named dimensions come first; similar inputs share a row.
#pragma once

#include <QStandardItemModel>

#include "core/model/inputs/input_line.h"
#include "views/docks/panel.h"

namespace layerheat {

class RowView;

class InputsEditor : public Panel {
  Q_OBJECT

 public:
  InputsEditor();

  /// Sets the user's input options for the model of the next heatmap.
  void set_options(const InputOptions& options);

  /// Forgets an edit that was refused, so that it is not sent again with the next edit.
  void drop_last_edit();

 signals:
  /// Carries all edits since the model was last counted, as one alone may not be enough to run it.
  void edited(const std::vector<layerheat::InputEdit>& edits);

 protected:
  void refresh(bool new_model) override;
  void show_selection() override {}

 private:
  explicit InputsEditor(RowView* rows);

  RowView* rows_;
  QStandardItemModel model_;
  InputOptions options_;
  std::vector<InputEdit> names_;  ///< The input or dimension that each row edits.
  std::vector<InputEdit> edits_;
};

}  // namespace layerheat
