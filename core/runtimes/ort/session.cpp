#include "core/runtimes/ort/session.h"

#include <dlfcn.h>

#include <cstring>

#include <cstdlib>
#include "core/base/folders.h"
#include "core/base/mapped_file.h"
#include "core/base/text.h"
#include "core/runtimes/protocol/server.h"

namespace layerheat::ort_runtime {
namespace {

namespace fs = std::filesystem;

/// The first version of the C API that has an allocator's statistics. All later versions have them.
constexpr std::uint32_t oldest_api = 23;

const OrtApiBase& library() {
  static const OrtApiBase* const base = [] {
    const char* chosen = std::getenv("LAYERHEAT_ONNXRUNTIME");
    if (chosen == nullptr && wheel_command() != nullptr)
      fail(Fault::cannot_run,
           say("Running an ONNX model needs ONNX Runtime, which is not installed."),
           say("Run 'pip install onnxruntime', or 'pip install onnxruntime-gpu' for a GPU."));
    setenv("ORT_DISABLE_TELEMETRY", "1", 1);
    void* handle = dlopen(chosen != nullptr ? chosen : "libonnxruntime.so.1", RTLD_NOW);
    auto* entry = handle != nullptr
                      ? reinterpret_cast<decltype(&OrtGetApiBase)>(dlsym(handle, "OrtGetApiBase"))
                      : nullptr;
    if (entry == nullptr)
      fail(Fault::cannot_run, say("ONNX Runtime cannot be loaded: {}.", dlerror()),
           say("Reinstall LayerHeat."));
    const OrtApi* api = entry()->GetApi(oldest_api);
    if (api == nullptr)
      fail(Fault::cannot_run, say("ONNX Runtime {} is too old.", entry()->GetVersionString()),
           say("Install 1.{} or newer.", oldest_api));
    Ort::InitApi(api);
    return entry();
  }();
  return *base;
}

void add_cuda(Ort::SessionOptions& options, int gpu, const RunSettings& settings) {
  Ort::CUDAProviderOptions cuda;
  // With cuDNN 9 neither mode runs a search: they select its heuristics B and A.
  cuda.Update({{"device_id", std::to_string(gpu)},
               {"cudnn_conv_algo_search", settings.cudnn_benchmark ? "EXHAUSTIVE" : "HEURISTIC"},
               {"use_tf32", settings.precision == Precision::fp32 ? "0" : "1"}});
  options.AppendExecutionProvider_CUDA_V2(*cuda);
}

Ort::SessionOptions options_for(const protocol::Skeleton& skeleton, const SessionPlan& plan) {
  constexpr std::array levels{ORT_DISABLE_ALL, ORT_ENABLE_BASIC, ORT_ENABLE_EXTENDED,
                              ORT_ENABLE_ALL};
  Ort::SessionOptions options;
  options.DisablePerSessionThreads();
  options.SetExecutionMode(ORT_SEQUENTIAL);
  options.SetGraphOptimizationLevel(levels.at(static_cast<std::size_t>(plan.settings.optimize)));
  options.SetDeterministicCompute(plan.settings.deterministic);
  options.AddConfigEntry("session.model_external_initializers_file_folder_path",
                         skeleton.folder.c_str());
  if (!skeleton.idle_passes.empty()) {
    options.AddConfigEntry("optimization.disable_specified_optimizers",
                           join(skeleton.idle_passes, ";").c_str());
    // Planning a memory pattern takes time that is quadratic in the number of live tensors.
    options.DisableMemPattern();
  }
  if (plan.profiled) options.EnableProfiling((protocol::scratch_folder() / "profile").c_str());
  if (plan.outlined) {
    options.SetOptimizedModelFilePath((protocol::scratch_folder() / "optimized.onnx").c_str());
    options.AddConfigEntry("session.optimized_model_external_initializers_file_name",
                           "optimized.data");
    std::error_code ignored;  // Only the nodes are wanted, so the weights are written to nowhere.
    fs::create_symlink("/dev/null", protocol::scratch_folder() / "optimized.data", ignored);
  }
  if (plan.gpu) add_cuda(options, *plan.gpu, plan.settings);
  return options;
}

}  // namespace

Runtime::Runtime(int threads) : threads_(threads) {
  library();
  Ort::ThreadingOptions threading;
  threading.SetGlobalIntraOpNumThreads(threads).SetGlobalInterOpNumThreads(1);
  env_ = Ort::Env(threading, ORT_LOGGING_LEVEL_FATAL, "layerheat");
  env_.DisableTelemetryEvents();
}

std::string Runtime::version() { return library().GetVersionString(); }

bool Runtime::has_cuda() {
  library();
  return std::ranges::count(Ort::GetAvailableProviders(), "CUDAExecutionProvider") > 0;
}

Session::Session(const Runtime& runtime, const protocol::LoadSkeleton& model,
                 const SessionPlan& plan)
    : plan_(plan),
      session_(runtime.env(), model.skeleton.model.data(), model.skeleton.model.size(),
               options_for(model.skeleton, plan)),
      binding_(session_),
      memory_(plan.gpu && !plan.fetched
                  ? Ort::MemoryInfo("Cuda", OrtDeviceAllocator, *plan.gpu, OrtMemTypeDefault)
                  : Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault)),
      output_names_(session_.GetOutputNames()) {
  if (plan.outlined) take_outline();
  // Each output stays where its node makes it. Strings and maps exist on the CPU only.
  output_places_ = plan.gpu && !plan.fetched
                       ? session_.GetMemoryInfoForOutputs()
                       : std::vector(output_names_.size(), memory_.GetConst());
  const Ort::AllocatorWithDefaultOptions allocator;
  for (std::size_t index = 0; index < model.inputs.size(); ++index) {
    const HostTensor& input = model.inputs[index];
    const Shape& shape = *input.type.shape;
    Ort::Value value =
        Ort::Value::CreateTensor(allocator, shape.data(), shape.size(),
                                 static_cast<ONNXTensorElementDataType>(input.type.dtype));
    if (!input.bytes.empty())
      std::memcpy(value.GetTensorMutableRawData(), input.bytes.data(),
                  std::min(input.bytes.size(), value.GetTensorSizeInBytes()));
    binding_.BindInput(model.skeleton.input_names.at(index).c_str(),
                       value);  // Copies it to the device, once.
  }
  binding_.SynchronizeInputs();
  bytes_at_rest_ = plan.gpu ? 0 : arena_figure("InUse");
}

