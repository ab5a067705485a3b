// Format 3 of the saved comparison, which is its first. The names of the members are the file's
// keys. Once a format is released, a change needs a new one.
#pragma once

#include "core/sources/saved/format_1.h"

namespace layerheat::comparison_format_3 {

/// JSON has no infinity, so an infinite error is null.
using ErrorSize = std::optional<double>;

struct Deviation {
  ErrorSize absolute;
  ErrorSize relative;
  ErrorSize scaled;
  bool within = false;
  std::optional<double> cosine;  ///< Null if it is unknown, as `noise` is.
  std::optional<double> noise;
};
LH_KEYS(Deviation, absolute, relative, scaled, within, cosine, noise)

struct Output {
  std::string a;  ///< The output's name in A, or empty if only B has it.
  std::string b;
  std::optional<Deviation> deviation;
  std::string problem;  ///< Why there is no deviation. It has {} for each of `problem_arguments`.
  std::vector<std::string> problem_arguments;
};
LH_KEYS(Output, a, b, deviation, problem, problem_arguments)

/// The deviation between two intermediate results. It names tensors and not a row, since rows are
/// matched again when the file is read, and a later release may match them otherwise.
struct Layer {
  std::int32_t a = 0;  ///< An index into the tensors of A's graph.
  std::int32_t b = 0;
  Deviation deviation;
  bool first_diverging = false;
};
LH_KEYS(Layer, a, b, deviation, first_diverging)

struct Outputs {
  double rtol = 0;
  std::optional<double> atol;
  std::vector<Output> tensors;
  std::vector<Layer> layers;
  bool other_optimizations = false;
};
LH_KEYS(Outputs, rtol, atol, tensors, layers, other_optimizations)

struct Side {
  std::string file;      ///< The path that was compared.
  std::string analysis;  ///< The whole text of a saved analysis.
};
LH_KEYS(Side, file, analysis)

/// The value of the key "comparison". The file's only other key is "layerheat", the version.
struct Comparison {
  Side a;
  Side b;
  bool paired = false;  ///< True if A and B ran alternately.
  std::optional<Outputs> outputs;
};
LH_KEYS(Comparison, a, b, paired, outputs)

}  // namespace layerheat::comparison_format_3
