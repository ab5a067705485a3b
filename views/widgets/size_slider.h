// A size from 1 up, set by a logarithmic slider or typed beside it.
#pragma once

#include <QWidget>

class QSlider;
class QSpinBox;

namespace layerheat {

class SizeSlider : public QWidget {
  Q_OBJECT

 public:
  /// `most` is the greatest size that can be typed.
  SizeSlider(const QString& name, int most);

  /// The slider ends at `end`, or at `size` if that is greater. This does not emit `changed`.
  void show_size(std::int64_t size, std::int64_t end);
  [[nodiscard]] std::int64_t chosen() const;

 signals:
  void changed();

 private:
  /// The slider's stops: four to each doubling, so that all are round in binary.
  std::vector<int> stops_;
  QSlider* slider_;
  QSpinBox* box_;
};

}  // namespace layerheat
