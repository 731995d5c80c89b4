#pragma once

#include <baton/compute/program.hpp>

#include "opencl.hpp"

namespace baton::compute {

struct Kernel::State {
  cl::Kernel handle;
  Context context;
  std::string name;
  cl_uint argument_count = 0;
};

}  // namespace baton::compute
