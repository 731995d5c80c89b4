#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

namespace baton::bench {

/// Fails the run unless two RGBA8 pictures' colours agree to 35 dB. The figure becomes the counter `psnr`.
inline void require_same_picture(benchmark::State& state, std::span<const std::uint8_t> ours,
                                 std::span<const std::uint8_t> theirs) {
  if (ours.size() != theirs.size()) throw std::runtime_error{"the contenders' pictures differ in size"};
  double squares = 1;  // so that equal pictures have a finite figure
  for (std::size_t i = 0; i < ours.size(); ++i)
    if (i % 4 != 3) squares += (ours[i] - theirs[i]) * (ours[i] - theirs[i]);
  const double psnr = 10 * std::log10(255.0 * 255.0 * 0.75 * static_cast<double>(ours.size()) / squares);
  state.counters["psnr"] = psnr;
  if (psnr < 35) throw std::runtime_error{fmt::format("the picture differs from Baton's: {:.1f} dB", psnr)};
}

}  // namespace baton::bench
