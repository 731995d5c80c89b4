#pragma once

#include <baton/compute/memory.hpp>

#include "opencl.hpp"

namespace baton::compute {

struct Memory::State {
  cl::Memory handle;
  Context context;
  std::string label;
  Access access = Access::read_write;
  std::size_t size_bytes = 0;
  bool acquired = true;

  /// The handle, once it is known that a queue of `user` may touch it.
  cl_mem usable_in(const Context& user) const;
};

}  // namespace baton::compute
