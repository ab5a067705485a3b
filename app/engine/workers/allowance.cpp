#include "app/engine/workers/allowance.h"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "core/base/settings.h"

namespace layerheat {

std::chrono::seconds allowed_time(const protocol::Request& request) {
  std::int64_t runs = 1;
  if (const auto* run = std::get_if<protocol::Run>(&request)) runs = run->runs;
  if (const auto* record = std::get_if<protocol::Record>(&request)) runs = record->runs;
  if (const auto* prepare = std::get_if<protocol::Prepare>(&request))
    runs += prepare->settings.warmup;
  return std::chrono::seconds(
      std::min(runs * setting("LAYERHEAT_TIME_LIMIT", 600), largest_setting));
}

std::int64_t private_bytes(std::int64_t process) {
  std::int64_t mapped = 0;
  std::int64_t resident = 0;
  std::int64_t shared = 0;
  std::ifstream(std::format("/proc/{}/statm", process)) >> mapped >> resident >> shared;
  return (resident - shared) * getpagesize();
}

}  // namespace layerheat
