#include "views/docks/sheet.h"

#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QString anchor(char kind, int id, const QString& text) {
  return QString("<a href='%1%2' style='text-decoration:none'>%3</a>")
      .arg(QChar(kind), QString::number(id), text);
}

}  // namespace

QString escaped(std::string_view text) { return qt(text).toHtmlEscaped(); }

Sheet::Sheet(const Analysis& analysis, const QPalette& palette, const QString& title,
             const QString& subtitle)
    : analysis_(analysis), faint_(Theme::of(palette).faint_ink.name()) {
  html_ = QString(
              "<p style='margin-bottom:4px'><big><b>%1</b></big>&nbsp;&nbsp; %2</p><table "
              "cellspacing='0' cellpadding='2'>")
              .arg(title.toHtmlEscaped(), faint(subtitle.toHtmlEscaped()));
}

Selection Sheet::target_of(const QString& link) {
  const int id = link.sliced(1).toInt();
  return link.startsWith('n') ? Selection{.node = NodeId(id)} : Selection{.tensor = TensorId(id)};
}

void Sheet::row(const QString& label, const QString& value) {
  if (!value.isEmpty())
    html_ +=
        QString("<tr><td style='white-space:nowrap; padding-right:14px'>%1</td><td>%2</td></tr>")
            .arg(faint(label), value);
}

void Sheet::row(const QString& label, QStringList lines) {
  constexpr qsizetype most_listed = 40;
  if (const qsizetype more = lines.size() - most_listed; more > 0) {
    lines.resize(most_listed);
    lines << tr("and %1 more").arg(more);
  }
  row(label, lines.join("<br>"));
}

QString Sheet::faint(const QString& text) const {
  return QString("<span style='color:%1'>%2</span>").arg(faint_, text);
}

QString Sheet::link(NodeId node) const {
  return anchor('n', node.value, escaped(analysis_.graph.nodes[node].name));
}

QString Sheet::link(TensorId id, bool with_origin) const {
  const Tensor& tensor = analysis_.graph.tensors[id];
  QString text = anchor('t', id.value, escaped(tensor.type.text("×"))) + ' ' +
                 faint(escaped(tensor.type.dtype_text()));
  if (!with_origin) return text;
  return text + "&nbsp; " +
         (tensor.producer && !tensor.stored() ? link(tensor.producer)
                                              : faint(escaped(tensor.name)));
}

QString Sheet::with_share(const Cell& cell, Metric metric, Unit unit) const {
  if (!cell.number()) return tr("unknown");

  const double whole = is_timed(metric)
                           ? analysis_.profile()->nodes_us
                           : static_cast<double>(count_of(analysis_.counts.total, metric).value);
  const QString text = cell_text(cell, unit);
  return whole > 0 && *cell.number() > 0
             ? text + "&nbsp; " + faint(cell_text(*cell.number() / whole, Unit::share))
             : text;
}

QString Sheet::on_device(const QString& time) const {
  const QString text =
      tr("%1 on %2")
          .arg(time, for_window(analysis_.profile()->device_and_source()).toHtmlEscaped());
  return analysis_.stale ? faint(tr("stale, of %1: %2").arg(escaped(*analysis_.stale), text))
                         : text;
}

}  // namespace layerheat
