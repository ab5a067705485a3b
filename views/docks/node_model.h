// The operators of an analysis as rows that sort by their exact figures.
#pragma once

#include <QAbstractTableModel>
#include <memory>

#include "core/output/table/tables.h"
#include "views/widgets/node_filter.h"

namespace layerheat {

class NodeModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// Constants and shape arithmetic get no row. The order stays as it was sorted.
  void set_view(std::shared_ptr<const View> view);
  void set_filter(const NodeFilter& filter);
  [[nodiscard]] NodeId node_at(int row) const { return rows_.at(static_cast<std::size_t>(row)); }
  /// Returns -1 if the node has no row.
  [[nodiscard]] int row_of(NodeId node) const { return row_of_.holds(node) ? row_of_[node] : -1; }
  [[nodiscard]] static int column_of(std::string_view key);

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override;
  void sort(int column, Qt::SortOrder order) override;

 private:
  void apply_filter();
  void arrange();
  [[nodiscard]] QString text_of(NodeId node, int column) const;

  std::shared_ptr<const View> view_;
  std::vector<Column> columns_;
  std::vector<double> largest_;
  NodeFilter filter_;
  std::vector<NodeId> listed_;  ///< The rows before the filter is applied.
  std::vector<NodeId> rows_;
  IdVector<NodeId, int> row_of_;
  int sort_column_ = 0;
  Qt::SortOrder sort_order_ = Qt::AscendingOrder;
};

}  // namespace layerheat
