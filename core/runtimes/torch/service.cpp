#include "core/runtimes/torch/service.h"

#include <ATen/Context.h>
#include <ATen/core/Tensor.h>
#include <c10/core/DeviceGuard.h>

#include "core/base/advice.h"
#include "core/base/host.h"
#include "core/model/values/values.h"
#include "core/runtimes/machine/bench.h"
#include "core/runtimes/torch/description.h"
#include "core/runtimes/torch/device.h"
#include "core/runtimes/torch/kineto.h"
#include "core/runtimes/torch/models.h"
#include "core/runtimes/torch/rehearsal.h"
#include "core/runtimes/torch/script_file.h"
#include "core/runtimes/torch/tensors.h"
#include "core/runtimes/torch/vmap.h"
#include "core/runtimes/torch/workloads.h"
#include "core/timing/events/records.h"
#include "core/timing/timings/timings.h"

namespace layerheat::torch_runtime {
namespace {

/// Hands the tensors that each node wrote to a function.
class OutputProbe final : public Probe {
 public:
  using Visit = std::function<void(NodeId, const std::vector<at::Tensor>&)>;
  explicit OutputProbe(Visit visit) : visit_(std::move(visit)) {}

  [[nodiscard]] bool wants_values() const override { return true; }
  void enter(std::int32_t /*node*/, c10::ArrayRef<c10::IValue> /*inputs*/) override {}
  void leave(std::int32_t node, c10::ArrayRef<c10::IValue> outputs) override {
    visit_(NodeId(node), tensors_in(outputs));
  }

 private:
  Visit visit_;
};

/// A model that draws random numbers must take the same path each time that it is looked at.
void seed(const Target& target) {
  for (const c10::Device device : {c10::Device(at::kCPU), target.device})
    at::Generator(at::globalContext().defaultGenerator(device)).set_current_seed(0);
}

std::unique_ptr<Runnable> open_seeded(const ScriptFile& file, const InputOptions& options,
                                      const Target& target) {
  seed(target);
  return open_script(file, options, target);
}

}  // namespace

struct Service::State {
  std::unique_ptr<Runnable> loaded;
  std::optional<ScriptFile> previewed;
  Target target;
  Environment environment{"cpu"};
  std::set<std::int32_t> host_nodes;
  Times times;

  [[nodiscard]] Runnable& model() const {
    if (!loaded) fail(Fault::cannot_run, say("No model is loaded."));
    return *loaded;
  }

  /// Runs `work` with the target's device as the current one, and turns LibTorch's errors, with
  /// their tracebacks, into one sentence.
  template <class Work>
  auto explained(Work work, Fault fault = Fault::cannot_run) const {
    try {
      const c10::OptionalDeviceGuard current(target.device.is_cuda() ? std::optional(target.device)
                                                                     : std::nullopt);
      return work();
    } catch (const Failure&) {
      throw;
    } catch (const std::exception& problem) {
      blame_device(problem.what(), environment);
      if (environment.on_gpu() && std::string_view(problem.what()).contains("on the same device"))
        throw GpuRefusal(say("The model's code mixes tensors on the CPU with those on the GPU: {}.",
                             reason_of(problem)),
                         advice::use_cpu());
      const Precision precision = target.settings.precision;
      fail(fault, say("LibTorch failed: {}.", reason_of(problem)),
           precision == Precision::as_saved ? Message()
                                            : advice::keep_precision_if_needed(name_of(precision)));
    }
  }

  template <class Open>
  void load(Open open) {
    *this = {};
    target.set_default_type();
    loaded = explained(open, Fault::bad_file);
  }

  void settle(const ChosenDevice& placed, const RunSettings& settings) {
    target = {device_of(placed), settings};
    environment = placed.environment;
    explained([&] {
      apply_settings(settings, environment.threads);
      target.set_default_type();
    });
  }

