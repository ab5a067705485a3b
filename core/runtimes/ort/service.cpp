#include "core/runtimes/ort/service.h"

#include <future>
#include "core/base/advice.h"
#include "core/base/host.h"
#include "core/base/text.h"
#include "core/model/values/values.h"
#include "core/runtimes/cupti/collector.h"
#include "core/runtimes/machine/bench.h"
#include "core/runtimes/machine/devices.h"
#include "core/runtimes/ort/session.h"
#include "core/runtimes/ort/workloads.h"
#include "core/sources/ort_profile/profile_file.h"
#include "core/sources/ort_profile/runtime_names.h"
#include "core/timing/events/records.h"
#include "core/timing/timings/timings.h"

namespace layerheat::ort_runtime {
namespace {

constexpr std::int64_t most_events = 1'000'000;  // The runtime drops the rest.

/// The runtime's message on one line, without its source locations.
std::string reason_in(std::string text) {
  // Drop each "/path/file.cc:12 a::function(its, arguments) const".
  text.insert(0, " ");
  for (auto at = text.find(" /"); at != std::string::npos; at = text.find(" /", at + 1)) {
    const auto end = text.find(") ", at);
    if (end != std::string::npos && text.substr(at, end - at).contains("onnxruntime"))
      text.erase(at, end + 1 - at);
  }
  while (!text.empty() && std::string_view(". \n").contains(text.back())) text.pop_back();
  return printable(trim(replace_all(text, "\n", " ").substr(0, 600)));
}

std::string runtime_name() { return "ONNX Runtime " + Runtime::version(); }

bool tells_of_newer_file(std::string_view message) {
  return message.contains("Unsupported model IR version") ||
         message.contains("is under development") ||
         message.contains("Current official support for domain");
}

[[noreturn]] void refuse_as_too_long() {
  fail(Fault::cannot_run,
       say("One run makes more than the {} calls that ONNX Runtime records.", grouped(most_events)),
       say("Use smaller inputs."));
}

Events take_events(Session& session) {
  const auto file = session.end_profiling();
  Events events = ort_profile::read_own_events(file);
  std::filesystem::remove(file);
  return events;
}

/// Runs the session, and hands over each output that is a tensor of numbers.
void for_each_output(
    Session session,
    const std::function<void(TensorId, const TensorType&, std::string_view)>& visit) {
  session.run();
  for (const auto& [name, value] : session.outputs()) {
    const auto id = parse_integer(name.substr(1));
    if (!name.starts_with('t') || !id || !value.HasValue() || !value.IsTensor()) continue;
    const auto info = value.GetTensorTypeAndShapeInfo();
    const TensorType type{dtype_from_onnx(info.GetElementType()), info.GetShape()};
    if (is_numeric(type.dtype))
      visit(TensorId(*id), type,
            {static_cast<const char*>(value.GetTensorRawData()), value.GetTensorSizeInBytes()});
  }
}

}  // namespace

struct Service::State {
  protocol::LoadSkeleton model;
  std::optional<Runtime> runtime;
  RunSettings settings;
  ChosenDevice placed{.environment = {"cpu"}};
  // Profiling cannot be paused, so the runs with no profiler have a session of their own.
  std::optional<Session> plain;
  std::optional<Session> profiled;
  std::future<Session> loading;  ///< The profiled session, before its warm-up.
  bool for_profile = false;
  int recorded = 0;
  int recorded_warmup = 0;
  Records kernels;
  std::set<int> working_gpus;

  /// Turns the runtime's errors into one sentence.
  template <class Work>
  auto explained(Work work) const {  // NOLINT(modernize-use-nodiscard): some work gives nothing.
    try {
      return work();
    } catch (const Ort::Exception& problem) {
      blame_device(problem.what(), placed.environment);
      if (std::string_view(problem.what()).contains("is not a registered function/op"))
        fail(Fault::cannot_run,
             say("ONNX Runtime lacks an operator of this model: {}.", reason_in(problem.what())),
             say("It can be counted, but not run. Export it with standard operators only."));
      if (tells_of_newer_file(problem.what())) {
        std::string reason = reason_in(problem.what());
        if (const auto limit = reason.find("Current official"); limit != std::string::npos)
          reason.erase(0, limit);
        fail(Fault::cannot_run, say("The file is too new for {}: {}.", runtime_name(), reason),
             say("Export it with a lower opset, or update LayerHeat."));
      }
      fail(Fault::cannot_run, onnx_runtime_refusal(reason_in(problem.what())));
    }
  }

  const Runtime& started() { return runtime ? *runtime : runtime.emplace(usable_cores()); }

