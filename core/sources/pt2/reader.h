// Reads a .pt2 archive from torch.export, with no LibTorch and without its weights.
#pragma once

#include <filesystem>
#include <map>

#include "core/base/result.h"
#include "core/model/inputs/options.h"
#include "core/sources/aten/program.h"

namespace layerheat::pt2 {

struct Model {
  Graph graph;
  Program program;
};

/// What a real run showed of a node.
struct ObservedShape {
  /// The output types that all of the node's calls had in common.
  std::vector<TensorType> outputs;
  std::int64_t calls = 0;

  void add(const std::vector<TensorType>& seen);
};
/// The nodes that ran, keyed by the ids that they have in an import without a run.
using ObservedShapes = std::map<NodeId, ObservedShape>;

Result<Model> read(const std::filesystem::path& path, const InputOptions& options,
                   const ObservedShapes& observed = {});

}  // namespace layerheat::pt2
