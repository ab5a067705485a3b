// An analysis in a few labelled lines.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/insight/breakdown/blocks.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

using Lines = std::vector<std::pair<std::string, std::string>>;

Lines summary(const Analysis& analysis, const Blocks& blocks);

}  // namespace layerheat
