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

/// Writes the figures in a text as the user's language does. A figure is a number with a unit, or
/// one with its thousands grouped, so that a name such as layer1.0 stays as it is.
QString local_figures(const QString& text);
/// Writes a text that is only numbers, such as 0.998, as the user's language does.
QString local_number(QString text);

/// Works like `readable`, but translates the words.
QString cell_text(const Cell& cell, Unit unit);

/// Shortens a path until it fits. The cut is in its middle, and spares the last name.
QString elided_path(const QString& path, const QFontMetricsF& metrics, double width);

/// Removes the first name of a path. Returns false if no name with a letter would be left.
bool drop_outer_module(QString& path);

/// Loads the translations for the user's locale, if there are any.
void install_translations();

}  // namespace layerheat
