// How coarsely a model rounds, which decides how far its outputs may be from another model's.
#pragma once

#include "core/model/graph/graph.h"
#include "core/timing/roofline/settings.h"

namespace layerheat::compare {

/// The names are those of reports and saved files. The finest comes first.
enum class Coarseness : std::uint8_t { fp32, tf32, fp16, bf16, fp8, int8, int4 };

/// Returns the coarsest format in which the model multiplies, when it runs at `precision`.
Coarseness coarseness_of(const Graph& graph, Precision precision, std::optional<Tf32> tf32);

}  // namespace layerheat::compare
