// A live PyTorch module, from the calls that the Python package has written down.
#pragma once

#include <filesystem>
#include <string_view>

#include "core/base/result.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat::live {

constexpr std::string_view format_name = "live module";

bool is_recording(std::string_view bytes);

/// The analysis has timings if the recording names a trace in `folder`.
/// app/python/layerheat/_recorder.py writes the text; the two ship together, and nobody keeps it.
Result<Analysis> read(std::string_view text, const std::filesystem::path& folder);

}  // namespace layerheat::live
