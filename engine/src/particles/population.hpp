#pragma once

#include <baton/engine/scene.hpp>

namespace baton {

inline constexpr double largest_ring = 2e9;

/// The most particles of one instance that can be alive at once, as far as a valid scene can tell.
double most_alive(const Scene& scene, const Emitter& emitter);

/// The slots of one instance's ring: the emitter's `capacity`, or else enough that no birth is dropped.
std::uint32_t ring_capacity(const Scene& scene, const Emitter& emitter);

}  // namespace baton
