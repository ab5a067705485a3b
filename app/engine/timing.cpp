#include "app/engine/timing.h"

#include <algorithm>

#include "app/engine/known_limits.h"
#include "app/engine/workers/runner.h"
#include "core/base/text.h"
#include "core/insight/differences/interval.h"
#include "core/model/inputs/resize.h"

namespace layerheat {
namespace {

constexpr int rounds = 10;

/// One model on its device, and what has been measured of it so far.
class TimedModel {
 public:
  TimedModel(Session& session, const RunSettings& settings)
      : session_(&session), recording_{Measured{settings}} {}

  /// Readies the model on its device, and returns the time of one run.
  Result<double> prepare(const Job& job, bool for_profile = true) {
    LH_TRY(runtime, session_->runtime());
    runtime_ = runtime;
    how().optimized = runtime->optimizes();
    if (how().settings.precision == Precision::amp)
      return error(Fault::usage, say("The precision amp can only be predicted."),
                   say("Choose another precision."));
    LH_CHECK(runtime->check_settings(graph(), how().settings));
    LH_TRY(runner, session_->runner());
    runner_ = runner;
    job.progress(Stage::warming_up, 0, 0);
    LH_TRY(environment, ask(protocol::Prepare{how().settings, for_profile}));
    recording_.environment = std::move(environment);
    recording_.environment.host = runner_->site().host;
    LH_TRY(times, ask(protocol::Run{1}));
    return times.at(0);
  }

  /// Under `auto` two models must share a device, so one follows the other to the CPU.
  Result<double> follow(const TimedModel& other, const Job& job) {
    how().settings.device = {DeviceChoice::Type::cpu};
    LH_TRY(run_us, prepare(job));
    recording_.environment.why_cpu = other.recording_.environment.why_cpu;
    return run_us;
  }

  Result<> run(int runs) {
    LH_TRY(times, ask(protocol::Run{runs}));
    recording_.plain_runs.insert(recording_.plain_runs.end(), times.begin(), times.end());
    return {};
  }

  Result<> record(int runs) {
    LH_CHECK(ask(protocol::Record{runs}));
    return {};
  }

  /// After another model's turn, the first run finds the caches cold.
  Result<> warm_caches() {
    LH_CHECK(ask(protocol::Run{1}));
    return {};
  }

  Result<> await_idle() {
    LH_CHECK(ask(protocol::AwaitIdle{}));
    return {};
  }

  Result<> ask_cpu_share() {
    LH_TRY(share, ask(protocol::AskCpuShare{}));
    how().cpu_share = share;
    return {};
  }

  Result<> measure_memory() {
    LH_TRY(bytes, ask(protocol::MeasureMemory{}));
    recording_.peak_memory_bytes = bytes;
    return {};
  }

  Result<> collect() {
    LH_TRY(measured, ask(protocol::Collect{}));
    const std::vector<TimedGroup> groups = runtime_->map_to_nodes(graph(), measured);
    recording_.add_times(groups, std::move(measured.times));
    return {};
  }

  /// Measures the device's limits and runs the sweep. With `records_follow` it leaves the model
  /// ready to run.
  Result<> calibrate_and_sweep(const ProfilePlan& plan, const Job& job, bool records_follow) {
    LH_CHECK(add_limits(recording_, graph(), *runner_, plan.recalibrate));
    LH_CHECK(sweep(plan, job));
    if (!records_follow || (plan.sweep.sizes.size() < 2 && runner_->running())) return {};
    LH_CHECK(session_->restore());
    LH_TRY(runner, session_->runner());
    runner_ = runner;
    LH_CHECK(ask(protocol::Prepare{pinned_settings()}));
    return {};
  }

  Result<> sweep(const ProfilePlan& plan, const Job& job) {
    recording_.swept = printable(plan.sweep.dimension);
    for (const std::int64_t size : plan.sweep.sizes) {
      job.progress(Stage::sweeping, static_cast<int>(recording_.sweep.size()),
                   static_cast<int>(plan.sweep.sizes.size()));
      const Result<SweepPoint> point = recording_.sweep.empty() ? this->point() : point_at(size);
      if (!point && point.error().fault != Fault::cannot_run) return std::unexpected(point.error());
      recording_.sweep.push_back(
          point ? *point
                : SweepPoint{.batch = plan.sweep.batch_at(size, graph().inputs),
                             .problem = point.error().message});
      recording_.sweep.back().size = size;
    }
    return {};
  }

  void finish() {
    if (how().settings.precision == Precision::tf32 && recording_.environment.tf32 == Tf32::none)
      recording_.warnings.push_back(
          say("This GPU has no TF32, or has it switched off, so the model ran in fp32."));
    if (how().settings.cudnn_benchmark && !on_gpu())
      recording_.warnings.push_back(say("cuDNN's benchmark mode changes nothing on the CPU."));
    Analysis& analysis = session_->analysis();
    analysis.timings.push_back(summarize(analysis.graph, analysis.counts, std::move(recording_)));
  }

  [[nodiscard]] bool on_gpu() const { return recording_.environment.on_gpu(); }
  [[nodiscard]] const Recording& recording() const { return recording_; }

 private:
  template <class Request>
  Result<typename Request::Reply> ask(Request request) {
    return runner_->ask(std::move(request)).transform_error([&](const Error& problem) {
      return session_->explain(problem);
    });
  }

