// What our own workers record of their runs. It can also be kept as text, so that what a real GPU
// did can be replayed without one.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/node_outline.h"
#include "core/timing/events/events.h"
#include "core/timing/events/times.h"

namespace layerheat {

/// The events of this process. Records may be added in any order.
struct Records {
  bool on_gpu = false;
  std::set<std::int32_t> host_units;  ///< The units of a GPU run that computed on the CPU.
  std::vector<NodeOutline> executed;  ///< From ONNX Runtime: unit N is executed[N].
  Events events{.began_idle = true};

  /// A run must end after the device has finished.
  void add_run(std::int64_t thread, Period period);
  void add_call(std::int32_t unit, std::string_view name, std::int64_t thread, Period period);
  void add_launch(std::int64_t correlation, std::int64_t thread, std::int64_t time_ns);
  void add_work(Event::Type type, std::int64_t correlation, std::string_view name, Period period,
                std::int64_t gpu = 0, std::int64_t stream = 0);
};

/// Attributes every run. Records that lack events are an error, since times would be too low.
Result<Times> attribute_runs(Records& records);

/// Appends a line of JSON to the file that LAYERHEAT_RECORDS names, if it is set.
void keep_records(const Records& records);
/// Reads one such line.
Records read_records(std::string_view line);

}  // namespace layerheat
