// The modules of an outline and the nodes in them, as a tree with every metric's sums.
#pragma once

#include <QAbstractItemModel>

#include "views/graph/heatmap.h"

namespace layerheat {

class ModuleModel : public QAbstractItemModel {
  Q_OBJECT

 public:
  static constexpr int first_figure = 2;
  static constexpr std::array metrics{Metric::params, Metric::macs, Metric::flops,
                                      Metric::activations, Metric::latency};

  /// If `summed` is true, the first of some repeated blocks stands for them all.
  void set_heatmap(std::shared_ptr<const Heatmap> heatmap, bool summed);
  [[nodiscard]] static ItemId item_at(const QModelIndex& index) {
    return index.isValid() ? ItemId(index.internalId()) : root_item;
  }
  /// Returns an invalid index for the model's inputs and outputs.
  [[nodiscard]] QModelIndex index_of(ItemId item) const;

  [[nodiscard]] QModelIndex index(int row, int column,
                                  const QModelIndex& parent = {}) const override;
  [[nodiscard]] QModelIndex parent(const QModelIndex& child) const override;
  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;

 private:
  std::shared_ptr<const Heatmap> heatmap_;
  IdVector<ItemId, std::vector<ItemId>> members_;
  IdVector<ItemId, int> rows_;
  IdVector<ItemId, ItemId> parents_;
  IdVector<ItemId, ItemId> shown_as_;  ///< The item whose row includes this item's figures.
  std::array<SummedItems, metrics.size()> sums_;
};

}  // namespace layerheat
