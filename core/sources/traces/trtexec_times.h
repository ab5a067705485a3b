// The times per layer that trtexec exports with --exportProfile, or prints with --dumpProfile.
#pragma once

#include "core/model/graph/graph.h"
#include "core/sources/traces/text_stream.h"

namespace layerheat::traces {

struct TrtexecTimes {
  struct Layer {
    std::string name;
    double time_us = 0;  ///< The median, or the mean where there is none.
  };

  std::vector<Layer> layers;
  std::optional<double> engine_us;  ///< The median of "GPU Compute Time".
  std::string device_name;
  std::string version;
  std::vector<ModelInput> inputs;
  bool cut = false;
  std::int64_t tables = 0;  ///< A log may hold several runs.
};

/// Also reads NAME.metadata.json beside NAME.json, which TensorRT's Engine Explorer writes.
TrtexecTimes read_trtexec_profile(const std::filesystem::path& path);
TrtexecTimes read_trtexec_log(const std::filesystem::path& path);

}  // namespace layerheat::traces
