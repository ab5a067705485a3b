// Gives mimalloc the small blocks of the programs that hold a graph, which has millions of them.
// The runtimes' workers keep the system's allocator, so that a model is timed as its users run it.
#include <malloc.h>
#include <mimalloc.h>

#include <cstdlib>
#include <new>

#include "core/base/host.h"

// NOLINTBEGIN(*-no-malloc,readability-inconsistent-declaration-parameter-name)

/// The library's other forms of `new` call this one. mimalloc's own `new` cannot throw, and it
/// would grant an absurd size from a damaged file, which the system refuses.
void* operator new(std::size_t size) {
  constexpr std::size_t large_bytes = std::size_t{2} << 20U;
  if (void* block = size < large_bytes ? mi_malloc(size) : std::malloc(size)) return block;
  throw std::bad_alloc();
}

void operator delete(void* block) noexcept {
  mi_is_in_heap_region(block) ? mi_free(block) : std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

// NOLINTEND(*-no-malloc,readability-inconsistent-declaration-parameter-name)

void layerheat::give_back_memory() {
  mi_collect(true);
  malloc_trim(0);
}
