#pragma once

#include <cstddef>

namespace baton::test {

/// How often this thread has called `operator new`. A program that asks lists heap_counter.cpp in its
/// sources.
std::size_t heap_allocations();

}  // namespace baton::test
