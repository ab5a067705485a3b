// Adds named actions to menus. Toolbars and tests find an action by its name.
#pragma once

#include <QMenu>
#include <functional>
#include <optional>

#include "app/gui/dialogs.h"
#include "views/style/icons.h"

namespace layerheat {

struct MenuEntry {
  const char* name;
  QString text;
  QKeySequence key;
  std::optional<Glyph> glyph;
};

QAction* add_action(QMenu* menu, const MenuEntry& entry, const std::function<void()>& act);
/// Adds a checkable action, whose state is stored in the user's settings under view/NAME.
QAction* add_switch(QMenu* menu, const MenuEntry& entry, bool usually,
                    const std::function<void(bool)>& set);
/// Adds the choice between the system's, the light and the dark look.
void add_schemes(QMenu* menu);

void add_help(QMenu* menu, const Dialogs& dialogs);

}  // namespace layerheat
