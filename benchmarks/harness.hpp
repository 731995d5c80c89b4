#pragma once

#include <functional>
#include <string>
#include <string_view>

#include <benchmark/benchmark.h>

namespace baton::bench {

/// Thrown by a case that this machine cannot run. Any other exception fails the whole run.
struct Skip : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr std::string_view skip_prefix = "skipped: ";

/// Registers `row/size/contender`. The summary compares each contender with `baton` of the same row and size.
void add_case(std::string_view row, std::string_view size, std::string_view contender,
              std::function<void(benchmark::State&)> run);

/// Times `work`, with `finish` draining the device inside the timed span. The counter `host_us` is the time
/// that one call of `work` takes to return.
void measure(benchmark::State& state, const std::function<void()>& work, const std::function<void()>& finish);

/// For a case that is slow to set up: it runs once, and calls `measure_frames`.
void add_frame_case(std::string_view row, std::string_view size, std::string_view contender,
                    std::function<void(benchmark::State&)> run);

/// Reports and returns the seconds that a `frame` takes: the median over batches that each end in `finish`.
/// The counter `host_us` is the time that a frame takes to return when the device is idle. `between` runs
/// before each frame, as the game's own work, and is not part of that.
double measure_frames(
    benchmark::State& state, const std::function<void()>& frame, const std::function<void()>& finish,
    const std::function<void()>& between = [] {});

/// 4096 as "4K", 16777216 as "16M".
std::string size_name(std::size_t count);

}  // namespace baton::bench
