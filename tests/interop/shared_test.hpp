#pragma once

#include "support/contexts.hpp"

namespace baton::test {

/// A route's test with a queue, and kernels from a line of source.
class SharedTest : public RouteTest {
 protected:
  static compute::Kernel kernel(std::string_view source) {
    return compute::Program::from_source(interop().context(), source).kernel("work");
  }
  static compute::Kernel add_one() {
    return kernel("kernel void work(global int* v) { v[get_global_id(0)] += 1; }");
  }

  compute::Queue& queue() { return queue_ ? *queue_ : queue_.emplace(interop().context()); }

 private:
  std::optional<compute::Queue> queue_;
};

}  // namespace baton::test
