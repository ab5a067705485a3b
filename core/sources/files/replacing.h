// Keeps an output from overwriting a file that cannot be made again.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "core/base/result.h"
#include "core/sources/files/candidate.h"

namespace layerheat {

enum class Output : std::uint8_t { saved_analysis, other };

/// Returns where the external data of an ONNX file may lie: beside it, or beside what it links to.
std::vector<std::filesystem::path> external_data_of(const std::filesystem::path& model);

/// Fails unless `path` may be overwritten. Any output may replace text or a picture, and a saved
/// analysis may also replace another one. No output may replace one of `inputs`, a model, weights,
/// other binary data, or a profiler's recording.
Result<> check_replaceable(const std::filesystem::path& path, Output output,
                           std::span<const std::filesystem::path> inputs,
                           bool (*is_model)(const Candidate&));

}  // namespace layerheat