  /// Finds the shapes on the GPU, if the model is to be timed there. Gives why that failed, where
  /// the CPU should have a try: it has more memory, and its errors name the node that caused them.
  std::optional<Error> import_on_gpu(const ScriptFile& file, const protocol::Import& request) {
    RunSettings settings = request.settings;
    const auto placed = choose_device(settings, runtime_name(), tf32_for(settings.precision),
                                      [&] { return survey(settings.device); });
    if (!placed || !placed->gpu) return std::nullopt;
    const bool narrows = Target{.settings = settings}.converts(at::kFloat) && !request.only_to_time;
    if (!request.only_to_time) settings.precision = Precision::as_saved;
    try {
      settle(*placed, settings);
      loaded = explained([&] { return open_seeded(file, request.options, target); });
      return std::nullopt;
    } catch (const GpuRefusal& refusal) {
      if (settings.device.type == DeviceChoice::Type::cuda && !narrows) throw;
      return refusal.cause();
    } catch (const Failure& failure) {
      return failure.cause();
    }
  }

  template <class Measure>
  auto calibrated(Measure measure) {
    const auto result = guarded(Fault::cannot_run, [&] {
      return explained([&] { return measure(bench_on(target.device)); });
    });
    allow_tf32(tf32_for(target.settings.precision));
    return or_fail(result);
  }

  void require_values() const {
    if (!model().has_values())
      fail(Fault::usage,
           say("The model was exported on the meta device, so the file has no weights to compute "
               "with."),
           say("Export it with its weights."));
  }

