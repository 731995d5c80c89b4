#include "harness.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/core.h>

namespace baton::bench {
namespace {

using Clock = std::chrono::steady_clock;

// Short enough that the drivers' queues never fill up and make the host wait.
constexpr benchmark::IterationCount longest_batch = 16;

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

benchmark::internal::Benchmark* register_case(std::string_view row, std::string_view size,
                                              std::string_view contender,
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
  return benchmark::RegisterBenchmark(fmt::format("{}/{}/{}", row, size, contender).c_str(), guarded)
      ->Unit(benchmark::kMicrosecond);
}

}  // namespace

void add_case(std::string_view row, std::string_view size, std::string_view contender,
              std::function<void(benchmark::State&)> run) {
  register_case(row, size, contender, std::move(run))->UseRealTime();
}

void add_frame_case(std::string_view row, std::string_view size, std::string_view contender,
                    std::function<void(benchmark::State&)> run) {
  register_case(row, size, contender, std::move(run))->UseManualTime()->Iterations(1);
}

double measure_frames(benchmark::State& state, const std::function<void()>& frame,
                      const std::function<void()>& finish, const std::function<void()>& between) {
  using Seconds = std::chrono::duration<double>;
  std::vector<double> on_host;
  const auto time_batch = [&](int frames) {
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < frames; ++i) {
      between();
      const Clock::time_point called = Clock::now();
      frame();
      if (i == 0) on_host.push_back(Seconds{Clock::now() - called}.count());
    }
    finish();
    return Seconds{Clock::now() - start}.count() / frames;
  };
  time_batch(1);
  const double first = time_batch(1);
  constexpr double batch_seconds = 0.05;
  const int frames = static_cast<int>(std::clamp<double>(batch_seconds / first, 1, longest_batch));
  std::vector<double> batches{frames == 1 ? first : time_batch(frames)};
  while (batches.size() < (first > 1 ? 3 : 7)) batches.push_back(time_batch(frames));
  while (state.KeepRunning()) state.SetIterationTime(median(batches));
  state.counters["host_us"] = median(on_host) * 1e6;
  return median(batches);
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
