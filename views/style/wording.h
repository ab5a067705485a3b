// The core's English, for someone who sits at the window, in that person's language.
#pragma once

#include <QString>
#include <string_view>

#include "core/insight/metrics/table.h"

namespace layerheat {

/// With the advice that names the window's controls.
QString for_window(const Message& message);
/// One of the core's own words: a kind of node, a role, a bound, a part of a run.
QString term(std::string_view word);

/// As `readable`, with its words translated.
QString cell_text(const Cell& cell, Unit unit);

/// Loads the translations for the user's locale, if there are any.
void install_translations();

}  // namespace layerheat
