// Tunes a model file: each variant is an ordinary comparison of the file with itself.
#include <chrono>
#include <condition_variable>
#include <thread>

#include "app/engine/engine.h"
#include "app/engine/session.h"
#include "app/engine/variants.h"

namespace layerheat {
namespace {

using Clock = std::chrono::steady_clock;

class Tuner {
 public:
  Tuner(TuneRequest request, const Job& job)
      : request_(std::move(request)),
        job_(job),
        deadline_(Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                     std::chrono::duration<double>(request_.budget_seconds))) {}

  Result<compare::Tuning> run() && {
    request_.plan.site = share_launcher(request_.plan.site_for_device(), job_);
    LH_CHECK(look_at_baseline());
    const std::vector<Trial> trials = trials_for(model_.graph, request_.plan.settings, device_);
    planned_ = static_cast<int>(trials.size());
    std::map<Trial::Changes, std::pair<double, const Trial*>> winners;
    for (const Trial& trial : trials) {
      const compare::Variant& tried = measure(trial);
      if (tried.helps() && tried.speedup().value > winners[trial.changes].first)
        winners[trial.changes] = {tried.speedup().value, &trial};
    }
    if (winners.size() > 1) {
      Trial all;
      for (const auto& [speedup, trial] : winners | std::views::values) all.combine_with(*trial);
      ++planned_;
      measure(all);
    }
    return std::move(tuning_);
  }

 private:
  /// Runs the model as it is, and keeps every variant on the device that it ran on.
  Result<> look_at_baseline() {
    Session session(request_.model, request_.plan, job_);
    LH_CHECK(session.open());
    LH_TRY(environment, session.prepare(request_.plan.settings));
    device_ = std::move(environment);
    LH_TRY(choice, parse_device(device_.device));
    request_.plan.settings.device = choice;
    model_ = std::move(session.analysis());
    tuning_.model = model_.file_name();
    return {};
  }

  Result<compare::Comparison> compare_in_time(const Trial& trial) {
    constexpr double ample_seconds = 60;
    CompareRequest pair{.models = {request_.model, request_.model},
                        .plan = request_.plan,
                        .timed = {true, true},
                        .outputs = request_.tolerance,
                        .of_b = trial.settings,
                        .names = {"baseline", trial.name}};
    // Each variant that is left gets a share, and so does their combination.
    const double share = std::chrono::duration<double>(deadline_ - Clock::now()).count() /
                         (planned_ - static_cast<int>(tuning_.variants.size()) + 1);
    if (RunSettings& settings = pair.plan.settings;
        !settings.runs && !settings.seconds && share < ample_seconds)
      settings.seconds = std::max(share / 4, 1e-3);
    std::stop_source stop;
    const std::stop_callback by_user(job_.stop, [&] { stop.request_stop(); });
    const std::jthread timer([&](const std::stop_token& ended) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any().wait_until(lock, ended, deadline_, [] { return false; });
      if (!ended.stop_requested()) stop.request_stop();
    });
    return engine::compare(pair, {.stop = stop.get_token()});
  }

  [[nodiscard]] Message reason_to_stop() const {
    if (job_.stop.stop_requested()) return compare::stopped_by_user();
    return Clock::now() >= deadline_ ? compare::out_of_time() : Message();
  }

  const compare::Variant& measure(const Trial& trial) {
    job_.progress(Stage::tuning, static_cast<int>(tuning_.variants.size()), planned_);
    compare::Variant variant{trial.name, code_for(trial, request_.plan.settings, model_, device_),
                             nullptr, reason_to_stop()};
    if (variant.problem.empty()) {
      if (Result<compare::Comparison> found = compare_in_time(trial)) {
        variant.comparison = std::make_shared<const compare::Comparison>(std::move(*found));
      } else {
        // Ctrl+C ends the workers too, and may do so just before it stops this job.
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        variant.problem = reason_to_stop().empty() ? found.error().message : reason_to_stop();
      }
    }
    tuning_.variants.push_back(std::move(variant));
    if (request_.report) request_.report(tuning_);
    return tuning_.variants.back();
  }

  TuneRequest request_;
  const Job& job_;
  Clock::time_point deadline_;
  Analysis model_;
  Environment device_;
  int planned_ = 0;
  compare::Tuning tuning_;
};

}  // namespace

Result<compare::Tuning> engine::tune(const TuneRequest& request, const Job& job) {
  return Tuner(request, job).run();
}

}  // namespace layerheat
