// An analysis in a few labelled lines.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/report/blocks.h"

namespace layerheat {

using Lines = std::vector<std::pair<std::string, std::string>>;

Lines summary(const Analysis& analysis, const Blocks& blocks);

}  // namespace layerheat
