// The inputs of a decoder that takes a cache: which axes count sequences, new tokens and cached
// ones.
#pragma once

#include "core/base/result.h"
#include "core/model/costs/decoding.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// The one input that stands for the cache, in a graph that was built from a configuration.
constexpr const char* cached_tokens_input = "cached_tokens";

/// Sets the dynamic sizes that follow from the prompt or the context. `given` says which inputs
/// already have a shape from the user. `dims` holds the user's named sizes, and receives the new
/// ones.
Result<> apply_phase(const PhaseOptions& phase, std::vector<ModelInput>& inputs,
                     const std::vector<const InputSpec*>& given,
                     std::map<std::string, std::int64_t>& dims);

/// Returns the graph's phase and cache, or nothing unless it has inputs for tokens and for a
/// growing cache.
std::optional<Decoding> decoding_of(const Graph& graph);

/// Returns `options` with this phase, and without the sizes that contradict it.
InputOptions with_phase(const std::vector<ModelInput>& bound, InputOptions options,
                        const PhaseOptions& phase);
/// Rewrites the phase in `options` as named dimensions and values, so that each can be changed
/// alone.
InputOptions without_phase(const std::vector<ModelInput>& bound, InputOptions options);

/// The error for a model that has no phases.
Error takes_no_tokens();

}  // namespace layerheat
