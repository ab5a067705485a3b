// Finds a weight's values in a .pt2 archive, and the scales of a quantized one.
#pragma once

#include <filesystem>

#include "core/model/values/located_weight.h"
#include "core/sources/aten/program.h"

namespace layerheat::pt2 {

/// Reads only the entries of the archive that hold this tensor, its scales and its zero points.
Result<LocatedWeight> locate_weight(const std::filesystem::path& path, const Program& program,
                                    TensorId tensor);

}  // namespace layerheat::pt2
