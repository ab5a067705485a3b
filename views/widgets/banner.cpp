#include "views/widgets/banner.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace layerheat {

Banner::Banner(QWidget* parent) : QFrame(parent), label_(new QLabel), offer_(new QPushButton) {
  setObjectName("banner");
  label_->setTextFormat(Qt::PlainText);
  label_->setWordWrap(true);
  label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  label_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* close = new QToolButton;
  close->setText("×");
  close->setAutoRaise(true);
  close->setAccessibleName(tr("Dismiss"));
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(12, 8, 6, 8);
  layout->addWidget(label_, 1);
  layout->addWidget(offer_);
  layout->addWidget(close, 0, Qt::AlignTop);
  connect(close, &QToolButton::clicked, this, &QWidget::hide);
  connect(offer_, &QPushButton::clicked, this, [this] {
    const auto act = act_;  // A copy, since the action may call `say` and replace `act_`.
    act();
  });
  offer_->setObjectName("offer");
  hide();
}

void Banner::say(Tone tone, const QString& text, const QString& offer, std::function<void()> act) {
  act_ = std::move(act);
  colour_ = tone == Tone::error ? QColor(214, 48, 49) : QColor(230, 160, 20);
  update();
  label_->setText(text);
  offer_->setText(offer);
  offer_->setVisible(!offer.isEmpty());
  setVisible(!text.isEmpty());
}

void Banner::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(0, 0, 4, height(), colour_);
  painter.setOpacity(0.14);
  painter.fillRect(rect(), colour_);
}

QWidget* under_banner(QWidget* banner, QWidget* content) {
  auto* both = new QWidget;
  auto* layout = new QVBoxLayout(both);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(banner);
  layout->addWidget(content, 1);
  return both;
}

QString Banner::text() const { return isHidden() ? QString() : label_->text(); }

}  // namespace layerheat
