// The panels in their docks, and where those stand.
#pragma once

#include <QMainWindow>

#include "views/docks/panel.h"

namespace layerheat {

class DockSet {
 public:
  /// The docks stay hidden until `arrange`.
  explicit DockSet(QMainWindow& window);

  /// As the user left them, or with `fresh` as they come.
  void arrange(bool fresh);
  /// Its dock comes by itself for timings that have one, unless the window is small.
  void show_timeline(bool wanted);
  /// The same for the chart of a language model's memory.
  void show_context(bool wanted);
  void save() const;
  /// Shows the panel's dock, in front, with the keyboard.
  static void bring_up(Panel& panel);

  [[nodiscard]] const QList<Panel*>& panels() const { return panels_; }

 private:
  void drop_doubled_titles() const;
  QMainWindow& window_;
  QList<Panel*> panels_;
  QList<QDockWidget*> docks_;
  /// A dock under the graph, which comes and goes with what it can show. It is not among the
  /// others.
  struct Strip {
    QDockWidget* dock = nullptr;
    bool wanted = false;
  };
  /// It takes one of so many `parts` of the window's height.
  void show_strip(Strip& strip, bool wanted, int parts) const;

  Strip timeline_;
  Strip context_;
  bool arranged_ = false;
};

}  // namespace layerheat
