// The panels in their docks, and where those stand.
#pragma once

#include <QMainWindow>

#include "views/docks/panel.h"

namespace layerheat {

class DockSet {
 public:
  /// The docks stay hidden until `arrange`.
  explicit DockSet(QMainWindow& window);

  /// Places the docks as the user left them, or in the default layout if `fresh`.
  void arrange(bool fresh);
  /// Shows or hides the timeline's dock. In a small window it stays hidden.
  void show_timeline(bool wanted);
  /// Shows or hides the chart of a language model's memory.
  void show_context(bool wanted);
  /// Shows the table of GPUs in front of its neighbours, or hides it.
  void show_gpus(bool wanted);
  /// Brings the chart of memory to the front when a training step comes.
  void show_memory(bool wanted);
  /// Raises the inspector if the table of GPUs covers it.
  void uncover_inspector() const;
  void save() const;
  /// Shows the panel's dock, raises it, and gives it the keyboard focus.
  static void bring_up(Panel& panel);

  [[nodiscard]] const QList<Panel*>& panels() const { return panels_; }

 private:
  void drop_doubled_titles() const;
  QMainWindow& window_;
  QList<Panel*> panels_;
  QList<QDockWidget*> docks_;
  /// A dock that appears only when it has something to show. Not in `docks_`.
  struct Occasional {
    QDockWidget* dock = nullptr;
    bool wanted = false;
  };

  Occasional timeline_;
  Occasional context_;
  Occasional gpus_;
  bool shows_memory_ = false;
  bool arranged_ = false;
};

}  // namespace layerheat
