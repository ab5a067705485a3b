// The files that the app itself reads and writes.
#pragma once

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "core/sources/files/replacing.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// `check_replaceable`, for the models of every format.
Result<> check_output(const std::filesystem::path& path, Output output,
                      std::span<const std::filesystem::path> inputs);
/// Writes all or nothing: a failure leaves the old file whole. It keeps to `check_output`.
Result<> write_file(const std::filesystem::path& path, std::string_view bytes,
                    std::span<const std::filesystem::path> inputs);

/// The usual names of the files that can be opened, as in "*.onnx *.pt".
std::string model_patterns();
/// The models that come with the program, by name.
std::vector<std::filesystem::path> bundled_samples();

/// Adds a file for TensorBoard to the folder, which it makes if need be, and gives its path.
Result<std::filesystem::path> write_event_file(const std::filesystem::path& folder,
                                               const Analysis& analysis);

}  // namespace layerheat
