// Opens the two kinds of PyTorch model.
#pragma once

#include <memory>

#include "core/runtimes/protocol/messages.h"
#include "core/runtimes/torch/runnable.h"

namespace layerheat::torch_runtime {

struct ScriptFile;

/// Opens a TorchScript file, and runs it once for its shapes if its inputs are known. If the target
/// is a GPU, it moves the weights there and throws if that run fails. Returns null for a model that
/// is known in advance not to run on a GPU.
std::unique_ptr<Runnable> open_script(const ScriptFile& file, const InputOptions& options,
                                      const Target& target);
/// Builds the graph from the code alone, without running it.
Graph preview_script(const ScriptFile& file, const InputOptions& options);
/// Loads the weights of a .pt2 archive, for the calls that the app has read from it.
std::unique_ptr<Runnable> open_exported(protocol::LoadProgram request);

}  // namespace layerheat::torch_runtime
