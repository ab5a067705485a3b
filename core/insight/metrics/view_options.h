// The command line's options for a picture.
#pragma once

#include <optional>

#include "core/insight/layout/scene.h"
#include "core/insight/metrics/metric.h"

namespace layerheat {

enum class Picture : std::uint8_t {
  graph,
  slide,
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

/// An unset option means the default in an exported file, and the user's last choice in the window.
struct ViewOptions {
  std::optional<Metric> metric;
  std::optional<int> depth;
  std::optional<Direction> direction;
  std::optional<ErrorMeasure> error;  ///< For two models: colour by this, and not by the metric.
  bool shared_scale =
      false;  ///< For two models: colour by their own figures, not by the difference.
  bool unfold = false;
  bool log_scale = false;
};

}  // namespace layerheat
