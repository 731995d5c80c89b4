#pragma once

#include <baton/compute/context.hpp>

#include "opencl.hpp"

namespace baton::bench {

/// A context and queue on Baton's device, made without Baton.
struct RawDevice {
  cl::Device device{compute::default_device().native(), true};
  cl::Context context{device};
  cl::CommandQueue queue{context, device};
};

// A case is entered many times, and a GPU's context is slow to make.
inline const RawDevice& raw_device() {
  static const RawDevice raw;
  return raw;
}

inline const compute::Context& baton_context() {
  static const compute::Context context;
  return context;
}

}  // namespace baton::bench
