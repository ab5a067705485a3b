#include "app/engine/known_limits.h"

#include <chrono>
#include <fstream>
#include <nlohmann/json.hpp>

#include "app/engine/files.h"
#include "core/base/folders.h"
#include "core/timing/roofline/arithmetic.h"

namespace layerheat {
namespace {

using Figures = std::map<std::string, double>;

std::filesystem::path file_for(const Recording& recording) {
  const Environment& environment = recording.environment;
  const std::string key = std::format("{}|{}|{}|{}", environment.device_text(), environment.runtime,
                                      environment.driver, recording.settings().deterministic);
  return cache_folder() / "limits" / std::format("{:016x}.json", std::hash<std::string>()(key));
}

/// A cache that cannot be read or written only means measuring again.
Figures read_figures(const std::filesystem::path& path) {
  return guarded(Fault::bad_file,
                 [&] { return nlohmann::json::parse(std::ifstream(path)).get<Figures>(); })
      .value_or(Figures());
}

void write_figures(const std::filesystem::path& path, const Figures& figures) {
  std::error_code ignored;
  create_directories(path.parent_path(), ignored);
  std::ignore = write_file(path, nlohmann::json(figures).dump(1), {});
}

std::optional<double> known(const Figures& file, Arithmetic arithmetic, std::string_view key) {
  const auto found = file.find(std::format("{}/{}", name_of(arithmetic), key));
  return found != file.end() && found->second > 0 ? std::optional(found->second) : std::nullopt;
}

void remember(Figures& file, Arithmetic arithmetic, std::string_view key,
              std::optional<double> value) {
  if (value) file[std::format("{}/{}", name_of(arithmetic), key)] = *value;
}

double seconds_since_1970() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

Result<Limits> common_limits(Figures& file, Arithmetic usual, Worker& worker) {
  const auto bandwidth = known(file, usual, "bytes_per_second");
  const auto launch = known(file, usual, "launch_us");
  if (bandwidth && launch) return Limits{0, *bandwidth, *launch, known(file, usual, "kernel_us")};
  worker.job().progress(Stage::calibrating, 0, 0);
  LH_TRY(limits, worker.ask(protocol::Calibrate{usual}));
  remember(file, usual, "bytes_per_second", limits.bytes_per_second);
  remember(file, usual, "launch_us", limits.launch_us);
  remember(file, usual, "kernel_us", limits.kernel_us);
  return limits;
}

Result<double> peak_of(Figures& file, Arithmetic arithmetic, Worker& worker) {
  if (const auto peak = known(file, arithmetic, "peak")) return *peak;
  worker.job().progress(Stage::calibrating, 0, 0);
  LH_TRY(peak, worker.ask(protocol::MeasurePeak{arithmetic}));
  remember(file, arithmetic, "peak", peak);
  return peak;
}

constexpr double quiet_share = 0.85;

/// Limits expire after a month. If the machine was busy, they expire as soon as it is quieter.
bool outdated(Figures& file, const std::function<double()>& free_share) {
  constexpr double most_seconds = 30.0 * 24 * 3600;
  const double share = file["free_share"];
  return seconds_since_1970() - file["taken"] > most_seconds ||
         (share < quiet_share && free_share() > std::min(1.3 * share, quiet_share));
}

}  // namespace

Result<> add_limits(Recording& recording, const Graph& graph, Worker& worker, bool anew) {
  const ArithmeticFinder finder(graph, recording.precision(), recording.environment.tf32);
  const Figures stored = read_figures(file_for(recording));
  Figures file = stored;
  const auto free_share = [&] {
    return worker.ask(protocol::ProbeLoad{std::min(recording.environment.threads, 64)}).value_or(0);
  };
  if (anew || outdated(file, free_share))
    file = {{"taken", seconds_since_1970()}, {"free_share", free_share()}};
  const std::size_t known_before = file.size();
  Result<Limits> limits = common_limits(file, finder.usual(), worker);
  std::vector<Arithmetic> unmeasured;
  for (const Arithmetic arithmetic : limits ? finder.possible() : std::set<Arithmetic>()) {
    const Result<double> peak = peak_of(file, arithmetic, worker);
    if (!peak) {
      unmeasured.push_back(arithmetic);
      continue;
    }
    limits->peaks[arithmetic] = *peak;
    if (dtype_of(arithmetic) == dtype_of(finder.usual()))
      limits->flops_per_second = std::max(limits->flops_per_second, *peak);
  }
  if (file.size() > known_before) file["free_share"] = std::min(file["free_share"], free_share());
  if (file != stored) write_figures(file_for(recording), file);
  if (worker.job().stop.stop_requested()) return error(Fault::cancelled, say("Cancelled."));
  if (!limits || !limits->valid()) {
    recording.warnings.push_back(
        say("The device's peak speed in {} could not be measured, so nodes are not marked as "
            "compute-bound or memory-bound.",
            name_of(finder.usual())));
    return {};
  }
  recording.limits = *limits;
  if (file["free_share"] < quiet_share)
    recording.warnings.push_back(
        say("The machine was busy when its peak speed was measured, so the roofline may be too "
            "low. Profile again when the machine is idle."));
  for (const Arithmetic arithmetic : unmeasured)
    recording.warnings.push_back(
        say("The device's peak in {} could not be measured, so nodes of that type are not marked "
            "as compute-bound or memory-bound.",
            name_of(arithmetic)));
  return {};
}

}  // namespace layerheat