void Session::take_outline() {
  const fs::path model = protocol::scratch_folder() / "optimized.onnx";
  const MappedFile file = or_fail(MappedFile::open(model));
  executed_ = or_fail(wire::outline_nodes(file.bytes()));
  for (const auto& [data_type, sizes] : or_fail(wire::outline_stored(file.bytes())))
    stored_bytes_ += TensorType{dtype_from_onnx(data_type), sizes}.bytes().or_zero();
  fs::remove(model);
  fs::remove(protocol::scratch_folder() / "optimized.data");
}

std::optional<std::int64_t> Session::arena_figure(const char* key) const {
  const Ort::KeyValuePairs figures = Ort::Allocator(session_, memory_).GetStats();
  const char* value = figures.GetValue(key);
  return value != nullptr ? parse_integer(value) : std::nullopt;
}

std::optional<std::int64_t> Session::arena_bytes() const {
  const auto most = arena_figure("MaxInUse");
  return most && bytes_at_rest_ ? std::optional(*most - *bytes_at_rest_) : std::nullopt;
}

void Session::run() {
  // Binding again lets go of the last results, whose sizes the next run need not have.
  for (std::size_t index = 0; index < output_names_.size(); ++index)
    binding_.BindOutput(output_names_[index].c_str(), output_places_[index]);
  session_.Run(Ort::RunOptions(nullptr), binding_);
  if (plan_.gpu) binding_.SynchronizeOutputs();
}

std::vector<std::pair<std::string, Ort::Value>> Session::outputs() const {
  std::vector<std::pair<std::string, Ort::Value>> named;
  auto values = binding_.GetOutputValues();
  const auto names = binding_.GetOutputNames();
  named.reserve(values.size());
  for (std::size_t index = 0; index < values.size(); ++index)
    named.emplace_back(names[index], std::move(values[index]));
  return named;
}

std::int64_t Session::profile_start_ns() const {
  return static_cast<std::int64_t>(session_.GetProfilingStartTimeNs());
}

fs::path Session::end_profiling() {
  return session_.EndProfilingAllocated(Ort::AllocatorWithDefaultOptions()).get();
}

}  // namespace layerheat::ort_runtime
