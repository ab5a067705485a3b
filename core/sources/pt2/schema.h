// Reads the pieces of torch.export's JSON: types, arguments and module stacks.
#pragma once

#include <functional>

#include "core/sources/aten/program.h"
#include "core/sources/pt2/strict_json.h"
#include "core/sources/pt2/symbolic.h"

namespace layerheat::pt2 {

using Json = StrictJson;

/// The export writes a union as an object with one member. Returns that member's name and value.
std::pair<std::string, const Json&> union_member(const Json& choice);

DType dtype_of(std::int64_t saved_number);
/// A size that is written as a number or as an expression; -1 if it is not known.
std::int64_t size_of(const Json& size, const Symbols& symbols);
Shape sizes_of(const Json& sizes, const Symbols& symbols);
TensorType type_of(const Json& tensor_meta, const Symbols& symbols);

/// Parses an argument. `slot_of` gives the slot of a named value. Throws for what a program cannot
/// hold, such as a graph.
Argument argument_of(const Json& argument,
                     const std::function<std::int64_t(const std::string&)>& slot_of);

struct ModuleFrame {
  std::string path;
  std::string type;
};
/// Returns the node's modules, from the outermost to the innermost; none if it has no stack.
std::vector<ModuleFrame> module_stack(const Json& node);

}  // namespace layerheat::pt2
