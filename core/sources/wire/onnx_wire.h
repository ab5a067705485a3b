// ONNX files at wire level, so that their weights are never read.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.h"
#include "core/model/graph/node_outline.h"

namespace layerheat::wire {

enum class Resemblance : std::uint8_t { none, cut_model, model };

/// Tells how much a file looks like an ONNX model, from its outermost fields only.
Resemblance resemblance(std::string_view file);
Error incomplete_file();

/// Returns the model with each large payload replaced by external data that points back into
/// `file`. `own_name` is the location to write for `file`. `passed` is called after each such
/// payload.
Result<std::string> without_weights(
    std::string_view file, std::string_view own_name, const std::function<void()>& passed = [] {});

/// The locations of the model's external data, as the file has them.
Result<std::set<std::string>> side_files(std::string_view file);

/// The nodes of the graph and of its subgraphs.
Result<std::vector<NodeOutline>> outline_nodes(std::string_view file);

/// The element type, as ONNX numbers it, and the sizes of a tensor that the file stores.
struct StoredOutline {
  std::int64_t data_type = 0;
  std::vector<std::int64_t> sizes;
};

/// Returns the tensors that the graph and its subgraphs store.
Result<std::vector<StoredOutline>> outline_stored(std::string_view file);

}  // namespace layerheat::wire