  Measured& how() { return std::get<Measured>(recording_.source); }
  [[nodiscard]] const Graph& graph() const { return session_->analysis().graph; }
  [[nodiscard]] SweepPoint point() const {
    return {batch_of(graph().inputs), recording_.plain_runs, recording_.peak_memory_bytes};
  }

  /// Returns the settings with the device that was chosen, since `auto` could choose another device
  /// for a larger batch.
  [[nodiscard]] RunSettings pinned_settings() const {
    RunSettings settings = recording_.settings();
    settings.device = parse_device(recording_.environment.device).value_or(settings.device);
    return settings;
  }

  Result<SweepPoint> point_at(std::int64_t size) {
    LH_TRY(session, session_->at_size(size, pinned_settings()));
    TimedModel other(*session, pinned_settings());
    LH_TRY(run_us, other.prepare({}, false));
    LH_CHECK(other.run(planned_runs(how().settings, run_us)));
    LH_CHECK(other.measure_memory());
    return other.point();
  }

  Session* session_;
  const Runtime* runtime_ = nullptr;
  Runner* runner_ = nullptr;
  Recording recording_;
};

/// With `--runs auto`, two models on a busy machine get up to three times the runs. Only the
/// interval's width decides that, never where it lies, which would favour false verdicts.
bool needs_more_runs(const std::vector<TimedModel>& models, int runs) {
  constexpr double wanted_margin = 0.02;
  constexpr double most_us = 10e6;
  const Recording& a = models.front().recording();
  const Recording& b = models.back().recording();
  if (models.size() < 2 || a.settings().runs || a.settings().seconds ||
      std::ssize(a.plain_runs) >= std::ptrdiff_t{3} * runs)
    return false;
  const double median = spread_of(a.plain_runs).median;
  return median * static_cast<double>(a.plain_runs.size()) < most_us &&
         compare::difference_of(a.plain_runs, b.plain_runs, true).margin > wanted_margin * median;
}

/// On the CPU, one model's plain and profiled runs take turns. On a GPU all else comes before
/// the profiled ones, since CUPTI stays in the way of every launch once it has started. The plain
/// runs come first for two models as well, whose turns should lie close together.
Result<> measure(std::vector<TimedModel>& models, int runs, const ProfilePlan& plan,
                 const Job& job) {
  using Action = Result<> (TimedModel::*)(int);
  const bool several = models.size() > 1;
  const int count = several ? compare::turns : rounds;
  std::vector order(std::from_range,
                    models | std::views::transform([](TimedModel& each) { return &each; }));
  int done = 0;
  int planned = runs;
  const auto in_rounds = [&](std::initializer_list<Action> actions) -> Result<> {
    for (int left = runs; left > 0;) {
      const int more = std::min(left, (runs + count - 1) / count);
      job.progress(Stage::measuring, done / 2, planned);
      for (TimedModel* model : order) {
        if (several && *actions.begin() == &TimedModel::run) LH_CHECK(model->warm_caches());
        for (const Action action : actions) LH_CHECK((model->*action)(more));
        if (several) LH_CHECK(model->await_idle());
      }
      // The models swap places, so that neither always runs first.
      std::ranges::reverse(order);
      done += more * static_cast<int>(actions.size());
      left -= more;
    }
    return {};
  };
  const bool apart = several || models.front().on_gpu();
  LH_CHECK(apart ? in_rounds({&TimedModel::run})
                 : in_rounds({&TimedModel::run, &TimedModel::record}));
  while (needs_more_runs(models, runs)) {
    planned += (runs + 1) / 2;
    LH_CHECK(in_rounds({&TimedModel::run}));
  }
  for (TimedModel& model : models) LH_CHECK(model.ask_cpu_share());
  for (TimedModel& model : models) LH_CHECK(model.measure_memory());
  for (TimedModel& model : models) {
    if (model.on_gpu()) LH_CHECK(model.calibrate_and_sweep(plan, job, true));
  }
  if (apart) LH_CHECK(in_rounds({&TimedModel::record}));
  job.progress(Stage::measuring, planned, planned);
  for (TimedModel& model : models) {
    LH_CHECK(model.collect());
    if (!model.on_gpu()) LH_CHECK(model.calibrate_and_sweep(plan, job, false));
  }
  return {};
}

}  // namespace

Result<> profile(std::span<Session* const> sessions, const ProfilePlan& plan, const Job& job) {
  std::vector<TimedModel> models;
  double round_us = 0;
  for (Session* session : sessions) {
    if (!session->analysis().timings.empty()) continue;
    Result<double> run_us = models.emplace_back(*session, session->settings()).prepare(job);
    if (!run_us && sessions.size() > 1)
      run_us.error().message = about(session->analysis().file_name(), run_us.error().message);
    LH_CHECK(run_us);
    round_us += *run_us;
  }
  if (models.empty()) return {};
  const bool may_follow = std::ranges::all_of(sessions, [](const Session* each) {
    return each->settings().device.type == DeviceChoice::Type::automatic;
  });
  const auto on_cpu = std::ranges::find(models, false, &TimedModel::on_gpu);
  for (TimedModel& model : models) {
    if (!may_follow || on_cpu == models.end() || !model.on_gpu()) continue;
    LH_TRY(run_us, model.follow(*on_cpu, job));
    round_us += run_us;
  }
  LH_CHECK(measure(models, planned_runs(plan.settings, round_us), plan, job));
  for (TimedModel& model : models) model.finish();
  return {};
}

}  // namespace layerheat
