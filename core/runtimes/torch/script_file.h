// Loads a TorchScript file, with the libraries of its custom operators or stand-ins for them.
#pragma once

#include <torch/csrc/jit/api/module.h>

#include <set>

#include "core/model/inputs/options.h"

namespace layerheat::torch_runtime {

struct ScriptFile {
  torch::jit::Module module;
  std::string method;
  std::vector<c10::IValue>
      example;  ///< The arguments that it was traced with; only their types are real.
  std::set<std::string> missing_operators;  ///< These throw when they are called.
};

void load_libraries(const std::vector<std::string>& paths);
ScriptFile load_script(const std::string& path, const InputOptions& options);

}  // namespace layerheat::torch_runtime
