// A model's inputs as people think of them: a few named dimensions, and groups of similar tensors.
#pragma once

#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Where a size comes from.
enum class SizeOrigin : std::uint8_t {
  file,     ///< The file fixes it, or records it.
  set,      ///< The user gave it.
  follows,  ///< The size follows from other sizes.
  assumed,
  missing
};

struct Dimension {
  std::string name;
  std::int64_t size = 1;
  SizeOrigin origin = SizeOrigin::assumed;
  int inputs = 0;  ///< The number of inputs that have this dimension.
};

/// The names that `symbol`, an axis's name or formula, depends on.
std::vector<std::string> names_in(const std::string& symbol);

/// Returns the inputs' named dimensions, in order of first appearance.
std::vector<Dimension> dimensions_of(const std::vector<ModelInput>& bound,
                                     const InputOptions& options = {});

/// One input, or several whose names differ only in numbers and that are otherwise the same.
struct InputGroup {
  std::string name;  ///< For example, past.*.key
  std::vector<const ModelInput*> members;

  [[nodiscard]] const ModelInput& first() const { return *members[0]; }
  /// Returns the shape as the file declares it, such as "batch × 3 × past × 32". Empty if no size
  /// is dynamic.
  [[nodiscard]] std::string declared() const;
  [[nodiscard]] SizeOrigin origin(const InputOptions& options) const;
  /// Whether the file and these dimensions determine the group's shape.
  [[nodiscard]] bool follows_from(const std::vector<Dimension>& dimensions) const;
};

std::vector<InputGroup> group_inputs(const std::vector<ModelInput>& bound);

/// Returns the size of an axis from its name or formula, or nothing if it has neither.
std::optional<std::int64_t> size_from(const std::string& symbol,
                                      const std::vector<Dimension>& dimensions);

}  // namespace layerheat
