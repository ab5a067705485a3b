#include "views/widgets/size_slider.h"

#include <QHBoxLayout>
#include <QSlider>
#include <QSpinBox>
#include <bit>

namespace layerheat {

SizeSlider::SizeSlider(const QString& name, int most)
    : slider_(new QSlider(Qt::Horizontal)), box_(new QSpinBox) {
  box_->setRange(1, most);
  box_->setKeyboardTracking(false);
  box_->setGroupSeparatorShown(true);
  box_->setButtonSymbols(QAbstractSpinBox::NoButtons);
  box_->setAlignment(Qt::AlignRight);
  box_->setAccessibleName(name);
  slider_->setAccessibleName(name);
  slider_->setPageStep(4);
  setFocusProxy(slider_);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(slider_, 1);
  layout->addWidget(box_);
  connect(slider_, &QSlider::valueChanged, this,
          [this](int stop) { box_->setValue(stops_.at(static_cast<std::size_t>(stop))); });
  connect(box_, &QSpinBox::valueChanged, this, &SizeSlider::changed);
}

void SizeSlider::show_size(std::int64_t size, std::int64_t end) {
  const std::array quiet{QSignalBlocker(slider_), QSignalBlocker(box_)};
  box_->setValue(static_cast<int>(size));
  if (slider_->isSliderDown()) return;
  const auto last =
      static_cast<int>(std::clamp<std::int64_t>(std::max(end, size), 1, box_->maximum()));
  stops_.clear();
  for (int stop = 1; stop < last;
       stop += std::max(static_cast<int>(std::bit_floor(static_cast<unsigned>(stop))) / 4, 1))
    stops_.push_back(stop);
  stops_.push_back(last);
  slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
  slider_->setValue(static_cast<int>(std::ranges::lower_bound(stops_, size) - stops_.begin()));
}

std::int64_t SizeSlider::chosen() const { return box_->value(); }

}  // namespace layerheat
