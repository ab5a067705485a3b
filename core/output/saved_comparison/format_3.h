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
  bool tolerances_given = false;
  std::string precision;  ///< The coarsest number format of the two models.
};
LH_KEYS(Outputs, rtol, atol, tensors, layers, other_optimizations, tolerances_given, precision)

struct Side {
  std::string file;      ///< The path that was compared.
  std::string analysis;  ///< The whole text of a saved analysis.
  std::string name;      ///< The user's name for the side, or empty.
  std::string cast;      ///< The type that the side was converted to for its outputs.
};
LH_KEYS(Side, file, analysis, name, cast)

struct Comparison {
  Side a;
  Side b;
  bool paired = false;  ///< True if A and B ran alternately.
  std::optional<Outputs> outputs;
};
LH_KEYS(Comparison, a, b, paired, outputs)

struct File {
  int layerheat = 0;  ///< The version comes first, where earlier releases look for it.
  Comparison comparison;
};
LH_KEYS(File, layerheat, comparison)

struct Variant {
  std::string name;
  std::string code;
  std::string problem;     ///< Empty if it was measured.
  std::string comparison;  ///< The name of its saved comparison in the same folder, or empty.
};
LH_KEYS(Variant, name, code, problem, comparison)

/// The file tuning.json in the folder of a saved tuning.
struct Tuning {
  std::optional<int> layerheat_tuning;  ///< The version.
  std::string model;
  std::vector<Variant> variants;
};
LH_KEYS(Tuning, layerheat_tuning, model, variants)

}  // namespace layerheat::comparison_format_3
