// The tables of a profile. Each needs an analysis that has one.
#pragma once

#include "core/insight/metrics/table.h"
#include "core/timing/analysis/analysis.h"

namespace layerheat {

/// To a table whose row N is node N.
void add_timing_columns(Table& table, const Analysis& analysis);

/// The parts of a profiled run, which add up to it as far as medians do.
std::vector<Overhead> time_parts(const Timings& profile);
/// The nodes' time in the forward pass, the backward pass and the optimizer; empty without
/// training.
std::vector<Overhead> pass_times(const Analysis& analysis);

/// What an imported latency is, where it is no median over steps.
Message one_sample_words(const TraceOrigin& origin);
Table time_table(const Analysis& analysis);

/// A row per size of the sweep; without one, the batch that was profiled.
Table batch_table(const Analysis& analysis);

/// The nodes with the most time to win, the largest first.
Table hot_spot_table(const Analysis& analysis, std::size_t most);

/// Of a whole run. A predicted one may be a lower bound.
Cell latency_cell(const Timings& profile);
/// Another time, or a rate, that follows from the latency, and so may be a bound too.
Cell time_cell(const Timings& profile, Cell time);
Cell rate_cell(const Timings& profile, Cell rate);

}  // namespace layerheat
