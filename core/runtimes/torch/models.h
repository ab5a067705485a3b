// Opens the two kinds of PyTorch model.
#pragma once

#include <memory>

#include "core/runtimes/protocol/messages.h"
#include "core/runtimes/torch/runnable.h"

namespace layerheat::torch_runtime {

struct ScriptFile;

/// Runs a TorchScript file once for its shapes, if its inputs are known. With a GPU as the target
/// it moves the file's weights there, and throws if that run fails; it gives null for a model that
/// is known beforehand not to run there.
std::unique_ptr<Runnable> open_script(const ScriptFile& file, const InputOptions& options,
                                      const Target& target);
/// From the code alone.
Graph preview_script(const ScriptFile& file, const InputOptions& options);
/// Loads the weights of a .pt2 archive, for the calls that the app has read from it.
std::unique_ptr<Runnable> open_exported(protocol::LoadProgram request);

}  // namespace layerheat::torch_runtime
