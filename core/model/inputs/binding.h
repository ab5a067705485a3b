// Matches what the user said to the inputs that a file declares.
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

/// Per name, the spec that gives it: by name, else in order among the names that have no --value.
/// An archive's arrays that are left over are passed by, unless none of them fits.
Result<std::vector<const InputSpec*>> match_specs(const std::vector<std::string>& names,
                                                  const InputOptions& options);

/// Sets each open size (-1) of `declared` from the options, or by the formula that is its name;
/// else to that of the input's shape in `usual`, or to 1.
Result<Binding> bind_inputs(std::vector<ModelInput> declared, const InputOptions& options,
                            const std::vector<Shape>& usual = {});

/// A note on the arrays of an archive that are no input of the graph; empty if there are none.
Message unused_arrays(const Graph& graph, const InputOptions& options);

}  // namespace layerheat
