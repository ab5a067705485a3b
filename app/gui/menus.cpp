#include "app/gui/menus.h"

#include <QActionGroup>
#include <QCoreApplication>
#include <QSettings>

#include "views/style/theme.h"

namespace layerheat {

QAction* add_action(QMenu* menu, const MenuEntry& entry, const std::function<void()>& act) {
  QAction* action = menu->addAction(entry.text, entry.key, menu, act);
  action->setObjectName(entry.name);
  if (entry.glyph) action->setIcon(icon(*entry.glyph));
  return action;
}

QAction* add_switch(QMenu* menu, const MenuEntry& entry, bool usually,
                    const std::function<void(bool)>& set) {
  const QString key = QString("view/") + entry.name;
  QAction* action = add_action(menu, entry, [] {});
  action->setCheckable(true);
  action->setChecked(QSettings().value(key, usually).toBool());
  QObject::connect(action, &QAction::toggled, menu, set);
  QObject::connect(action, &QAction::triggered, menu,
                   [key](bool on) { QSettings().setValue(key, on); });
  return action;
}

void add_schemes(QMenu* menu) {
  const std::array<MenuEntry, 3> entries{
      {{"system", QCoreApplication::translate("Menus", "As the &System"), Qt::Key_F6},
       {"light", QCoreApplication::translate("Menus", "&Light"), Qt::Key_F7},
       {"dark", QCoreApplication::translate("Menus", "&Dark"), Qt::Key_F8}}};
  auto* choices = new QActionGroup(menu);
  const QString stored = QSettings().value("view/theme", "system").toString();
  for (int number = 0; const MenuEntry& entry : entries) {
    const auto scheme = static_cast<Scheme>(number++);
    QAction* action = choices->addAction(add_action(menu, entry, [scheme, name = entry.name] {
      QSettings().setValue("view/theme", name);
      use_scheme(scheme);
    }));
    action->setCheckable(true);
    action->setChecked(stored == entry.name);
    if (stored == entry.name) use_scheme(scheme);
  }
}

void add_help(QMenu* menu, const Dialogs& dialogs) {
  add_action(menu, {"manual", QCoreApplication::translate("Menus", "&Manual"), Qt::Key_F1},
             [&dialogs] { dialogs.show_manual("docs/first-steps.md"); });
  add_action(menu, {"glossary", QCoreApplication::translate("Menus", "&Glossary"), Qt::Key_F2},
             [&dialogs] { dialogs.show_manual("docs/glossary.md"); });
  add_action(menu, {"keys", QCoreApplication::translate("Menus", "&Keys"), Qt::CTRL | Qt::Key_F1},
             [&dialogs] { dialogs.list_keys(); });
  add_action(menu,
             {"about", QCoreApplication::translate("Menus", "&About"), Qt::SHIFT | Qt::Key_F1},
             [&dialogs] { dialogs.about(); });
}

}  // namespace layerheat
