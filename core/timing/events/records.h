// A profiler's raw records as text, so that what a real GPU did can be replayed without one.
#pragma once

#include <string_view>

#include "core/model/graph/node_outline.h"
#include "core/timing/events/timeline.h"

namespace layerheat {

struct Records {
  Timeline timeline;
  std::vector<NodeOutline> executed;  ///< From ONNX Runtime: unit N is executed[N].
};

/// Appends a line of JSON to the file that LAYERHEAT_RECORDS names, if it is set.
void keep_records(const Timeline& timeline, const std::vector<NodeOutline>& executed = {});
/// Reads one such line.
Records read_records(std::string_view line);

}  // namespace layerheat
