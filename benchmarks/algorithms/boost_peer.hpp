#pragma once

#include <cstdint>

#include <baton/compute/queue.hpp>

/// Boost.Compute's algorithms on Baton's queue and buffers. Its headers are slow, so one file includes them.
namespace baton::bench::boost_peer {

using Words = compute::Buffer<std::uint32_t>;

void sort(compute::Queue& queue, const Words& keys, const Words& values);
void exclusive_scan(compute::Queue& queue, const Words& input, const Words& output);
/// Returns how many it kept.
std::size_t keep_odd(compute::Queue& queue, const Words& input, const Words& output);

}  // namespace baton::bench::boost_peer
