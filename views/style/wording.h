// Translates the core's English messages into the user's language, for the window.
#pragma once

#include <QFontMetricsF>
#include <QString>
#include <string_view>

#include "core/output/table/table.h"

namespace layerheat {

/// Translates the message, and adds the advice that names the window's controls.
QString for_window(const Message& message);
/// Translates one of the core's terms: a kind of node, a role, a bound or a part of a run.
QString term(std::string_view word);

/// Works like `readable`, but translates the words.
QString cell_text(const Cell& cell, Unit unit);

/// Shortens a path until it fits. The cut is in its middle, and spares the last name.
QString elided_path(const QString& path, const QFontMetricsF& metrics, double width);

/// Loads the translations for the user's locale, if there are any.
void install_translations();

}  // namespace layerheat
