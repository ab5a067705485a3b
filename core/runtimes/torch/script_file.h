// Loads a TorchScript file, with the libraries of its custom operators or with stubs for them.
#pragma once

#include <torch/csrc/jit/api/module.h>

#include <set>

#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat::torch_runtime {

struct ScriptFile {
  torch::jit::Module module;
  std::string method;
  /// The arguments that the model was traced with. Only their shapes and types are real.
  std::vector<c10::IValue> example;
  /// The operators that are stubs, which throw when they are called.
  std::set<std::string> missing_operators;
  std::vector<Property> metadata;
};

void load_libraries(const std::vector<std::string>& paths);
ScriptFile load_script(const std::string& path, const InputOptions& options);

}  // namespace layerheat::torch_runtime
