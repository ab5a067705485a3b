// What the window and the report read off a timeline, beside its bars.
#pragma once

#include <functional>

#include "core/timing/analysis/view.h"

namespace layerheat {

/// A call in one of the rows above the operators.
struct NamedSpan {
  double start_us = 0;
  double length_us = 0;
  std::string name;
};

/// Returns the calls of Python's functions, or those of modules together with the user's labels.
/// Each comes after the calls that hold it. If the profiler recorded no modules, they are taken
/// from the operators' nodes.
std::vector<NamedSpan> spans_of(View view, bool python);

/// Returns how many of the timeline's longest gaps are worth listing.
std::size_t notable_gaps(View view);
/// Returns the start and end of each period in which the GPU idles, or of a CPU's notable gaps.
std::vector<std::pair<double, double>> idle_periods(View view);

/// Says which step is shown, and how long the GPU idles in it.
Message timeline_headline(View view);
/// Returns words such as "Data loader: resize (images.py:12)".
Message gap_words(View view, const StepTimeline::Gap& gap);

/// Names the module or the function that launched a GPU's bar.
std::string launcher_of(View view, const StepTimeline::Bar& bar);

/// Returns each GPU bar that `counts`, with the time in which no other kind of bar runs beside it.
/// Time in which several of them run counts once.
std::vector<std::pair<const StepTimeline::Bar*, double>> unhidden_bars(
    const StepTimeline& timeline, const std::function<bool(const StepTimeline::Bar&)>& counts);

}  // namespace layerheat