  /// Makes and warms up `plain` or `profiled`, if need be. A GPU holds one of them at a time.
  Session& ready(bool with_profiler) {
    std::optional<Session>& session = with_profiler ? profiled : plain;
    if (session) return *session;
    if (placed.gpu) unload();
    const auto load = [this](bool profiling) {
      return Session(started(), model, {settings, placed.gpu, profiling, profiling});
    };
    // The runtime takes seconds over a very wide graph, so the second session loads beside the
    // first.
    if (!with_profiler && for_profile && !profiled && !placed.gpu &&
        !model.skeleton.idle_passes.empty())
      loading = std::async(std::launch::async, load, true);
    Session made = with_profiler && loading.valid() ? loading.get() : load(with_profiler);
    if (loading.valid()) loading.wait();  // Nothing may be timed meanwhile.
    int warmup = settings.warmup;
    if (with_profiler)  // These runs take room in the recording too.
      warmup = recorded_warmup = static_cast<int>(std::min<std::int64_t>(warmup, room(made) / 2));
    for (int run = 0; run < warmup; ++run) made.run();
    return session.emplace(std::move(made));
  }

  /// Adding the CUDA provider loads it, which is a library of its own.
  Result<> try_gpu(int gpu) {
    try {
      if (!working_gpus.contains(gpu))
        Session(started(), make_workload(Workload::launches, 1, Arithmetic::float32, true),
                {.gpu = gpu})
            .run();
      working_gpus.insert(gpu);
      return {};
    } catch (const Ort::Exception& problem) {
      return error(Fault::cannot_run, verbatim(reason_in(problem.what())));
    }
  }

  Bench bench() {
    unload();
    return [this](Workload workload, std::int64_t size, Arithmetic arithmetic) {
      RunSettings own = settings;
      own.optimize = workload == Workload::convolution ? Optimize::all : Optimize::none;
      own.precision = arithmetic == Arithmetic::tf32 ? Precision::tf32 : Precision::fp32;
      const auto session = std::make_shared<Session>(
          started(), make_workload(workload, size, arithmetic, placed.gpu.has_value()),
          SessionPlan{own, placed.gpu});
      return [session] { session->run(); };
    };
  }

  /// The runs that one recording has room for.
  [[nodiscard]] std::int64_t room(const Session& session) const {
    return most_events / (std::ssize(session.executed()) + model.skeleton.most_repeats + 4);
  }

  /// The profiler writes down shapes inside the time that it gives a node. That shows in a chain of
  /// nodes with nothing to do, against the same chain with no profiler.
  void take_out_profiler(Times& times) {
    constexpr int nodes = 200;
    constexpr int runs = 20;
    const auto chain = make_workload(Workload::launches, nodes, Arithmetic::float32, false);
    SessionPlan plan{.settings = settings};
    plan.settings.optimize = Optimize::none;
    Session unwatched(started(), chain, plan);
    plan.profiled = true;
    Session watched(started(), chain, plan);
    Samples plain_us;
    Samples seen_us{0};
    for (int run = 0; run < runs; ++run) {
      plain_us.push_back(time_us([&] { unwatched.run(); }));
      watched.run();
    }
    const Events events = take_events(watched);
    for (const Event& event : events.host) {
      if (event.type == Event::Type::step) seen_us.push_back(0);
      if (event.type != Event::Type::step) seen_us.back() += in_us(event.end_ns - event.start_ns);
    }
    const double least_us = spread_of(plain_us).median / nodes;
    times.take_out_profiler(std::max((spread_of(seen_us).median / nodes) - least_us, 0.0),
                            least_us);
  }

