// How large a graph may be. Each limit is far above real use; docs/limits.md lists them.
#pragma once

#include <cstddef>

#include "core/model/graph/tensor_type.h"

namespace layerheat {

constexpr std::size_t most_nodes = 1'000'000;
constexpr int most_rank = 64;

/// These two throw a `Failure` that names the exceeded limit.
void check_node_count(std::size_t nodes);
void check_rank(const TensorType& type);

}  // namespace layerheat
