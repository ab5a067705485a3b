// Changes one size of a model's inputs: the batch, or a named dimension.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// Returns the size of the first axis of the first input that has axes, or 1 if no input has.
std::int64_t batch_of(const std::vector<ModelInput>& inputs);

/// Returns options that give the inputs in `bound` another batch size. The user's data is repeated
/// or cut to fit.
Result<InputOptions> with_batch(const std::vector<ModelInput>& bound, const InputOptions& options,
                                std::int64_t batch);

/// Like `with_batch`, for a named dimension. Shapes that the user gave change with it.
Result<InputOptions> with_dimension(const std::vector<ModelInput>& bound,
                                    const InputOptions& options, const std::string& name,
                                    std::int64_t size);

/// Returns `options` with each shape labelled by its input's name, in the order of the inputs.
Result<InputOptions> with_named_shapes(const std::vector<ModelInput>& bound,
                                       const InputOptions& options);

/// The sizes at which a model is timed. The first is profiled node by node.
struct Sweep {
  std::vector<std::int64_t> sizes;
  std::string dimension;  ///< The dimension that varies; empty for the batch.

  [[nodiscard]] Result<InputOptions> at(std::int64_t size, const std::vector<ModelInput>& bound,
                                        const InputOptions& options) const;
  [[nodiscard]] std::int64_t batch_at(std::int64_t size,
                                      const std::vector<ModelInput>& bound) const;
};

/// Parses "1,8,32" as batch sizes, or "NAME=1,8,32" as sizes of a dimension.
Result<Sweep> parse_sweep(std::string_view text);
/// Parses a size, where 32k means 32,768.
std::optional<std::int64_t> parse_size(std::string_view text);

}  // namespace layerheat