  void watch(OutputProbe::Visit visit) const {
    require_values();
    OutputProbe probe(std::move(visit));
    explained([&] {
      seed(target);
      model().move_to(target);
      model().reset();
      model().run(&probe);
    });
  }
};

Service::Service() : state_(std::make_unique<State>()) {}
Service::~Service() = default;

Graph Service::answer(const protocol::Preview& request) {
  const std::string& path = request.import.path;
  const InputOptions& options = request.import.options;
  return state_->explained(
      [&] {
        return preview_script(state_->previewed.emplace(load_script(path, options)), options);
      },
      Fault::bad_file);
}

Graph Service::answer(const protocol::Import& request) {
  std::optional<ScriptFile> file = std::move(state_->previewed);
  const auto load_file = [&] { file = load_script(request.path, request.options); };
  *state_ = {};
  state_->target.set_default_type();
  if (!file) state_->explained(load_file, Fault::bad_file);
  const auto gpu_problem = state_->import_on_gpu(*file, request);
  if (!state_->loaded) {
    state_->load([&] {
      if (gpu_problem) load_file();  // That try has moved its weights, and may have changed them.
      return open_seeded(*file, request.options, {});
    });
    if (gpu_problem && state_->loaded->gpu_only()) throw Failure(*gpu_problem);
  }
  return state_->loaded->graph();
}

protocol::Done Service::answer(protocol::LoadProgram& request) {
  state_->load([&] { return open_exported(std::move(request)); });
  return {};
}

std::vector<protocol::ObservedCall> Service::answer(const protocol::Observe& /*request*/) {
  std::vector<protocol::ObservedCall> calls;
  state_->watch([&](NodeId node, const std::vector<at::Tensor>& outputs) {
    calls.push_back({node, {}});
    for (const at::Tensor& output : outputs) calls.back().outputs.push_back(type_of(output));
  });
  return calls;
}

TensorStats Service::answer(const protocol::FetchStats& request) {
  TensorStats stats;
  const auto measure = [&](TensorId id, const at::Tensor& tensor) {
    if (const auto measured = stats_of(all_items(tensor))) stats[id].add(*measured);
  };
  const Graph& graph = state_->model().graph();
  if (request.activations) {
    state_->watch([&](NodeId node, const std::vector<at::Tensor>& outputs) {
      const auto& ids = graph.nodes[node].outputs;
      for (std::size_t slot = 0; slot < std::min(ids.size(), outputs.size()); ++slot)
        measure(ids[slot], outputs[slot]);
    });
  } else {
    state_->require_values();
    for (const auto& [id, tensor] : state_->model().weights()) measure(id, tensor);
  }
  return stats;
}

SampledTensors Service::answer(const protocol::FetchValues& request) {
  SampledTensors tensors;
  const Graph& graph = state_->model().graph();
  state_->watch([&](NodeId node, const std::vector<at::Tensor>& outputs) {
    const auto& ids = graph.nodes[node].outputs;
    for (std::size_t slot = 0; slot < std::min(ids.size(), outputs.size()); ++slot) {
      const at::Tensor output = all_items(outputs[slot]);
      if (!std::ranges::binary_search(request.tensors, ids[slot]) || output.is_nested() ||
          output.layout() != at::kStrided)
        continue;
      const at::Tensor plain =
          (output.is_quantized() ? output.dequantize() : output).cpu().contiguous();
      if (is_numeric(type_of(plain).dtype))
        tensors[ids[slot]] =
            sample({static_cast<const char*>(plain.const_data_ptr()), plain.nbytes()},
                   type_of(plain), request.most_values);
    }
  });
  return tensors;
}

LocatedWeight Service::answer(const protocol::LocateWeight& request) {
  const std::map<TensorId, at::Tensor> weights = state_->model().weights();
  if (!weights.contains(request.tensor)) throw Failure(no_stored_values());
  return state_->explained([&] { return locate_weight(weights.at(request.tensor)); });
}

OperatorDoc Service::answer(const protocol::DescribeOperator& request) {
  return describe_operator(request.op);
}

MachineReport Service::answer(const protocol::DescribeMachine& request) {
  return survey(request.device);
}

Environment Service::answer(const protocol::Prepare& request) {
  const RunSettings& settings = request.settings;
  const auto look = [&] {
    MachineReport found = survey(settings.device);
    if (found.obstacle.empty() && state_->loaded && state_->loaded->cpu_only())
      found.obstacle = say("PyTorch's int8 and oneDNN modules have kernels for the CPU only.");
    return found;
  };
  place_model(settings, runtime_name(), tf32_for(settings.precision), look,
              [&](const ChosenDevice& placed) {
                state_->settle(placed, settings);
                state_->times = {};
                if (!state_->loaded) return;  // Only the limits will be asked for.
                state_->explained([&] {
                  state_->model().move_to(state_->target);
                  state_->host_nodes = placed.gpu ? rehearse(state_->model(), state_->target)
                                                  : std::set<std::int32_t>();
                });
                answer(protocol::Run{settings.warmup});
              });
  return state_->environment;
}

Samples Service::answer(const protocol::Run& request) {
  return state_->explained([&] {
    Samples times;
    for (int run = 0; run < request.runs; ++run) {
      state_->model().reset();
      synchronize(state_->target.device);
      times.push_back(time_us([&] {
        state_->model().run(nullptr);
        synchronize(state_->target.device);
      }));
    }
    return times;
  });
}

std::optional<std::int64_t> Service::answer(const protocol::MeasureMemory& /*request*/) {
  return resident_bytes(state_->model().graph(), dtype_of(state_->target.settings.precision)) +
         state_->explained([&] { return run_bytes(state_->model(), state_->target.device); });
}

Limits Service::answer(const protocol::Calibrate& request) {
  return state_->calibrated([&](const Bench& bench) {
    return measure_limits(bench, request.usual, state_->environment.on_gpu());
  });
}

double Service::answer(const protocol::MeasurePeak& request) {
  return state_->calibrated([&](const Bench& bench) {
    return measure_peak(bench, request.arithmetic, state_->environment.on_gpu());
  });
}

protocol::Done Service::answer(const protocol::Record& request) {
  constexpr int most_calls = 50'000;  // In one recording: well within Kineto's buffers.
  const int at_once =
      std::max(1, most_calls / static_cast<int>(state_->model().graph().nodes.size() + 1));
  for (int done = 0; done < request.runs; done += at_once) {
    Records records = state_->explained([&] {
      return record_runs(state_->model(), state_->target.device,
                         std::min(at_once, request.runs - done));
    });
    records.host_units = state_->host_nodes;
    keep_records(records);
    state_->times.append(or_fail(attribute_runs(records)));
  }
  return {};
}

protocol::Measurements Service::answer(const protocol::Collect& /*request*/) {
  return {.times = std::exchange(state_->times, {})};
}

}  // namespace layerheat::torch_runtime
