// Short names of GPU kernels, for people to read.
#pragma once

#include <string>
#include <string_view>

namespace layerheat {

/// Returns a kernel's name demangled, and without its return type, namespaces, template arguments
/// and parameters. A generic kernel is named after the code that it wraps, as in
/// "elementwise: CUDAFunctor_add". A long name is cut, and then ends in "…".
///
/// Number formats and collectives must be read from the full name, since this one may lack them.
std::string short_kernel_name(std::string_view name);

}  // namespace layerheat
