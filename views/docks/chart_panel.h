// A chart on screen, and the panel that holds one.
#pragma once

#include "views/charts/chart.h"
#include "views/docks/panel.h"

namespace layerheat {

class ChartView : public QWidget {
  Q_OBJECT

 public:
  explicit ChartView(Picture picture);

  void set_heatmap(std::shared_ptr<const Heatmap> heatmap);
  void set_selection(const Selection& selection);
  void show_gap(std::size_t gap);
  [[nodiscard]] const Chart& chart() const { return *chart_; }

 signals:
  void picked(const layerheat::Selection& selection);
  void wants_export(layerheat::Picture picture);

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  std::unique_ptr<Chart> chart_;
  Selection selection_;
  double dragged_x_ = 0;
  bool painted_ = false;
};

class ChartPanel : public Panel {
  Q_OBJECT

 public:
  explicit ChartPanel(Picture picture) : ChartPanel(picture, new ChartView(picture)) {}

  /// Zooms a timeline to one of its longest gaps. The panel must be in sight.
  void show_gap(std::size_t gap) { view_->show_gap(gap); }

 protected:
  void refresh(bool new_model) override;
  void show_selection() override { view_->set_selection(selection()); }

 private:
  ChartPanel(Picture picture, ChartView* view);

  ChartView* view_;
};

}  // namespace layerheat
