// Opens a model in the window, as layerheat does, and prints a line once it is drawn with every
// module open. With a second argument it goes on to time frames, modules and metrics, or a
// language model's slider, in ms.
#include <QApplication>
#include <QComboBox>
#include <QElapsedTimer>
#include <QSlider>
#include <QTemporaryDir>
#include <iostream>

#include "app/gui/main_window.h"
#include "core/base/host.h"
#include "views/graph/graph_view.h"
#include "views/style/flat_style.h"

namespace {

using namespace layerheat;

void wait_until(const std::function<bool()>& done) {
  while (!done()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  QCoreApplication::processEvents();
}

double median_ms(const std::function<void(int)>& work) {
  Samples times;
  for (int turn = 0; turn < 7; ++turn) times.push_back(time_us([&] { work(turn); }) / 1000);
  return spread_of(times).median;
}

/// From a slider's move until the window has been painted.
void slide(MainWindow& window) {
  auto* slider = window.findChild<QWidget*>("tokens")->findChild<QSlider*>();
  std::cout << "slider " << median_ms([&](int) {
    slider->triggerAction(QSlider::SliderSingleStepAdd);
    wait_until([&] { return !window.document().busy(); });
    QCoreApplication::processEvents();
  }) << '\n';
}

void interact(MainWindow& window, GraphView& graph) {
  const Outline& outline = *window.document().model()->drawing.outline;
  const OpenSet modules = window.document().model()->drawing.open;
  graph.reveal(outline.item_of[NodeId(outline.item_of.size() / 2)]);
  graph.zoom_by(4);
  double slowest = 0;
  for (double zoom = 0; std::exchange(zoom, graph.zoom()) != graph.zoom(); graph.zoom_by(0.8))
    slowest = std::max(slowest, median_ms([&](int) { graph.repaint(); }));
  std::cout << "frame " << slowest << '\n';

  graph.show_start();
  std::cout << "group " << median_ms([&](int turn) {
    emit graph.toggled(
        *std::next(modules.begin(), static_cast<std::ptrdiff_t>(modules.size()) * (turn / 2) / 4));
    wait_until([&] { return !window.document().busy(); });
  }) << '\n';
  std::cout << "metric " << median_ms([&](int turn) {
    window.findChild<QComboBox*>("metric")->setCurrentIndex(turn % 2);
    QCoreApplication::processEvents();
  }) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  const QTemporaryDir settings;
  qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
  prepare_to_read(argv[1]);
  const QApplication application(argc, argv);
  use_flat_style();
  MainWindow window({.depth = std::numeric_limits<int>::max()}, ModelRequest{argv[1]});
  window.resize(1440, 900);
  window.show();
  const Document& document = window.document();
  wait_until([&] { return document.model() != nullptr || !document.busy(); });
  if (document.model() == nullptr) return 1;
  window.repaint();
  std::cout << "drawn\n" << std::flush;
  wait_until([&] { return !document.busy(); });
  if (argc > 2 && document.model()->analysis->decoding) {
    slide(window);
  } else if (argc > 2) {
    interact(window, *window.findChild<GraphView*>());
  }
  return 0;
}
