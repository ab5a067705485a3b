#include "app/cli/arguments.h"

#include <set>

#include "core/files/replacing.h"

namespace layerheat::cli {

ModelRequest Arguments::request(const std::filesystem::path& model, bool timed) const {
  const ModelRequest plain{model, inputs, learn_shapes};
  return timed ? plan.place(plain) : plain;
}

CompareRequest Arguments::compare_request() const {
  ModelRequest b = request(models.at(1));
  if (!inputs_b.tensors.empty()) b.inputs.tensors = inputs_b.tensors;
  if (!inputs_b.dims.empty()) b.inputs.dims = inputs_b.dims;
  if (!inputs_b.values.empty()) b.inputs.values = inputs_b.values;
  return {{request(models.at(0)), b},
          plan,
          profile || is_timed(look.metric.value_or(Metric::flops)),
          outputs || look.error ? std::optional(tolerance) : std::nullopt};
}

std::vector<std::filesystem::path> Arguments::files_read() const {
  auto files = models;
  files.push_back(baseline);
  files.insert(files.end(), inputs.ops_libraries.begin(), inputs.ops_libraries.end());
  files.insert(files.end(), data_files.begin(), data_files.end());
  return files;
}

Result<> Arguments::check_outputs() const {
  std::set<std::filesystem::path> named;
  for (const auto* path : {&output, &save, &trace}) {
    if (path->empty() || (path == &output && output == "-")) continue;
    std::error_code code;
    if (!named.insert(weakly_canonical(absolute(*path), code)).second && !code)
      return error(Fault::usage,
                   "Two of -o, --save and --trace name the same file. Give each its own.");
    LH_CHECK(check_replaceable(*path, path == &save ? Output::saved_analysis : Output::other,
                               files_read()));
  }
  return {};
}

}  // namespace layerheat::cli
