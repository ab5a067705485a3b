// Changes one size of a model's inputs: the batch, or a named dimension.
#pragma once

#include "core/base/result.h"
#include "core/model/graph/graph.h"
#include "core/model/inputs/options.h"

namespace layerheat {

/// The first axis of the first input that has one; 1 if none has.
std::int64_t batch_of(const std::vector<ModelInput>& inputs);

/// The options that bind the model as `bound` is, but with another batch size. Given data is
/// repeated or cut to fit.
Result<InputOptions> with_batch(const std::vector<ModelInput>& bound, const InputOptions& options,
                                std::int64_t batch);

/// The same for a named dimension. Shapes that were given follow it.
Result<InputOptions> with_dimension(const std::vector<ModelInput>& bound,
                                    const InputOptions& options, const std::string& name,
                                    std::int64_t size);

/// `options` with a name on each shape, in the order of the inputs.
Result<InputOptions> with_named_shapes(const std::vector<ModelInput>& bound,
                                       const InputOptions& options);

/// The sizes at which a model is timed. The first is profiled node by node.
struct Sweep {
  std::vector<std::int64_t> sizes;
  std::string dimension;  ///< Empty for the batch.

  [[nodiscard]] Result<InputOptions> at(std::int64_t size, const std::vector<ModelInput>& bound,
                                        const InputOptions& options) const;
  [[nodiscard]] std::int64_t batch_at(std::int64_t size,
                                      const std::vector<ModelInput>& bound) const;
};

/// "1,8,32" for the batch, or "NAME=1,8,32".
Result<Sweep> parse_sweep(std::string_view text);
/// People write 32k for 32,768.
std::optional<std::int64_t> parse_size(std::string_view text);

}  // namespace layerheat
