// A model's inputs as text that can be edited: the window's one line, and the cells of its table.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Returns an input's shape and type, or its value, or "?" if it has neither.
std::string input_text(const ModelInput& input);

/// Returns all inputs, separated by semicolons. For many inputs, returns only the named dimensions
/// and the inputs that these do not determine.
std::string input_line(const std::vector<ModelInput>& inputs);

/// `known` tells which names are dimensions, values or groups rather than single tensors.
Result<InputOptions> parse_input_line(std::string_view line, const std::vector<ModelInput>& known);

/// Replaces the sizes and values in `options` with those in the line. Does nothing if the line is
/// still `input_line(known)`.
Result<> apply_input_line(std::string_view line, const std::vector<ModelInput>& known,
                          InputOptions& options);

/// A new size for a dimension, or a new shape or value for an input or a group of them.
struct InputEdit {
  std::string name;
  std::string text;
  bool is_dimension = false;
};

/// Applies one edit to `options`, and leaves the other inputs as they are.
Result<> apply_input_edit(const InputEdit& edit, const std::vector<ModelInput>& known,
                          InputOptions& options);

}  // namespace layerheat
