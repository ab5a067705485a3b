// The one command that paints, and so needs Qt.
#pragma once

#include "app/cli/arguments.h"

namespace layerheat::cli {

/// Needs a QGuiApplication, for its fonts. Returns the exit status.
int render(const Arguments& arguments);

}  // namespace layerheat::cli
