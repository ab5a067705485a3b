// Why a run is slow, and what to change. docs/findings.md has the evidence for each kind.
#pragma once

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
    communication
  };

  Type type = Type::host_code;
  Message evidence;
  Message cure;
  std::string where;  ///< A module, a label of the user's, or a file and line.
  double saving_us = 0;
  std::vector<NodeId> nodes;       ///< The layers that it is about, the costliest first.
  std::optional<std::size_t> gap;  ///< A gap that shows it, in `StepTimeline::longest_gaps`.

  [[nodiscard]] Message words() const { return joined({evidence, cure}); }
};

/// A finding that saves less than this share of a run is left out.
constexpr double least_saving = 0.03;

/// Returns at most five findings, with the largest saving first. Two findings may cure the same
/// time, so their savings need not add up.
std::vector<Finding> findings_of(View view);

// The two families of findings, unsorted and with any saving.

/// Findings on the time in which no node works: the host's pauses, waits and launches, and the
/// transfers and collectives that nothing hides.
std::vector<Finding> waiting_findings(View view);
/// Findings whose cure changes the graph.
std::vector<Finding> graph_findings(View view);

}  // namespace layerheat
