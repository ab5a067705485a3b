// One ONNX Runtime session with its inputs bound, so that a run does nothing but compute.
#pragma once

#define ORT_API_MANUAL_INIT
#include <onnxruntime_cxx_api.h>

#include <filesystem>
#include <optional>

#include "core/runtimes/protocol/messages.h"

namespace layerheat::ort_runtime {

/// The library, loaded at run time so that one binary serves its CPU and CUDA builds. All sessions
/// share its threads, so an idle one takes no core from the one that is being timed.
class Runtime {
 public:
  explicit Runtime(int threads);

  [[nodiscard]] static std::string version();
  [[nodiscard]] static bool has_cuda();
  [[nodiscard]] const Ort::Env& env() const { return env_; }

  [[nodiscard]] int threads() const { return threads_; }

 private:
  Ort::Env env_{nullptr};
  int threads_;
};

struct SessionPlan {
  RunSettings settings{.optimize = Optimize::none};
  std::optional<int> gpu;
  bool profiled = false;
  bool outlined = false;  ///< Saves the optimized model, to list its nodes.
  bool fetched = false;   ///< Brings the outputs to the host.
};

class Session {
 public:
  Session(const Runtime& runtime, const protocol::LoadSkeleton& model, const SessionPlan& plan);

  /// Returns when the device has finished.
  void run();
  [[nodiscard]] std::vector<std::pair<std::string, Ort::Value>> outputs() const;
  [[nodiscard]] const std::vector<NodeOutline>& executed() const { return executed_; }
  /// The most that the device's arena has held. On a GPU that is all: weights, the constants that
  /// the runtime folded, and inputs too. On the CPU, `stored_bytes` and the inputs come on top.
  [[nodiscard]] std::optional<std::int64_t> arena_bytes() const;
  /// For an outlined session: the bytes of the weights and constants that the optimized model
  /// keeps.
  [[nodiscard]] std::int64_t stored_bytes() const { return stored_bytes_; }
  /// The time at which profiling began, by CLOCK_REALTIME.
  [[nodiscard]] std::int64_t profile_start_ns() const;
  /// Gives the file that holds the profile.
  std::filesystem::path end_profiling();

 private:
  void take_outline();
  [[nodiscard]] std::optional<std::int64_t> arena_figure(const char* key) const;

  SessionPlan plan_;
  Ort::Session session_{nullptr};
  Ort::IoBinding binding_{nullptr};
  Ort::MemoryInfo memory_;
  std::vector<std::string> output_names_;
  std::vector<Ort::ConstMemoryInfo> output_places_;
  std::optional<std::int64_t> bytes_at_rest_;
  std::int64_t stored_bytes_ = 0;
  std::vector<NodeOutline> executed_;
};

}  // namespace layerheat::ort_runtime
