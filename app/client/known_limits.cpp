#include "app/client/known_limits.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QSettings>

#include "core/base/folders.h"
#include "core/profile/arithmetic.h"

namespace layerheat {
namespace {

/// A cache that cannot be written only means measuring again.
QString file_for(const Recording& recording) {
  const Environment& environment = recording.environment;
  const std::string key = std::format("{}|{}|{}|{}", environment.device_text(), environment.runtime,
                                      environment.driver, recording.settings.deterministic);
  return QString::fromStdString(cache_folder() / "limits/") +
         QCryptographicHash::hash(key, QCryptographicHash::Sha256).toHex().left(16) + ".ini";
}

std::optional<double> known(const QSettings& file, Arithmetic arithmetic, std::string_view key) {
  const double value = file.value(std::format("{}/{}", name_of(arithmetic), key)).toDouble();
  return std::isfinite(value) && value > 0 ? std::optional(value) : std::nullopt;
}

void remember(QSettings& file, Arithmetic arithmetic, std::string_view key,
              std::optional<double> value) {
  if (value) file.setValue(std::format("{}/{}", name_of(arithmetic), key), *value);
}

Result<Limits> common_limits(QSettings& file, Arithmetic usual, Worker& worker) {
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

Result<double> peak_of(QSettings& file, Arithmetic arithmetic, Worker& worker) {
  if (const auto peak = known(file, arithmetic, "peak")) return *peak;
  worker.job().progress(Stage::calibrating, 0, 0);
  LH_TRY(peak, worker.ask(protocol::MeasurePeak{arithmetic}));
  remember(file, arithmetic, "peak", peak);
  return peak;
}

constexpr double quiet_share = 0.85;

/// Limits that were measured on a busy machine hold until it is quieter, and none for over a month.
bool outdated(const QSettings& file, const std::function<double()>& free_share) {
  constexpr int most_days = 30;
  const QDateTime taken = file.value("taken").toDateTime();
  const double share = file.value("free_share").toDouble();
  return !taken.isValid() || taken.daysTo(QDateTime::currentDateTime()) > most_days ||
         (share < quiet_share && free_share() > std::min(1.3 * share, quiet_share));
}

}  // namespace

Result<> add_limits(Recording& recording, const Graph& graph, Worker& worker, bool anew) {
  const ArithmeticFinder finder(graph, recording.settings.precision, recording.environment.tf32);
  QSettings file(file_for(recording), QSettings::IniFormat);
  const auto free_share = [&] {
    return worker.ask(protocol::ProbeLoad{std::min(recording.environment.threads, 64)}).value_or(0);
  };
  if (anew || outdated(file, free_share)) {
    file.clear();
    file.setValue("taken", QDateTime::currentDateTime());
    file.setValue("free_share", free_share());
  }
  const qsizetype known_before = file.allKeys().size();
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
  if (file.allKeys().size() > known_before)
    file.setValue("free_share", std::min(file.value("free_share").toDouble(), free_share()));
  if (worker.job().stop.stop_requested()) return error(Fault::cancelled, "Cancelled.");
  if (!limits || !limits->valid()) {
    recording.warnings.push_back(
        std::format("The device's limits in {} could not be measured, so no node has a bound.",
                    name_of(finder.usual())));
    return {};
  }
  recording.limits = *limits;
  if (file.value("free_share").toDouble() < quiet_share)
    recording.warnings.emplace_back(
        "The machine was busy when its limits were measured, so they may be too low. A profile on "
        "the quiet machine measures them again.");
  for (const Arithmetic arithmetic : unmeasured)
    recording.warnings.push_back(std::format(
        "The device's peak in {} could not be measured, so the nodes that use it have no bound.",
        name_of(arithmetic)));
  return {};
}

}  // namespace layerheat
