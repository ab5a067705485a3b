// The inputs of a decoder that takes a cache: which axes count sequences, new tokens and cached
// ones.
#pragma once

#include "core/base/result.h"
#include "core/model/costs/decoding.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// The one input that stands for the cache, in a graph that was built from a configuration.
constexpr const char* cached_tokens_input = "cached_tokens";

/// Sets the open sizes that follow from the prompt or the context. `given` says which inputs have
/// a shape from the user already. `dims` has the user's named sizes, and gets the new ones.
Result<> apply_phase(const PhaseOptions& phase, std::vector<ModelInput>& inputs,
                     const std::vector<const InputSpec*>& given,
                     std::map<std::string, std::int64_t>& dims);

/// Absent unless the graph has inputs for tokens and for a cache that grows.
std::optional<Decoding> decoding_of(const Graph& graph);

/// `options` with this phase, and without the sizes that it would contradict.
InputOptions with_phase(const std::vector<ModelInput>& bound, InputOptions options,
                        const PhaseOptions& phase);
/// The same sizes as named dimensions and values, so that one of them can be changed.
InputOptions without_phase(const std::vector<ModelInput>& bound, InputOptions options);

/// The error for a model that has no phases.
Error takes_no_tokens();

}  // namespace layerheat
