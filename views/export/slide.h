// A heatmap as a slide of 16:9, under its three largest costs or a comparison's three cards.
#pragma once

#include "core/insight/differences/comparison.h"
#include "views/export/painting.h"
#include "views/graph/heatmap.h"
#include "views/style/theme.h"

namespace layerheat {

/// Returns the up to three parts that a slide names.
std::vector<const Part*> costliest_parts(const Breakdown& breakdown);

/// Whether all of a scene that flows down can be read on a slide that holds `count` scenes.
bool fits_slide(const Scene& scene, std::size_t count);

/// Takes one heatmap with a breakdown, or the two of `comparison`.
Painting slide_painting(const Heatmaps& heatmaps, const compare::Comparison* comparison,
                        const Theme& theme);

}  // namespace layerheat