  void unload() {
    loading = {};
    plain.reset();
    profiled.reset();
    recorded = 0;
    kernels = {};
  }
};

Service::Service() : state_(std::make_unique<State>()) {}
Service::~Service() = default;

protocol::Done Service::answer(protocol::LoadSkeleton& request) {
  state_->unload();
  state_->model = std::move(request);
  return {};
}

std::vector<protocol::ObservedCall> Service::answer(const protocol::Observe& /*request*/) {
  if (state_->model.skeleton.least_repeats >= most_events) refuse_as_too_long();
  return state_->explained([&] {
    Session session(state_->started(), state_->model, {.profiled = true});
    session.run();
    const Events events = take_events(session);
    if (events.host.empty() || events.host.back().type != Event::Type::step) refuse_as_too_long();
    std::vector<protocol::ObservedCall> calls;
    for (const Event& event : events.host) {
      const std::string_view name = events.texts[event.name];
      if (const NodeId node = OnnxRuntimeNaming().node(name, NodeNaming::Match::exact))
        calls.push_back({node, ort_profile::details_of(events, event).outputs});
    }
    return calls;
  });
}

TensorStats Service::answer(const protocol::FetchStats& /*request*/) {
  return state_->explained([&] {
    TensorStats stats;
    for_each_output({state_->started(), state_->model, {}},
                    [&](TensorId id, const TensorType& type, std::string_view bytes) {
                      stats[id].add(bytes, type.dtype, type.elements().value());
                    });
    return stats;
  });
}

SampledTensors Service::answer(const protocol::FetchValues& request) {
  return state_->explained([&] {
    SampledTensors tensors;
    state_->unload();
    for_each_output({state_->started(),
                     state_->model,
                     {.settings = state_->settings, .gpu = state_->placed.gpu, .fetched = true}},
                    [&](TensorId id, const TensorType& type, std::string_view bytes) {
                      if (std::ranges::binary_search(request.tensors, id))
                        tensors[id] = sample(bytes, type, request.most_values);
                    });
    return tensors;
  });
}

MachineReport Service::answer(const protocol::DescribeMachine& request) {
  MachineReport survey = describe_machine(runtime_name(), Runtime::has_cuda());
  find_gpu(survey, request.device, [&](int gpu) { return state_->try_gpu(gpu); });
  if (!survey.obstacle.empty()) return survey;
  if (const Result<> loaded = cupti::load(); !loaded) survey.obstacle = loaded.error().message;
  return survey;
}

Environment Service::answer(const protocol::Prepare& request) {
  if (request.for_profile && state_->model.skeleton.least_repeats >= most_events)
    refuse_as_too_long();
  const RunSettings& settings = state_->settings = request.settings;
  state_->for_profile = request.for_profile;
  state_->unload();
  const auto look = [&] { return answer(protocol::DescribeMachine{settings.device}); };
  place_model(
      settings, runtime_name(), settings.precision == Precision::fp32 ? Tf32::none : Tf32::all,
      look, [&](const ChosenDevice& placed) {
        state_->unload();
        state_->placed = placed;
        state_->explained([&] {
          const int threads = placed.environment.threads;
          if (!state_->runtime || state_->runtime->threads() != threads) {
            state_->runtime.emplace(threads);
          }
          if (placed.gpu) state_->ready(false).run();
          if (placed.gpu && state_->plain->arena_bytes() == 0)
            throw GpuRefusal(say("ONNX Runtime has no GPU kernel for any node of this model."),
                             advice::use_cpu());
        });
      });
  return state_->placed.environment;
}

Samples Service::answer(const protocol::Run& request) {
  return state_->explained([&] {
    Session& session = state_->ready(false);
    Samples times;
    for (int run = 0; run < request.runs; ++run) times.push_back(time_us([&] { session.run(); }));
    return times;
  });
}

std::optional<std::int64_t> Service::answer(const protocol::MeasureMemory& /*request*/) {
  return state_->explained([&] {
    const auto arena = state_->ready(false).arena_bytes();
    if (!arena || state_->placed.gpu) return arena;
    std::int64_t bytes = *arena;
    for (const HostTensor& input : state_->model.inputs) bytes += std::ssize(input.bytes);
    if (state_->profiled) return std::optional(bytes + state_->profiled->stored_bytes());
    const Session outlined(state_->started(), state_->model,
                           {.settings = state_->settings, .outlined = true});
    return std::optional(bytes + outlined.stored_bytes());
  });
}

protocol::Done Service::answer(const protocol::Record& request) {
  Session& session = *state_->explained([&] { return &state_->ready(true); });
  const std::int64_t room = state_->room(session) - state_->recorded_warmup;
  const auto run_all = [&] {
    state_->explained([&] {
      for (int run = 0; run < request.runs && state_->recorded < std::max<std::int64_t>(room, 1);
           ++run, ++state_->recorded)
        session.run();
    });
  };
  // On a GPU the runtime's own times are those of launches; the kernels' come from CUPTI.
  if (state_->placed.gpu) {
    or_fail(cupti::collect(state_->kernels, run_all));
  } else {
    run_all();
  }
  return {};
}

protocol::Measurements Service::answer(const protocol::Collect& /*request*/) {
  return state_->explained([&] {
    Session& session = state_->ready(true);
    const std::int64_t origin_ns = session.profile_start_ns();
    Records records = std::move(state_->kernels);
    records.on_gpu = state_->placed.gpu.has_value();
    records.executed = session.executed();
    // A run's own event comes after its nodes' events, so a run that lost events is left out whole.
    ort_profile::add_runs(take_events(session), origin_ns, state_->recorded_warmup, records);
    state_->unload();
    if (std::ranges::none_of(records.events.host,
                             [](const Event& each) { return each.type == Event::Type::step; })) {
      fail(Fault::cannot_run,
           say("The warm-up alone made more than the {} calls that ONNX Runtime records.",
               grouped(most_events)),
           advice::shorten_warmup());
    }
    keep_records(records);
    protocol::Measurements result{or_fail(attribute_runs(records)), std::move(records.executed)};
    if (!state_->placed.gpu) state_->take_out_profiler(result.times);
    return result;
  });
}

Limits Service::answer(const protocol::Calibrate& request) {
  return state_->explained([&] {
    return measure_limits(state_->bench(), request.usual, state_->placed.gpu.has_value());
  });
}

double Service::answer(const protocol::MeasurePeak& request) {
  return state_->explained([&] {
    return measure_peak(state_->bench(), request.arithmetic, state_->placed.gpu.has_value());
  });
}

}  // namespace layerheat::ort_runtime
