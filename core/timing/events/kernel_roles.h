// Tells from a GPU kernel's name what the kernel does. A name gives no sizes, and so no counts.
#pragma once

#include <string_view>

#include "core/model/graph/operation.h"

namespace layerheat {

/// A kernel's job in a model. It is finer than a node's `Kind`.
enum class KernelRole : std::uint8_t {
  unknown,
  product,
  product_tail,  ///< Adds up the partial results of the product before it.
  experts,       ///< The products of a mixture's experts.
  routing,       ///< Chooses the experts, and sorts the tokens to them and back.
  convolution,
  attention,
  cache_write,
  rotary,
  norm,
  pool,
  embedding,
  collective,
  copy,
  selection,
  reduction,
  elementwise,
};

/// Takes a kernel's full name, mangled or not, or the name of the operator that launches it.
KernelRole kernel_role(std::string_view name);
Kind kind_of_role(KernelRole role);

/// Whether the kernel exchanges data with other GPUs.
bool is_collective_kernel(std::string_view name);

/// Whether this is a pointwise or reducing kernel of Inductor that passes over each of its operands
/// whole. A kernel that gathers or slices reads only a part of them.
bool streams_its_operands(std::string_view name);

}  // namespace layerheat
