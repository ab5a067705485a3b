// Writes the traces that a user would, with none of LayerHeat's code. No Python package of PyTorch
// fits the CUDA environment, so this makes the calls that torch.profiler makes.
//
//   record_trace MODEL.pt|MODEL.onnx TRACE.json SIZE...
#include <ATen/record_function.h>
#include <onnxruntime_cxx_api.h>
#include <torch/csrc/autograd/generated/variable_factories.h>
#include <torch/csrc/autograd/profiler_kineto.h>
#include <torch/csrc/jit/runtime/graph_executor.h>
#include <torch/csrc/jit/serialization/import.h>
#include <torch/cuda.h>

#include <filesystem>
#include <iostream>

namespace {

constexpr int steps = 3;

void record_torch(const std::string& model, const std::string& trace,
                  const std::vector<std::int64_t>& shape) {
  namespace profiler = torch::autograd::profiler;
  const at::NoGradGuard no_gradients;
  const torch::jit::GraphOptimizerEnabledGuard as_written(false);
  // Loaded onto the GPU, its constant numbers would go there too, and take other kernels.
  torch::jit::Module module = torch::jit::load(model);
  module.to(c10::Device("cuda:0"));
  const at::Tensor input = torch::ones(shape).cuda();
  module.forward({input});
  torch::cuda::synchronize();
  const profiler::ProfilerConfig with_shapes(profiler::ProfilerState::KINETO, true);
  const std::set activities{profiler::ActivityType::CPU, profiler::ActivityType::CUDA};
  profiler::prepareProfiler(with_shapes, activities);
  profiler::enableProfiler(with_shapes, activities);
  for (int step = 0; step < steps; ++step) {
    at::RecordFunction marker(at::RecordScope::USER_SCOPE);
    marker.before("ProfilerStep#" + std::to_string(step));
    module.forward({input});
    torch::cuda::synchronize();
  }
  profiler::disableProfiler()->save(trace);
}

void record_onnx(const std::string& model, const std::string& trace,
                 const std::vector<std::int64_t>& shape) {
  const Ort::Env environment(ORT_LOGGING_LEVEL_ERROR);
  const Ort::CUDAProviderOptions cuda;
  Ort::SessionOptions options;
  options.AppendExecutionProvider_CUDA_V2(*cuda);
  options.EnableProfiling(trace.c_str());
  Ort::Session session(environment, model.c_str(), options);
  const Ort::AllocatorWithDefaultOptions allocator;
  const Ort::Value input = Ort::Value::CreateTensor<float>(allocator, shape.data(), shape.size());
  const std::string from = session.GetInputNames().at(0);
  const std::string to = session.GetOutputNames().at(0);
  const char* from_name = from.c_str();
  const char* to_name = to.c_str();
  for (int step = 0; step < steps; ++step)
    session.Run(Ort::RunOptions(nullptr), &from_name, &input, 1, &to_name, 1);
  std::filesystem::rename(session.EndProfilingAllocated(allocator).get(), trace);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  std::vector<std::int64_t> shape;
  for (std::size_t place = 2; place < words.size(); ++place)
    shape.push_back(std::stoll(words[place]));
  (words.at(0).ends_with(".onnx") ? record_onnx : record_torch)(words[0], words.at(1), shape);
} catch (const std::exception& problem) {
  std::cerr << problem.what() << '\n';
  return 1;
}
