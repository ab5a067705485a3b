// The parts of reading a recording. They throw a `Failure`, or the JSON library's exception.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/timing/analysis/analysis.h"
#include "core/timing/events/events.h"

namespace layerheat::live {

using Json = nlohmann::json;

Graph graph_of(const Json& recording);

struct JoinedSteps {
  Recording recording;  ///< Only the whole steps are runs of this recording.
  std::size_t steps = 0;
  std::size_t whole_steps = 0;              ///< The steps that have all their kernels.
  std::vector<std::string> direct_kernels;  ///< The kernels that no operator launched.
};

JoinedSteps join_steps(const Events& events, const Json& recording, const Graph& graph,
                       const Counts& counts);

/// Adds the times of the trace in `folder`, and what that trace shows to be missing from the graph.
void add_times(const Json& recording, const std::filesystem::path& folder, Analysis& analysis);

}  // namespace layerheat::live
