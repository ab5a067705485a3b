#include "app/gui/operator_panel.h"

#include <QTextBrowser>

#include "core/base/text.h"
#include "views/docks/fact_html.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QString entries_html(const QString& title, const std::vector<OperatorDoc::Entry>& entries,
                     const QColor& ink) {
  if (entries.empty()) return {};
  QString html = "<h4 style='margin-top:12px; margin-bottom:0'>" + title + "</h4>";
  for (const OperatorDoc::Entry& entry : entries) {
    QString value =
        entry.value.empty() ? QString() : " = " + qt(printable(entry.value)).toHtmlEscaped();
    if (entry.is_default) value = faint(value + ' ' + OperatorPanel::tr("(default)"), ink);
    html +=
        QString(
            "<p style='margin-top:5px; margin-bottom:0'><b>%1</b>%2&nbsp; <i>%3</i></p>"
            "<p style='margin:0; margin-left:14px'>%4</p>")
            .arg(qt(entry.name).toHtmlEscaped(), value, faint(qt(entry.type).toHtmlEscaped(), ink),
                 faint(qt(entry.text).simplified().remove('`').toHtmlEscaped(), ink));
    for (const std::string& line : entry.listing)
      html +=
          "<p style='margin:0; margin-left:40px; text-indent:-26px; "
          "white-space:pre-wrap'><small><code>" +
          qt(printable(line)).toHtmlEscaped() + "</code></small></p>";
  }
  return html;
}

}  // namespace

OperatorPanel::OperatorPanel() : OperatorPanel(new_text_view()) {}

OperatorPanel::OperatorPanel(QTextBrowser* text) : InspectingPanel(tr("Docs"), text), text_(text) {
  connect(&runner(), &JobRunner::failed, this,
          [this](const Error& problem) { text_->setPlainText(for_window(problem.message)); });
}

void OperatorPanel::show_selection() {
  const NodeId node = selection().node;
  if (std::exchange(node_, node) == node && node) return;
  runner().cancel();
  text_->clear();
  text_->setPlaceholderText(node ? tr("Reading…")
                                 : tr("Select a node to read about its operator."));
  if (node)
    runner().start<OperatorDoc>(
        [source = inspection(), node](const Job&) { return source->documentation(node); },
        [this](const OperatorDoc& doc) { show_doc(doc); });
}

void OperatorPanel::show_doc(const OperatorDoc& doc) {
  const QColor ink = Theme::of(palette()).faint_ink;
  text_->setHtml(heading_html(qt(doc.op), for_window(doc.source), ink));
  QTextCursor end(text_->document());
  const auto append = [&]() -> QTextCursor& {
    end.movePosition(QTextCursor::End);
    end.insertBlock(QTextBlockFormat(), QTextCharFormat());
    return end;
  };
  if (!doc.text.empty())
    append().insertMarkdown(qt(doc.text),
                            {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  QString html;
  for (const std::string& signature : doc.signatures)
    html += "<p style='margin-top:6px; margin-left:16px; text-indent:-16px'><code>" +
            qt(signature).toHtmlEscaped() + "</code></p>";
  html += entries_html(tr("Attributes"), doc.attributes, ink) +
          entries_html(tr("Inputs"), doc.inputs, ink) +
          entries_html(tr("Outputs"), doc.outputs, ink) + entries_html(tr("Types"), doc.types, ink);
  if (!doc.metadata.empty())
    html += "<h4 style='margin-top:12px; margin-bottom:0'>" + tr("The node's metadata") + "</h4>" +
            facts_html(facts(doc.metadata), ink);
  // The first block of inserted markup takes the format of the block that it lands in.
  append().insertHtml("<p style='font-size:1px'>&nbsp;</p>" + html);
}

}  // namespace layerheat
