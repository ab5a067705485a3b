#include "views/docks/panel.h"

#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QStackedLayout>
#include <QVBoxLayout>

namespace layerheat {

Panel::Panel(const QString& name, QWidget* content)
    : pages_(new QStackedLayout(this)), hint_(new QLabel), button_(new QPushButton) {
  setWindowTitle(name);
  setAccessibleName(name);
  setAutoFillBackground(true);
  setBackgroundRole(QPalette::Base);
  setFocusProxy(content);
  content->setAccessibleName(name);
  hint_->setAlignment(Qt::AlignCenter);
  hint_->setWordWrap(true);
  hint_->setForegroundRole(QPalette::PlaceholderText);
  auto* empty = new QWidget;
  auto* layout = new QVBoxLayout(empty);
  layout->setContentsMargins(30, 8, 30, 8);
  layout->addStretch();
  layout->addWidget(hint_);
  layout->addWidget(button_, 0, Qt::AlignHCenter);
  layout->addStretch();
  pages_->addWidget(content);
  pages_->addWidget(empty);
  connect(button_, &QPushButton::clicked, this, [this] { emit(this->*request_)(); });
}

void Panel::set_heatmap(std::shared_ptr<const Heatmap> heatmap) {
  if (!wanted_ || &heatmap->outline() != &wanted_->outline()) selection_ = {};
  wanted_ = std::move(heatmap);
  catch_up();
}

void Panel::set_selection(const Selection& selection) {
  selection_ = selection;
  selection_shown_ = false;
  catch_up();
}

void Panel::catch_up() {
  if (!wanted_ || !in_sight_) return;
  if (shown_ != wanted_) {
    const auto before = std::exchange(shown_, wanted_);
    pages_->setCurrentIndex(0);
    refresh(!before || &before->outline() != &shown_->outline());
    selection_shown_ = false;
  }
  if (!std::exchange(selection_shown_, true) && hint().isEmpty()) show_selection();
}

QString Panel::hint() const { return pages_->currentIndex() == 0 ? QString() : hint_->text(); }

void Panel::show_hint(const QString& text, const QString& button, void (Panel::*request)()) {
  hint_->setText(text);
  button_->setText(button);
  button_->setVisible(request != nullptr && analysis().origin.can_run());
  request_ = request;
  pages_->setCurrentIndex(1);
}

bool Panel::lacks_profile() {
  if (view().timed_now()) return false;
  show_hint(view().stale ? tr("The timings are out of date. Profile again to fill this panel.")
                         : tr("This panel needs timings, and the model has not been profiled."),
            tr("Profile"), &Panel::wants_profile);
  return true;
}

void Panel::set_in_sight(bool in_sight) {
  in_sight_ = in_sight;
  // Docks that are being arranged come into sight for a moment.
  QMetaObject::invokeMethod(this, &Panel::catch_up, Qt::QueuedConnection);
}

void Panel::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) set_selection(selection_);
}

}  // namespace layerheat
