#include "views/docks/fact_html.h"

#include <QTextBrowser>

#include <QCoreApplication>
#include <ranges>

#include "core/base/text.h"
#include "views/style/theme.h"
#include "views/style/wording.h"

namespace layerheat {
namespace {

QString phrase_html(const Phrase& phrase, const QColor& faint_ink) {
  constexpr std::size_t longest = 4000;
  if (phrase.style == Phrase::Style::literal || phrase.style == Phrase::Style::value) {
    const QString text = qt(cut_in_middle(printable(phrase.words.id), longest)).toHtmlEscaped();
    return text.size() < 36 ? "<nobr>" + text + "</nobr>" : text;
  }
  const QString text = for_window(phrase.words).toHtmlEscaped();
  if (!phrase.node && !phrase.tensor)
    return phrase.style == Phrase::Style::plain ? text : faint(text, faint_ink);
  return QString("<a href='%1%2' style='text-decoration:none'>%3</a>")
      .arg(phrase.node ? "n" : "t",
           QString::number(phrase.node ? phrase.node.value : phrase.tensor.value), text);
}

}  // namespace

QTextBrowser* new_text_view() {
  auto* text = new QTextBrowser;
  text->setOpenLinks(false);
  text->setAcceptDrops(false);
  text->setFrameShape(QFrame::NoFrame);
  text->document()->setDocumentMargin(10);
  return text;
}

QString faint(const QString& html, const QColor& ink) {
  return QString("<span style='color:%1'>%2</span>").arg(ink.name(), html);
}

QString heading_html(const QString& title, const QString& subtitle, const QColor& faint_ink,
                     const QString& more) {
  return QString(
             "<p style='margin-bottom:4px'><big><b>%1</b></big>&nbsp;&nbsp; %2&nbsp;&nbsp; %3</p>")
      .arg(title.toHtmlEscaped(), faint(subtitle.toHtmlEscaped(), faint_ink), more);
}

QString facts_html(std::span<const Fact> facts, const QColor& faint_ink) {
  constexpr std::size_t most_lines = 40;
  constexpr qsizetype widest_label = 24;
  QString html = "<table cellspacing='0' cellpadding='2'>";
  for (const Fact& fact : facts) {
    QStringList lines;
    for (const Line& line : fact.lines | std::views::take(most_lines)) {
      QStringList phrases;
      for (const Phrase& phrase : line) phrases << phrase_html(phrase, faint_ink);
      lines << phrases.join("&nbsp; ");
    }
    if (fact.lines.size() > most_lines)
      lines << QCoreApplication::translate("layerheat::Inspector", "and %1 more")
                   .arg(fact.lines.size() - most_lines);
    if (lines.isEmpty()) continue;
    const QString label = for_window(fact.label);
    // A file's own keys can be long, and then get a line to themselves.
    html +=
        QString(
            label.size() > widest_label
                ? "<tr><td colspan='2'>%1</td></tr><tr><td></td><td>%2</td></tr>"
                : "<tr><td style='white-space:nowrap; padding-right:14px'>%1</td><td>%2</td></tr>")
            .arg(faint(label.toHtmlEscaped(), faint_ink), lines.join("<br>"));
  }
  return html + "</table>";
}

}  // namespace layerheat
