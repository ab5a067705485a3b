// What every dock's content has in common: it follows the heatmap and the selection, works only
// while it can be seen, and says what to do when it has nothing to show.
#pragma once

#include <QWidget>

#include "core/insight/metrics/view_options.h"
#include "views/graph/heatmap.h"
#include "views/graph/selection.h"

class QLabel;
class QPushButton;
class QStackedLayout;

namespace layerheat {

class Panel : public QWidget {
  Q_OBJECT

 public:
  void set_heatmap(std::shared_ptr<const Heatmap> heatmap);
  void set_selection(const Selection& selection);
  /// Out of sight, as behind another tab, the panel puts its work off.
  void set_in_sight(bool in_sight);
  /// Empty while there is something to show.
  [[nodiscard]] QString hint() const;
  [[nodiscard]] QSize sizeHint() const override { return {560, 340}; }

 signals:
  /// It need only have one of its parts.
  void picked(const layerheat::Selection& selection);
  void wants_profile();
  void wants_settings();
  void wants_export(layerheat::Picture picture);

 protected:
  /// Takes over `content`.
  Panel(const QString& name, QWidget* content);

  /// `new_model` is false if only the metric or the open modules have changed.
  virtual void refresh(bool new_model) = 0;
  virtual void show_selection() = 0;

  /// In place of the content, until the next `refresh`. The button emits `request`.
  void show_hint(const QString& text, const QString& button = {},
                 void (Panel::*request)() = nullptr);
  /// Shows the hint, if there are no timings to show.
  bool lacks_profile();

  [[nodiscard]] const Heatmap& heatmap() const { return *shown_; }
  [[nodiscard]] const std::shared_ptr<const Heatmap>& shared_heatmap() const { return shown_; }
  [[nodiscard]] const Analysis& analysis() const { return shown_->analysis(); }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// The selected node, or those of the selected module.
  [[nodiscard]] std::vector<NodeId> selected_nodes() const {
    return selection_.nodes(heatmap().outline());
  }

  void changeEvent(QEvent* event) override;

 private:
  void catch_up();

  bool in_sight_ = false;

  std::shared_ptr<const Heatmap> shown_;
  std::shared_ptr<const Heatmap> wanted_;
  Selection selection_;
  bool selection_shown_ = true;
  QStackedLayout* pages_;
  QLabel* hint_;
  QPushButton* button_;
  void (Panel::*request_)() = nullptr;
};

}  // namespace layerheat
