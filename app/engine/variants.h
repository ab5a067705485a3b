// The settings that `tune` tries for a model file, and the lines of Python that apply them.
#pragma once

#include "app/engine/request.h"

namespace layerheat {

struct Trial {
  std::string name;
  /// Of the trials that change one thing, only the best is combined with others.
  enum class Changes : std::uint8_t {
    precision,
    layout,
    algorithms,
    optimization,
    threads
  } changes{};
  OwnSettings settings;

  /// Adds another trial's name and settings.
  void combine_with(const Trial& other);
};

/// Returns what the runtime offers on that device, and the baseline does not use already.
std::vector<Trial> trials_for(const Graph& graph, const RunSettings& baseline,
                              const Environment& device);

std::string code_for(const Trial& trial, const RunSettings& baseline, const Analysis& model,
                     const Environment& device);

}  // namespace layerheat
