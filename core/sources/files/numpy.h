// Reads NumPy's .npy and .npz files as model inputs.
#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Parses a .npy file. The data comes back little-endian and row-major, however it was stored.
Result<InputSpec> parse_npy(std::string_view bytes);

/// Returns one spec per array. Arrays that `savez` numbered (arr_0, …) and a lone .npy have no
/// name.
Result<std::vector<InputSpec>> read_arrays(const std::filesystem::path& path);

}  // namespace layerheat
