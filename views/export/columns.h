// Cuts a long scene into columns, as a newspaper does, so that it fills a wide page.
#pragma once

#include <QRectF>
#include <vector>

#include "core/insight/layout/scene.h"

namespace layerheat {

/// Below this scale, a box's text cannot be read on a slide.
constexpr double least_slide_scale = 0.7;

struct Columns {
  static constexpr double gap = 26;

  double scale = 1;
  std::vector<QRectF> pieces;  ///< In the scene's coordinates, from left to right.
  bool whole = true;           ///< False if the pieces are only a stretch of the scene.

  [[nodiscard]] double width() const;
};

/// Returns the columns of the largest scale at which a scene that flows down fits the room. If no
/// legible scale fits, it returns the stretch around the height `focus` that does.
Columns in_columns(const Scene& scene, QSizeF room, double focus = 0);

}  // namespace layerheat
