#include "views/docks/value_table.h"

#include <QRect>
#include <ranges>

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

/// Qt's headers take memory for each section.
constexpr std::int64_t most_sections = 2'000'000;

QString position_text(std::int64_t index, std::span<const std::int64_t> sizes) {
  QStringList parts;
  for (const std::int64_t size : sizes | std::views::reverse) {
    parts.prepend(QString::number(index % size));
    index /= size;
  }
  return parts.join(", ");
}

}  // namespace

void ValueTable::set_weight(std::shared_ptr<const WeightReader> reader, Values which) {
  beginResetModel();
  reader_ = std::move(reader);
  which_ = which;
  rows_ = columns_ = 0;
  if (reader_ && reader_->elements() > 0) {
    const TensorType type{{}, reader_->weight().shape};
    const std::int64_t elements = reader_->elements();
    int axes = 1;
    while (axes < type.rank() &&
           (type.span(axes).value() > most_sections || type.span(0, axes) == 1))
      ++axes;
    const bool wraps = axes >= type.rank() || type.span(0, axes).value() > most_sections;
    const std::int64_t columns =
        wraps ? std::max(std::min<std::int64_t>(elements, 8), (elements / most_sections) + 1)
              : type.span(axes).value();
    row_axes_ = wraps ? 0 : static_cast<std::size_t>(axes);
    columns_ = static_cast<int>(columns);
    rows_ = static_cast<int>((elements + columns - 1) / columns);
  }
  endResetModel();
}

QString ValueTable::value_at(int row, int column) const {
  const std::int64_t index = (std::int64_t{row} * columns_) + column;
  return index < reader_->elements() ? qt(reader_->text_at(index, which_).value_or("?"))
                                     : QString();
}

QVariant ValueTable::data(const QModelIndex& index, int role) const {
  if (!index.isValid()) return {};
  if (role == Qt::TextAlignmentRole) return (Qt::AlignVCenter | Qt::AlignRight).toInt();
  if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
  QString text = value_at(index.row(), index.column());
  const bool is_number = reader_->weight().texts.empty();
  if (role == Qt::ToolTipRole)
    return "<nobr>" + (is_number ? local_number(text) : text.toHtmlEscaped());
  if (!is_number) return text;
  return local_number(text.contains('.') ? QString::number(text.toDouble(), 'g', 5) : text);
}

QVariant ValueTable::headerData(int section, Qt::Orientation orientation, int role) const {
  const bool of_row = orientation == Qt::Vertical;
  if (role != Qt::DisplayRole || section < 0 || section >= (of_row ? rows_ : columns_)) return {};
  if (reader_->elements() == 1) return QString();
  if (row_axes_ == 0)
    return of_row ? QString::number(std::int64_t{section} * columns_) : QString("+%1").arg(section);
  const std::span shape(reader_->weight().shape);
  return position_text(section, of_row ? shape.first(row_axes_) : shape.subspan(row_axes_));
}

QString ValueTable::text_of(const QRect& cells) const {
  constexpr std::int64_t most_cells = 1'000'000;
  QString text;
  if (std::int64_t{cells.width()} * cells.height() > most_cells) return text;
  for (int row = cells.top(); row <= cells.bottom(); ++row) {
    for (int column = cells.left(); column <= cells.right(); ++column) {
      const QString value = value_at(row, column);
      // A spreadsheet would run a string that starts as a formula does.
      const bool formula = !reader_->weight().texts.empty() && !value.isEmpty() &&
                           QStringView(u"=+-@").contains(value[0]);
      text += (formula ? '\'' + value : value) + (column < cells.right() ? '\t' : '\n');
    }
  }
  return text;
}

}  // namespace layerheat
