// How long work reports its progress, and learns that it should stop.
#pragma once

#include <functional>
#include <stop_token>

namespace layerheat {

struct Analysis;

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
  writing
};

struct Job {
  std::stop_token stop;
  /// `done` of `total`; a total of 0 means that the length is not known.
  std::function<void(Stage stage, int done, int total)> progress = [](Stage, int, int) {};
  /// If it is set, it gets a graph with no shapes, where finding those takes a run.
  std::function<void(const Analysis&)> preview;
};

}  // namespace layerheat
