// What the lists in the docks share: bars behind figures, a filter field, and copying.
#pragma once

#include <QLineEdit>
#include <QStandardItemModel>
#include <QStyledItemDelegate>
#include <QTreeView>

#include "core/output/table/table.h"

namespace layerheat {

enum RowRole : std::uint16_t {
  bar_role = Qt::UserRole,  ///< From 0 to 1; from -1 to 1 in a column with `signed_role`.
  signed_role,
  noise_role,   ///< The difference is within noise.
  exact_role,   ///< The number itself, to sort by and to copy.
  colour_role,  ///< The colour of the bar, if it has one of its own.
  key_role,     ///< What the row stands for.
};

/// Returns a figure's data for a Qt item role. `whole` is the figure that fills the bar.
QVariant figure_data(const Cell& cell, Unit unit, double whole, int role);
/// Items for a `RowView`: a figure over its bar, and a text.
QStandardItem* figure_item(const Cell& cell, Unit unit, double whole);
QStandardItem* text_item(const QString& text, const QString& tip = {});

/// A list or a tree with bars. The first column takes the room that the others leave.
class RowView : public QTreeView {
  Q_OBJECT

 public:
  explicit RowView(QWidget* parent = nullptr);

  /// Call it after the model has changed.
  void fit_columns(int name_column = 0);
  void set_width(int column, int width);
  /// Shows the first `least` columns, and up to `most` if that leaves room for the names.
  void keep_columns(int least, int most);
  /// Selects these rows, and scrolls to the first, without emitting `row_picked`.
  void mark(const QItemSelection& rows);
  /// Returns the selected rows, or else all unfolded rows, as exact figures separated by tabs.
  [[nodiscard]] QString rows_as_text() const;

 signals:
  /// `index` is invalid after Esc.
  void row_picked(const QModelIndex& index);

 protected:
  void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void fit_name();

  int name_column_ = 0;
  std::optional<std::pair<int, int>> kept_;  ///< The arguments of `keep_columns`.
  bool marking_ = false;
};

/// Emits `settled` once the typing pauses.
class FilterField : public QLineEdit {
  Q_OBJECT

 public:
  FilterField(const QString& name, const QString& placeholder, QWidget* parent = nullptr);

 signals:
  void settled(const QString& text);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void settle();

  QString settled_;
};

/// Returns one widget with `above` on top of `rows`. Its focus goes to the rows.
QWidget* stacked(QWidget* above, RowView* rows);

}  // namespace layerheat
