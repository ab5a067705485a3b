// Matches the sizes and values that the user gave to the inputs that a file declares.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

struct Binding {
  std::vector<ModelInput> inputs;
  std::vector<const InputSpec*> specs;  ///< Per input: what was given for it, or null.
  std::map<std::string, std::int64_t> dims;
};

/// Returns the spec for each name, or null. Specs match by name, or else by position among the
/// names that have no --value. An archive's leftover arrays are ignored if at least one of its
/// arrays matches.
Result<std::vector<const InputSpec*>> match_specs(const std::vector<std::string>& names,
                                                  const InputOptions& options);

/// Sets each dynamic size (-1) in `declared`. The size comes from the options, or from the formula
/// that names the axis, or from the input's shape in `usual`, or else is 1.
Result<Binding> bind_inputs(std::vector<ModelInput> declared, const InputOptions& options,
                            const std::vector<Shape>& usual = {});

/// Returns a note on an archive's arrays that match no input of the graph; empty if all match.
Message unused_arrays(const Graph& graph, const InputOptions& options);

}  // namespace layerheat
