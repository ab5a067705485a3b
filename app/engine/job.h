// How long work reports its progress, and learns that it should stop.
#pragma once

#include <functional>
#include <stop_token>

namespace layerheat {

struct Analysis;
struct Graph;

enum class Stage : std::uint8_t {
  reading,
  sending,
  learning,
  values,
  warming_up,
  measuring,
  sweeping,
  calibrating,
  drawing,
  queued,
  writing,
  tuning
};

struct Job {
  std::stop_token stop;
  /// Reports that `done` of `total` units are finished. A total of 0 means that it is not known.
  std::function<void(Stage stage, int done, int total)> progress = [](Stage, int, int) {};
  /// If set, this is called early with a graph that has no shapes, when finding them takes a run.
  std::function<void(const Analysis&)> preview;
  /// If set, this is called with each graph that was read, on another thread while it is counted.
  std::function<void(const Graph&)> beside_counting;
};

}  // namespace layerheat
