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
  /// While it is out of sight, as behind another tab, the panel postpones its work.
  void set_in_sight(bool in_sight);
  [[nodiscard]] bool is_in_sight() const { return in_sight_; }
  /// Returns the hint that replaces the content, or an empty text if the content is shown.
  [[nodiscard]] QString hint() const;
  [[nodiscard]] QSize sizeHint() const override { return {420, 340}; }

 signals:
  /// One member of `selection` is enough; the document fills in the others.
  void picked(const layerheat::Selection& selection);
  void wants_profile();
  void wants_settings();
  void wants_export(layerheat::Picture picture);

 protected:
  /// Takes ownership of `content`.
  Panel(const QString& name, QWidget* content);

  /// `new_model` is false if only the metric or the open modules have changed.
  virtual void refresh(bool new_model) = 0;
  virtual void show_selection() = 0;

  /// Shows a hint in place of the content, until the next `refresh`. The button emits `request`.
  void show_hint(const QString& text, const QString& button = {},
                 void (Panel::*request)() = nullptr);
  /// If there are no timings to show, shows a hint and returns true.
  bool lacks_profile();

  [[nodiscard]] const Heatmap& heatmap() const { return *shown_; }
  [[nodiscard]] const std::shared_ptr<const Heatmap>& shared_heatmap() const { return shown_; }
  [[nodiscard]] const Analysis& analysis() const { return shown_->analysis(); }
  [[nodiscard]] const View& view() const { return shown_->view(); }
  [[nodiscard]] const Selection& selection() const { return selection_; }
  /// Returns the selected node, or the nodes of the selected module.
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
