// A model's inputs as text that can be edited: the window's one line, and the cells of its table.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Its shape and type, or its value; ? if it has none.
std::string input_text(const ModelInput& input);

/// Items between semicolons. Of many inputs, only the named dimensions and what they leave open.
std::string input_line(const std::vector<ModelInput>& inputs);

/// `known` tells which names are dimensions, values or groups rather than single tensors.
Result<InputOptions> parse_input_line(std::string_view line, const std::vector<ModelInput>& known);

/// Puts what the line says in the place of the sizes and values of `options`, unless it is still
/// `input_line(known)`.
Result<> apply_input_line(std::string_view line, const std::vector<ModelInput>& known,
                          InputOptions& options);

/// A new size for a dimension, or a new shape or value for an input or a group of them.
struct InputEdit {
  std::string name;
  std::string text;
  bool is_dimension = false;
};

/// All else stays as it is.
Result<> apply_input_edit(const InputEdit& edit, const std::vector<ModelInput>& known,
                          InputOptions& options);

}  // namespace layerheat
