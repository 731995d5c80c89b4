#include "support/heap_counter.hpp"

#include <cstdlib>
#include <new>

namespace {
thread_local std::size_t allocations = 0;
}

std::size_t baton::test::heap_allocations() {
  return allocations;
}

// AddressSanitizer has its own, which the drivers' other forms of new and delete must go on matching.
// The static analyser would take everything that gmock counts references to for a leak of malloc's.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__clang_analyzer__)
void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc{};
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
#endif
