// Runs an ONNX file of one input and one output as any program would, with none of LayerHeat's
// code. Python loads it, so that torch.profiler can time its kernels.
#include <onnxruntime_cxx_api.h>

#include <memory>

namespace {

std::unique_ptr<Ort::Session>& session() {
  static auto& open =
      *new std::unique_ptr<Ort::Session>;  // CUDA is gone before it could be closed.
  return open;
}

}  // namespace

extern "C" {

void open_model(const char* path) {
  static const Ort::Env& environment = *new Ort::Env(ORT_LOGGING_LEVEL_ERROR);
  Ort::CUDAProviderOptions cuda;
  cuda.Update({{"cudnn_conv_algo_search", "HEURISTIC"}});
  Ort::SessionOptions options;
  options.AppendExecutionProvider_CUDA_V2(*cuda);
  session() = std::make_unique<Ort::Session>(environment, path, options);
}

void run_model(void* data, std::size_t bytes, const std::int64_t* shape, std::size_t rank) {
  const auto type = session()->GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetElementType();
  const Ort::Value input =
      Ort::Value::CreateTensor(Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault),
                               data, bytes, shape, rank, type);
  const std::string from = session()->GetInputNames().at(0);
  const std::string to = session()->GetOutputNames().at(0);
  const char* from_name = from.c_str();
  const char* to_name = to.c_str();
  session()->Run(Ort::RunOptions(nullptr), &from_name, &input, 1, &to_name, 1);
}

void close_model() { session().reset(); }
}
