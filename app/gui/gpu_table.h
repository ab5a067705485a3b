// For a served language model: how many of each GPU it needs, for how many users, and how fast.
#pragma once

#include <QStandardItemModel>

#include "core/timing/gpus/gpus.h"
#include "views/docks/panel.h"

namespace layerheat {

class RowView;

class GpuTable : public Panel {
  Q_OBJECT

 public:
  GpuTable();

 signals:
  void gpu_chosen(const layerheat::predict::GpuSpec& gpu);

 protected:
  void refresh(bool new_model) override;
  void show_selection() override {}

 private:
  GpuTable(QLabel* caption, RowView* rows);

  [[nodiscard]] QList<QStandardItem*> row_of(const predict::GpuSpec& gpu) const;

  RowView* rows_;
  QStandardItemModel model_;
  std::vector<predict::GpuSpec> gpus_;  ///< The known GPUs, and those that the user described.
};

}  // namespace layerheat
