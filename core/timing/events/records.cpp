#include "core/timing/events/records.h"

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/text.h"

namespace layerheat {

// NOLINTBEGIN(misc-use-internal-linkage): the library finds these by argument-dependent look-up.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Span, unit, thread, start_ns, end_ns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Launch, correlation, thread, start_ns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceWork, type, correlation, name, start_ns, end_ns)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timeline, on_gpu, runs, calls, launches, work, host_units,
                                   dropped_records)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NodeOutline, name, op, domain, inputs, outputs)
// NOLINTEND(misc-use-internal-linkage)

void keep_records(const Timeline& timeline, const std::vector<NodeOutline>& executed) {
  const char* path = std::getenv("LAYERHEAT_RECORDS");
  if (path == nullptr) return;
  std::ofstream file(path, std::ios::app);
  file << nlohmann::json{{"timeline", timeline}, {"executed", executed}} << '\n' << std::flush;
  if (!file)
    fail(Fault::cannot_run, say("The records cannot be written to {}.", printable(path)),
         say("Check LAYERHEAT_RECORDS."));
}

Records read_records(std::string_view line) {
  const auto json = nlohmann::json::parse(line);
  return {json.at("timeline"), json.at("executed")};
}

}  // namespace layerheat
