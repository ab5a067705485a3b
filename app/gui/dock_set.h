// The panels in their docks, and where those stand.
#pragma once

#include <QDockWidget>
#include <QMainWindow>

#include "views/docks/panel.h"

namespace layerheat {

class DockSet {
 public:
  /// The docks stay hidden until `arrange`.
  explicit DockSet(QMainWindow& window);

  /// Places the docks as the user left them, or in the default layout if `fresh`.
  void arrange(bool fresh);
  /// Undoes `arrange`.
  void hide();
  void set_enabled(bool enabled);
  /// Shows the docks that apply to the view, and hides the others.
  void show_for(View view);
  /// Shows the list of matches in front of its neighbours, or hides it.
  void show_matches(bool wanted);
  /// False if the panel can say nothing about what is open.
  [[nodiscard]] bool applies(const Panel& panel) const { return !unfit_.contains(&panel); }
  /// Raises the inspector if the table of GPUs covers it.
  void uncover_inspector() const;
  void save() const;
  /// Shows the panel's dock, raises it, and gives it the keyboard focus.
  static void bring_up(Panel& panel);

  [[nodiscard]] const QList<Panel*>& panels() const { return panels_; }

 private:
  void drop_doubled_titles() const;
  [[nodiscard]] QDockWidget* dock(const char* name) const {
    return window_.findChild<QDockWidget*>(name);
  }
  /// Shows or hides a dock, unless its state is the same as at the last call. Returns true if it
  /// has just appeared.
  bool set_wanted(const char* name, bool wanted);

  QMainWindow& window_;
  QList<Panel*> panels_;
  QList<QDockWidget*> docks_;
  /// The docks that appear only with something to show. A dock that is not listed is wanted.
  std::map<std::string_view, bool> wanted_{
      {"timeline", false}, {"context", false}, {"gpus", false}, {"found", false}};
  std::set<const Panel*> unfit_;
  bool shows_memory_ = false;
  bool arranged_ = false;
};

}  // namespace layerheat
