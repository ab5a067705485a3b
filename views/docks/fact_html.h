// Facts as the rich text of a panel.
#pragma once

#include <QColor>
#include <span>

#include "core/insight/facts/facts.h"

class QTextBrowser;

namespace layerheat {

/// Returns a view for such text. It follows no link, and leaves a dropped file to the window.
QTextBrowser* new_text_view();

QString faint(const QString& html, const QColor& ink);
/// `more` is markup that follows the subtitle.
QString heading_html(const QString& title, const QString& subtitle, const QColor& faint_ink,
                     const QString& more = {});
/// A link's address is n12 for a node, and t34 for a tensor.
QString facts_html(std::span<const Fact> facts, const QColor& faint_ink);

}  // namespace layerheat
