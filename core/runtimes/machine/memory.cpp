#include "core/runtimes/machine/memory.h"

#include <unistd.h>

#include <algorithm>

#include "core/base/settings.h"
#include "core/base/text.h"
#include "core/model/costs/liveness.h"
#include "core/timing/roofline/roofline.h"

namespace layerheat {

std::int64_t allowed_bytes() {
  constexpr std::int64_t mebibyte = 1'048'576;
  return mebibyte * setting("LAYERHEAT_MEMORY_LIMIT",
                            sysconf(_SC_PHYS_PAGES) * getpagesize() / mebibyte * 9 / 10);
}

Result<> check_memory(const Graph& graph, DType cast, bool weights_mapped) {
  double needed = 0;
  for (const Sum& live : live_bytes(graph))
    needed = std::max(needed, static_cast<double>(live.value) / (bits_of(cast) == 16 ? 2 : 1));
  for (const Tensor& tensor : graph.tensors) {
    if (tensor.role == Role::input || (tensor.stored() && !weights_mapped))
      needed += bytes_at(tensor.type, cast);
  }
  const auto allowed = static_cast<double>(allowed_bytes());
  if (needed <= allowed) return {};
  return error(Fault::cannot_run,
               say("A run needs at least {} of memory, past the limit of {}.", bytes_text(needed),
                   bytes_text(allowed)),
               say("Use smaller inputs, or a machine with more memory; LAYERHEAT_MEMORY_LIMIT sets "
                   "the limit in MiB."));
}

}  // namespace layerheat
