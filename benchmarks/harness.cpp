#include "harness.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

namespace baton::bench {
namespace {

using Clock = std::chrono::steady_clock;

// Short enough that the drivers' queues never fill up and make the host wait.
constexpr benchmark::IterationCount longest_batch = 32;

}  // namespace

void add_case(std::string_view row, std::string_view size, std::string_view contender,
              std::function<void(benchmark::State&)> run) {
  const auto guarded = [run = std::move(run)](benchmark::State& state) {
    try {
      run(state);
    } catch (const Skip& reason) {
      state.SkipWithError(fmt::format("{}{}", skip_prefix, reason.what()).c_str());
    } catch (const std::exception& error) {
      state.SkipWithError(error.what());
    }
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library keeps the case.
  benchmark::RegisterBenchmark(fmt::format("{}/{}/{}", row, size, contender).c_str(), guarded)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

void measure(benchmark::State& state, const std::function<void()>& work,
             const std::function<void()>& finish) {
  work();
  finish();
  const benchmark::IterationCount batch = std::min(state.max_iterations, longest_batch);
  Clock::duration on_host{};
  while (state.KeepRunningBatch(batch)) {
    const Clock::time_point start = Clock::now();
    for (benchmark::IterationCount i = 0; i < batch; ++i) work();
    on_host += Clock::now() - start;
    finish();
  }
  state.counters["host_us"] = {std::chrono::duration<double, std::micro>{on_host}.count(),
                               benchmark::Counter::kAvgIterations};
}

std::string size_name(std::size_t count) {
  std::string_view unit;
  for (const std::string_view larger : {"K", "M", "G"}) {
    if (count == 0 || count % 1024 != 0) break;
    count /= 1024;
    unit = larger;
  }
  return fmt::format("{}{}", count, unit);
}

}  // namespace baton::bench
