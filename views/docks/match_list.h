// The list of what a search has found.
#pragma once

#include <QStandardItemModel>

#include "views/docks/panel.h"

class QCheckBox;

namespace layerheat {

class RowView;

class MatchList : public Panel {
  Q_OBJECT

 public:
  MatchList();

  /// Each match has a node or a tensor of the heatmap that was set last.
  void set_matches(std::vector<Selection> matches);

 protected:
  void refresh(bool /*new_model*/) override { filled_ = false; }
  void show_selection() override;

 private:
  MatchList(QLabel* caption, QCheckBox* only_weights, RowView* rows);
  void fill();

  QLabel* caption_;
  QCheckBox* only_weights_;
  RowView* rows_;
  QStandardItemModel model_;
  std::vector<Selection> matches_;
  bool filled_ = false;
};

}  // namespace layerheat
