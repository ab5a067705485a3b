// The work of one of a server's kernels on one GPU, as times at that GPU's published limits.
#pragma once

#include "core/model/costs/serving.h"
#include "core/timing/gpus/gpus.h"
#include "core/timing/timings/forecast.h"

namespace layerheat::predict {

struct ServerPass {
  int gpus = 1;
  double batch = 1;
  double tokens = 1;   ///< The new tokens of each sequence.
  double context = 0;  ///< The tokens in each sequence's cache; 0 for a prompt.
};

struct KernelWork {
  std::vector<Term> terms;  ///< Their efficiencies and their times to start are not set.
  std::optional<Arithmetic> arithmetic;  ///< Absent for an all-reduce.
  double flops = 0;                      ///< Without the padding of tiles.
  double bytes = 0;
  bool is_measured_format = true;  ///< False if no data has a kernel with such weights.
};

/// docs/serving.md has the formulas.
KernelWork work_of(const ServerKernel& kernel, const GpuSpec& gpu, const ServerPass& pass);

/// Answers core/predict/fit. Each line of `requests` is a JSON list: a GPU's key, the four members
/// of a `ServerPass`, and a kernel as a saved file has it. Returns CSV, with the line's number and
/// each term's kind, compute time, memory time and number of kernels.
Result<std::string> ideal_server_table(std::string_view requests);

}  // namespace layerheat::predict
