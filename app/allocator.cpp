// Gives mimalloc the small blocks of the programs that hold a graph, which has millions of them.
// The runtimes' workers keep the system's allocator, so that a model is timed as its users run it.
#include <malloc.h>
#include <mimalloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <new>

#include "core/base/host.h"

// NOLINTBEGIN(*-no-malloc,readability-inconsistent-declaration-parameter-name)

namespace {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;

/// Asks for huge pages inside a block. Faults on small pages took a tenth of the time for a large
/// graph or trace.
void* with_huge_pages(void* block, std::size_t size) {
  void* start = block;
  if (block != nullptr && std::align(huge_page_bytes, huge_page_bytes, start, size) != nullptr)
    madvise(start, size - (size % huge_page_bytes), MADV_HUGEPAGE);
  return block;
}

}  // namespace

/// The library's other forms of `new` call this one. mimalloc's own `new` cannot throw, and it
/// would grant an absurd size from a damaged file, which the system refuses.
void* operator new(std::size_t size) {
  if (void* block =
          size < huge_page_bytes ? mi_malloc(size) : with_huge_pages(std::malloc(size), size))
    return block;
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
