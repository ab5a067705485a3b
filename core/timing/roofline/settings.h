// The settings for running a model, and the environment in which it ran.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/enum_names.h"
#include "core/base/result.h"
#include "core/model/graph/tensor_type.h"

namespace layerheat {

struct DeviceChoice {
  enum class Type : std::uint8_t { automatic, cpu, cuda };
  Type type = Type::automatic;
  int index = 0;
};

/// Parses auto, cpu, cuda or cuda:N.
Result<DeviceChoice> parse_device(std::string_view text);

/// ONNX Runtime's graph optimization levels.
enum class Optimize : std::uint8_t { none, basic, extended, all };

/// `as_saved` keeps the file's types and the runtime's own use of TF32. `amp` is PyTorch's autocast
/// to fp16, which can only be predicted.
enum class Precision : std::uint8_t { fp32, tf32, fp16, bf16, as_saved, amp };
/// Returns the type of floats at this precision, or unknown if they keep the file's types.
DType dtype_of(Precision precision);

struct RunSettings {
  DeviceChoice device;
  int warmup = 5;
  std::optional<int> runs;        ///< If absent, 100 runs, or as many as fit in the time.
  std::optional<double> seconds;  ///< The time to spend on measured runs.
  int threads = 0;                ///< 0 means one thread per core.
  Optimize optimize = Optimize::all;
  Precision precision = Precision::as_saved;
  bool cudnn_benchmark = false;
  bool deterministic = false;
  bool channels_last = false;  ///< Weights and inputs of four axes get that memory format.
};

/// The float32 operators that may multiply in TF32, which keeps 10 bits of the mantissa.
enum class Tf32 : std::uint8_t {
  none,
  convolutions,  ///< Also recurrent layers, since cuDNN computes both.
  all
};

struct Environment {
  std::string device;       ///< cpu or cuda:N.
  std::string device_name;  ///< The maker's name for the device.
  std::string runtime;      ///< The runtime's name and version.
  int threads = 0;
  /// The NVIDIA driver's version, and the CUDA version that it supports; empty on the CPU.
  std::string driver;
  std::string host;  ///< The remote machine as the user named it; empty for a local run.
  Message why_cpu;   ///< Why `auto` chose the CPU.
  std::optional<Tf32> tf32 = Tf32::none;  ///< Absent if a saved analysis does not say.

  [[nodiscard]] bool on_gpu() const { return device != "cpu"; }
  /// "cpu (AMD EPYC, 2 threads)", or "cuda:0 (NVIDIA H100) at box".
  [[nodiscard]] Message device_words() const;
  [[nodiscard]] std::string device_text() const { return device_words().text(); }
};

}  // namespace layerheat
