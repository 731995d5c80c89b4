#pragma once

#include <baton/compute/context.hpp>

namespace baton::test {

/// The default device's context, with these options. A GPU takes most of a second to make one, so a program's
/// tests share the driver's, which stays until the process ends.
inline compute::Context kept_context(compute::ContextOptions options = {}) {
  static const auto* const kept = new compute::Context;
  return compute::Context::wrap(kept->native(), std::move(options));
}

}  // namespace baton::test
