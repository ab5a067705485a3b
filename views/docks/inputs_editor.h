// The model's inputs as a table that can be edited: named dimensions first, like inputs as one row.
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

  /// What the user has set for the next heatmap's model.
  void set_options(const InputOptions& options);

  /// The last edit was refused, and must not come again with the next.
  void drop_last_edit();

 signals:
  /// All that were made since the model was last counted: one alone may not be enough to run it.
  void edited(const std::vector<layerheat::InputEdit>& edits);

 protected:
  void refresh(bool new_model) override;
  void show_selection() override {}

 private:
  explicit InputsEditor(RowView* rows);

  RowView* rows_;
  QStandardItemModel model_;
  InputOptions options_;
  std::vector<InputEdit> names_;  ///< Of each row.
  std::vector<InputEdit> edits_;
};

}  // namespace layerheat
