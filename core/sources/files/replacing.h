// Tells the files that an output may replace from those that cannot be made again.
#pragma once

#include <filesystem>
#include <span>

#include "core/base/result.h"
#include "core/sources/files/candidate.h"

namespace layerheat {

enum class Output : std::uint8_t { saved_analysis, other };

/// An output replaces text and pictures, and a saved analysis another one. It never replaces one of
/// `inputs`, a model, weights or other binary data, or a profiler's recording.
Result<> check_replaceable(const std::filesystem::path& path, Output output,
                           std::span<const std::filesystem::path> inputs,
                           bool (*is_model)(const Candidate&));

}  // namespace layerheat
