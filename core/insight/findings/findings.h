// Why a run is slow, and what to change. docs/findings.md has the evidence for each kind.
#pragma once

#include <span>

#include "core/timing/analysis/view.h"

namespace layerheat {

struct Finding {
  /// The names are those of the JSON key `kind`.
  enum class Type : std::uint8_t {
    data_loader,
    host_code,
    synchronization,
    launch_overhead,
    graph_break,
    unfused_attention,
    precision,
    layout,
    copies,
    misaligned,
    cpu_fallback,
    communication,
    // These make a training step fit.
    fused_optimizer,
    checkpointing,
    smaller_batch,
    sharding,
    lora,
    quantized_weights,
    too_large  ///< None of those is enough.
  };
  /// What a change that saves memory leads to.
  struct Fitting {
    std::vector<Type> changes;  ///< All that it takes. The finding's own type is the last.
    Sum peak_bytes;             ///< A lower bound if the step's own is one.
    std::int64_t batch = 0;     ///< The batch of one pass on one GPU.
    int gpus = 1;
    std::optional<double> cost_us;  ///< The time that it adds to a step, if that is known.
  };

  Type type = Type::host_code;
  Message evidence;
  Message cure;
  std::string where;  ///< A module, a label of the user's, or a file and line.
  double saving_us = 0;
  std::vector<NodeId> nodes;       ///< The layers that it is about, the costliest first.
  std::optional<std::size_t> gap;  ///< A gap that shows it, in `StepTimeline::longest_gaps`.
  std::optional<Fitting> fitting;  ///< Set in place of `saving_us`.

  /// Returns a text such as "Save 2 ms".
  [[nodiscard]] Message label() const;
  [[nodiscard]] Message words() const { return joined({evidence, cure}); }
};

/// A finding that saves less than this share of a run is left out.
constexpr double least_saving = 0.03;

/// Returns at most five findings, with the largest saving first. Two findings may cure the same
/// time, so their savings need not add up. A training step that does not fit its GPU gets only
/// `fitting_findings`.
std::vector<Finding> findings_of(View view);

/// Returns the largest saving in the host's pauses plus the largest in the layers, or 0 if either
/// is missing. These two cure different time.
double joint_saving_us(std::span<const Finding> findings);

// The two families of findings, unsorted and with any saving.

/// Findings on the time in which no node works: the host's pauses, waits and launches, and the
/// transfers and collectives that nothing hides.
std::vector<Finding> waiting_findings(View view);
/// Findings whose cure changes the graph.
std::vector<Finding> graph_findings(View view);

/// Returns the smallest sets of changes with which a training step would fit, the cheapest first.
std::vector<Finding> fitting_findings(View view);

}  // namespace layerheat
