// A model's inputs as people think of them: a few named dimensions, and groups of like tensors.
#pragma once

#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Where a size comes from.
enum class Origin : std::uint8_t {
  file,     ///< The file fixes it, or records it.
  set,      ///< The user gave it.
  follows,  ///< From other sizes.
  assumed,
  missing
};

struct Dimension {
  std::string name;
  std::int64_t size = 1;
  Origin origin = Origin::assumed;
  int inputs = 0;  ///< That have it.
};

/// The names that `symbol`, an axis's name or formula, depends on.
std::vector<std::string> names_in(const std::string& symbol);

/// In the order in which they first appear.
std::vector<Dimension> dimensions_of(const std::vector<ModelInput>& bound,
                                     const InputOptions& options = {});

/// One input, or several whose names differ only in numbers and that are otherwise the same.
struct InputGroup {
  std::string name;  ///< past.*.key
  std::vector<const ModelInput*> members;

  [[nodiscard]] const ModelInput& first() const { return *members[0]; }
  /// "batch × 3 × past × 32"; empty if the file leaves no size open.
  [[nodiscard]] std::string declared() const;
  [[nodiscard]] Origin origin(const InputOptions& options) const;
  /// Whether the file and these dimensions settle its shape.
  [[nodiscard]] bool follows_from(const std::vector<Dimension>& dimensions) const;
};

std::vector<InputGroup> group_inputs(const std::vector<ModelInput>& bound);

/// The size of an axis with that name or formula; absent if it has neither.
std::optional<std::int64_t> size_from(const std::string& symbol,
                                      const std::vector<Dimension>& dimensions);

}  // namespace layerheat
