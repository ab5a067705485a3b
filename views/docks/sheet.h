// A title over rows of labels and values, as HTML, with links to nodes and tensors.
#pragma once

#include <QCoreApplication>
#include <QPalette>

#include "core/insight/metrics/metric.h"
#include "views/graph/selection.h"

namespace layerheat {

QString escaped(std::string_view text);

class Sheet {
  Q_DECLARE_TR_FUNCTIONS(Sheet)

 public:
  Sheet(const Analysis& analysis, const QPalette& palette, const QString& title,
        const QString& subtitle);

  [[nodiscard]] QString html() const { return html_ + "</table>"; }
  /// What a link of the sheet leads to.
  static Selection target_of(const QString& link);

  /// Values are HTML already. An empty one makes no row.
  void row(const QString& label, const QString& value);
  void row(const QString& label, QStringList lines);

  [[nodiscard]] QString faint(const QString& text) const;
  [[nodiscard]] QString link(NodeId node) const;
  /// Its shape and type, and where it comes from.
  [[nodiscard]] QString link(TensorId id, bool with_origin) const;
  [[nodiscard]] QString with_share(const Cell& cell, Metric metric, Unit unit) const;
  [[nodiscard]] QString on_device(const QString& time) const;

 private:
  const Analysis& analysis_;
  QString faint_;
  QString html_;
};

}  // namespace layerheat
