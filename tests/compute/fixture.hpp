#pragma once

#include <numeric>
#include <thread>

#include <baton/compute/queue.hpp>

#include "quirks.hpp"
#include "support/errors.hpp"
#include "support/glm_printing.hpp"
#include "support/kept_context.hpp"

#define EXPECT_FAILS(code, statement, ...) \
  EXPECT_TRUE(fails_with(ErrorCode::code, [&] { statement; } __VA_OPT__(, ) __VA_ARGS__))

namespace baton::test {

using namespace compute;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

template <class T = int>
std::vector<T> counting(std::size_t count, T first = 0) {
  std::vector<T> values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

/// Polls for what another thread is about to do.
inline bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{20};
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  return true;
}

/// These tests never see the user's program cache.
inline Context uncached_context(const Device& device = default_device()) {
  return Context{device, {.cache = {.folder = {}}}};
}

struct ComputeTest : testing::Test {
  Context context = kept_context({.cache = {.folder = {}}});
  Queue queue{context};

  Kernel kernel(std::string_view source, const ProgramOptions& options = {}) const {
    return Program::from_source(context, source, options).kernel("k");
  }

  /// What the program's `kernel void k(global T* out)` writes.
  template <class T = int>
  static T result_of(const Program& program) {
    Queue own{program.context()};
    const Buffer<T> out{program.context(), {.count = 1}};
    own.run(program.kernel("k"), Range{1}, out);
    return own.read(out).front();
  }
};

}  // namespace baton::test
