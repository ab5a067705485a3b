// The tree of modules, with their sums.
#pragma once

#include "views/docks/module_model.h"
#include "views/docks/panel.h"
#include "views/docks/rows.h"

class QCheckBox;

namespace layerheat {

class ModuleSorter;

class ModuleTree : public Panel {
  Q_OBJECT

 public:
  ModuleTree();

 protected:
  void refresh(bool new_model) override;
  void show_selection() override;

 private:
  ModuleTree(QWidget* above, RowView* rows);
  void fill();

  FilterField* filter_;
  QCheckBox* summed_;

  ModuleModel* model_;
  ModuleSorter* sorter_;
  RowView* rows_;
};

}  // namespace layerheat
