#include "views/docks/rows.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTimer>
#include <QVBoxLayout>

#include "views/style/icons.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

class BarDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const double share = std::clamp(index.data(bar_role).toDouble(), -1.0, 1.0);
    QRectF bar = QRectF(option.rect).adjusted(2, 3, -2, -3);
    QColor colour = heat_colour(0.4);
    if (index.data(signed_role).toBool()) {
      bar.setLeft(bar.center().x());
      colour = index.data(noise_role).toBool() ? QColor(Qt::gray)
                                               : difference_colour(share < 0 ? -0.6 : 0.6);
    }
    bar.setWidth(bar.width() * share);
    colour.setAlpha(110);
    if (index.data(colour_role).isValid()) {
      // The colour is the one in the graph, so the figure cannot stand on it.
      const double room = option.rect.width() - option.fontMetrics.horizontalAdvance("100.0%") - 14;
      colour = index.data(colour_role).value<QColor>();
      bar.setWidth(std::max(room * share, share > 0 ? 3.0 : 0.0));
    }

    QStyleOptionViewItem text = option;
    if (index.column() > 0) text.rect.adjust(3, 0, -3, 0);
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (selected) painter->fillRect(option.rect, option.palette.highlight());
    const bool on_top = index.data(colour_role).isValid();
    if (std::abs(bar.width()) >= 1 && !on_top && !selected)
      painter->fillRect(bar.normalized(), colour);
    const QScopedValueRollback eliding(painting_, true);
    QStyledItemDelegate::paint(painter, text, index);
    if (bar.width() < 1 || !on_top) return;
    painter->fillRect(bar, colour.darker(115));
    painter->fillRect(bar.adjusted(1, 1, -1, -1), colour);
  }

 protected:
  /// The cell that names a row holds a path, which keeps its last name.
  void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
    QStyledItemDelegate::initStyleOption(option, index);
    if (index.data(key_role).isValid() && option->rect.width() > 0 && painting_)
      option->text = elided_path(option->text, QFontMetricsF(option->font),
                                 option->rect.width() - 8 - (option->icon.isNull() ? 0 : 22));
  }

 public:
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& index) const override {
    return {QStyledItemDelegate::sizeHint(option, index).width() + 14,
            option.fontMetrics.height() + 6};
  }

 private:
  mutable bool painting_ = false;  ///< A size hint needs the whole text.
};

}  // namespace

QVariant figure_data(const Cell& cell, Unit unit, double whole, int role) {
  switch (role) {
    case Qt::DisplayRole: return cell_text(cell, unit);
    case Qt::ToolTipRole:
      return cell_text(cell, unit == Unit::count || unit == Unit::params ? Unit::plain : unit);
    case Qt::TextAlignmentRole: return (Qt::AlignVCenter | Qt::AlignRight).toInt();
    case bar_role: return whole > 0 ? cell.number().value_or(0) / whole : 0.0;
    case exact_role:
      if (const auto* integer = std::get_if<std::int64_t>(&cell.value)) return qlonglong{*integer};
      return cell.number() ? QVariant(*cell.number()) : QVariant(QString());
    default: return {};
  }
}

QStandardItem* figure_item(const Cell& cell, Unit unit, double whole) {
  auto* item = new QStandardItem;
  for (const int role : std::array<int, 5>{Qt::DisplayRole, Qt::ToolTipRole, Qt::TextAlignmentRole,
                                           bar_role, exact_role})
    item->setData(figure_data(cell, unit, whole, role), role);
  return item;
}

QStandardItem* text_item(const QString& text, const QString& tip) {
  auto* item = new QStandardItem(text);
  item->setData(text, exact_role);
  item->setToolTip("<nobr>" + (tip.isEmpty() ? text : tip).toHtmlEscaped());
  return item;
}

RowView::RowView(QWidget* parent) : QTreeView(parent) {
  setItemDelegate(new BarDelegate(this));
  setSelectionMode(ExtendedSelection);
  setUniformRowHeights(true);
  setAllColumnsShowFocus(true);
  setRootIsDecorated(false);
  setEditTriggers(NoEditTriggers);
  setFrameShape(NoFrame);
  setIndentation(14);
  header()->setStretchLastSection(false);
  header()->setSectionsMovable(false);
  header()->setResizeContentsPrecision(100);
  header()->setDefaultAlignment(Qt::AlignCenter);
}

void RowView::fit_columns(int name_column) {
  name_column_ = name_column;
  for (int column = 0; column < header()->count(); ++column) {
    if (column == name_column || isColumnHidden(column)) continue;
    const int title =
        fontMetrics().horizontalAdvance(model()->headerData(column, Qt::Horizontal).toString()) +
        22;
    setColumnWidth(column, std::max(title, std::min(sizeHintForColumn(column),
                                                    fontMetrics().averageCharWidth() *
                                                        (column == 0 ? 36 : 20))));
  }
  fit_name();
}

void RowView::set_width(int column, int width) {
  setColumnWidth(column, width);
  fit_name();
}

