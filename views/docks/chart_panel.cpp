#include "views/docks/chart_panel.h"

#include <QAction>
#include <QHelpEvent>
#include <QToolTip>

#include "views/style/wording.h"

namespace layerheat {

ChartView::ChartView(Picture picture) : chart_(Chart::make(picture)) {
  setAccessibleName(Chart::title_of(picture));
  setContextMenuPolicy(Qt::ActionsContextMenu);
  connect(addAction(tr("Export…")), &QAction::triggered, this,
          [this, picture] { emit wants_export(picture); });
}

void ChartView::set_heatmap(std::shared_ptr<const Heatmap> heatmap) {
  chart_->set_heatmap(std::move(heatmap));
  painted_ = false;
  set_selection({});
}

void ChartView::set_selection(const Selection& selection) {
  selection_ = selection;
  update();
}

void ChartView::show_gap(std::size_t gap) {
  chart_->show_gap(gap);
  update();
}

bool ChartView::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  const QString tip = painted_ ? chart_->spot_at(help->pos()).tip : QString();
  QToolTip::showText(help->globalPos(),
                     tip.isEmpty() ? tip : "<p style='white-space:pre'>" + tip.toHtmlEscaped(),
                     this);
  return true;
}

void ChartView::paintEvent(QPaintEvent* /*event*/) {
  painted_ = chart_->needs() == Chart::Needs::nothing;
  if (!painted_) return;
  QPainter painter(this);
  chart_->paint(painter, Theme::of(palette()), size(), selection_);
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
  const double x = event->position().x();
  if (painted_) chart_->zoom(x, 1, x - std::exchange(dragged_x_, x));
  update();
}

void ChartView::wheelEvent(QWheelEvent* event) {
  if (painted_)
    chart_->zoom(event->position().x(), std::pow(1.003, event->angleDelta().y()),
                 event->angleDelta().x());
  update();
}

void ChartView::keyPressEvent(QKeyEvent* event) {
  const std::map<int, std::pair<double, double>> moves{{Qt::Key_Up, {1.5, 0}},
                                                       {Qt::Key_Down, {1 / 1.5, 0}},
                                                       {Qt::Key_Left, {1, 0.2}},
                                                       {Qt::Key_Right, {1, -0.2}}};
  const auto move = moves.find(event->key());
  if (move == moves.end() || !painted_) {
    QWidget::keyPressEvent(event);
    return;
  }
  chart_->zoom(width() / 2.0, move->second.first, move->second.second * width());
  update();
}

void ChartView::mousePressEvent(QMouseEvent* event) {
  dragged_x_ = event->position().x();
  if (!painted_ || event->button() != Qt::LeftButton) return;
  emit picked(chart_->spot_at(event->position()).selection);
  chart_->press(event->position());
  update();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* event) {
  if (painted_) chart_->activate(chart_->spot_at(event->position()));
  update();
}

ChartPanel::ChartPanel(Picture picture, ChartView* view)
    : Panel(Chart::title_of(picture), view), view_(view) {
  setObjectName(qt(name_of(picture)));
  setMinimumSize(240, picture == Picture::timeline ? 110 : 150);
  if (picture == Picture::timeline) view->setFocusPolicy(Qt::StrongFocus);
  connect(view, &ChartView::picked, this, &Panel::picked);
  connect(view, &ChartView::wants_export, this, &Panel::wants_export);
}

void ChartPanel::refresh(bool /*new_model*/) {
  view_->set_heatmap(shared_heatmap());
  const QString problem = for_window(view_->chart().problem());
  switch (view_->chart().needs()) {
    case Chart::Needs::profile: show_hint(problem, tr("Profile"), &Panel::wants_profile); break;
    case Chart::Needs::sweep:
      show_hint(problem, tr("Choose Sizes…"), &Panel::wants_settings);
      break;
    case Chart::Needs::other: show_hint(problem); break;
    case Chart::Needs::nothing: break;
  }
}

}  // namespace layerheat
