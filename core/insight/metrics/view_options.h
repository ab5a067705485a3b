// What the command line says of a picture.
#pragma once

#include <optional>

#include "core/insight/layout/scene.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

enum class Picture : std::uint8_t {
  graph,
  overview,
  flame,
  memory,
  roofline,
  batch,
  time,
  timeline,
  context,
  waterfall
};

/// How far the results of two models differ.
enum class ErrorMeasure : std::uint8_t { error, snr };

/// What it leaves open is the default for a file, and as the user last had it for the window.
struct ViewOptions {
  std::optional<Metric> metric;
  std::optional<int> depth;
  std::optional<Direction> direction;
  std::optional<ErrorMeasure> error;  ///< Of two models: colours by this, and not by the metric.
  bool shared_scale =
      false;  ///< Of two models: colours by their own figures, and not by the difference.
  bool unfold = false;
  bool log_scale = false;
};

}  // namespace layerheat
