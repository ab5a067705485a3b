// An error or a note, shown in place over the graph until it is dismissed or outdated.
#pragma once

#include <QFrame>
#include <functional>

class QLabel;
class QPushButton;

namespace layerheat {

class Banner : public QFrame {
  Q_OBJECT

 public:
  enum class Tone : std::uint8_t { note, error };

  explicit Banner(QWidget* parent = nullptr);

  /// `offer`, unless empty, labels a button that calls `act`. An empty `text` hides the banner.
  void say(Tone tone, const QString& text, const QString& offer = {},
           std::function<void()> act = {});
  [[nodiscard]] QString text() const;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  QColor colour_;
  QLabel* label_;
  QPushButton* offer_;
  std::function<void()> act_;
};

/// Returns one widget with the banner above the content.
QWidget* under_banner(QWidget* banner, QWidget* content);

}  // namespace layerheat