void RowView::keep_columns(int least, int most) {
  kept_ = {least, most};
  for (int column = 0; column < header()->count(); ++column)
    setColumnHidden(column, column >= most);
}

void RowView::fit_name() {
  if (kept_) {
    const int name =
        std::min(sizeHintForColumn(name_column_), fontMetrics().averageCharWidth() * 28);
    const int most = std::min(kept_->second, header()->count());
    for (int column = 0; column < most; ++column) showColumn(column);
    for (int column = most - 1; column >= kept_->first; --column) {
      if (header()->length() - columnWidth(name_column_) + name > viewport()->width())
        hideColumn(column);
    }
  }
  const int spare = viewport()->width() - (header()->length() - columnWidth(name_column_));
  setColumnWidth(name_column_,
                 std::max(spare, fontMetrics().averageCharWidth() * (kept_ ? 12 : 24)));
}

void RowView::mark(const QItemSelection& rows) {
  const QScopedValueRollback quiet(marking_, true);
  selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
  if (rows.isEmpty() || rows.contains(currentIndex().siblingAtColumn(0))) return;
  selectionModel()->setCurrentIndex(rows[0].topLeft(), QItemSelectionModel::NoUpdate);
  scrollTo(rows[0].topLeft());
}

QString RowView::rows_as_text() const {
  const auto line = [&](const std::function<QString(int)>& cell) {
    QStringList cells;
    for (int column = 0; column < header()->count(); ++column) {
      if (!isColumnHidden(column)) cells << cell(column);
    }
    return cells.join('\t') + '\n';
  };
  QString text =
      line([&](int column) { return model()->headerData(column, Qt::Horizontal).toString(); });
  for (QModelIndex row = model()->index(0, 0); row.isValid(); row = indexBelow(row)) {
    if (selectionModel()->hasSelection() && !selectionModel()->isSelected(row)) continue;
    text += line([&](int column) {
      const QModelIndex cell = row.siblingAtColumn(column);
      const QVariant exact = cell.data(exact_role);
      const QString words = (exact.isValid() ? exact : cell.data()).toString();
      const bool formula = (!exact.isValid() || exact.typeId() == QMetaType::QString) &&
                           !words.isEmpty() && QStringView(u"=+-@").contains(words[0]);
      return formula ? '\'' + words : words;
    });
  }
  return text;
}

void RowView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
  QTreeView::selectionChanged(selected, deselected);
  const QItemSelection chosen = selectionModel()->selection();
  const auto in_first_row = [&](const QItemSelectionRange& range) {
    return range.height() == 1 && range.top() == chosen[0].top() &&
           range.parent() == chosen[0].parent();
  };
  // Without the focus, the change came from a filter and not from the user.
  if (!marking_ && hasFocus() && !chosen.isEmpty() && std::ranges::all_of(chosen, in_first_row))
    emit row_picked(chosen[0].topLeft());
}

void RowView::keyPressEvent(QKeyEvent* event) {
  if (event->matches(QKeySequence::Copy)) {
    QGuiApplication::clipboard()->setText(rows_as_text());
  } else if (event->key() == Qt::Key_Escape) {
    emit row_picked({});
  } else {
    QTreeView::keyPressEvent(event);
  }
}

void RowView::resizeEvent(QResizeEvent* event) {
  QTreeView::resizeEvent(event);
  if (event->size().width() != event->oldSize().width()) fit_name();
}

void RowView::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(tr("&Copy"), QKeySequence::Copy, this,
                  [this] { QGuiApplication::clipboard()->setText(rows_as_text()); });
  menu->addAction(tr("Select &All"), QKeySequence::SelectAll, this, &QTreeView::selectAll);
  menu->popup(event->globalPos());
}

FilterField::FilterField(const QString& name, const QString& placeholder, QWidget* parent)
    : QLineEdit(parent) {
  setAccessibleName(name);
  setPlaceholderText(placeholder);
  setToolTip(tr("A name, an operator or a shape such as 64x56x56. Regular expressions work."));
  setClearButtonEnabled(true);
  addAction(icon(Glyph::search), LeadingPosition);
  auto* pause = new QTimer(this);
  pause->setSingleShot(true);
  pause->setInterval(150);
  connect(this, &QLineEdit::textChanged, pause, qOverload<>(&QTimer::start));
  connect(pause, &QTimer::timeout, this, &FilterField::settle);
}

void FilterField::settle() {
  if (std::exchange(settled_, text()) != text()) emit settled(text());
}

void FilterField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) clear();
  if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Return ||
      event->key() == Qt::Key_Enter)
    settle();
  QLineEdit::keyPressEvent(event);
}

QWidget* stacked(QWidget* above, RowView* rows) {
  auto* both = new QWidget;
  auto* layout = new QVBoxLayout(both);
  auto* padded = new QHBoxLayout;
  padded->setContentsMargins(6, 6, 6, 6);
  padded->addWidget(above);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(padded);
  layout->addWidget(rows, 1);
  both->setFocusProxy(rows);
  return both;
}

}  // namespace layerheat
