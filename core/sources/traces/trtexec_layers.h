// An engine's layers, from trtexec --exportLayerInfo with --profilingVerbosity=detailed.
#pragma once

#include <filesystem>

#include "core/model/graph/graph.h"

namespace layerheat::traces {

struct EngineLayer {
  struct Value {
    std::string name;
    TensorType type;
  };

  std::string name;
  std::string op;
  std::vector<Value> inputs;
  std::vector<Value> outputs;
  std::vector<Value> weights;
  std::vector<Attribute> attributes;
  Operation operation;
  DType dtype = DType::unknown;  ///< The type that it computes in.
  std::string tactic;
  std::vector<std::string> onnx_nodes;  ///< From TensorRT 10 on.
  bool reformats = false;
};

/// Throws a `Failure`.
std::vector<EngineLayer> read_engine_layers(const std::filesystem::path& path);

}  // namespace layerheat::traces
