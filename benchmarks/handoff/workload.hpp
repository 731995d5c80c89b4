#pragma once

#include <glm/vec4.hpp>

#include <baton/compute/program.hpp>
#include <baton/interop/route.hpp>

#include "harness.hpp"
#include "opengl.hpp"

// One round trip with three buffers and two 1080p images, and next to no work. The kernel adds 1 to the first
// buffer's count and writes that to the other two and, with a pixel of the input, to the output. GL then
// copies the count back from the second buffer to the first, so each side needs what the other did last.
namespace baton::bench::handoff {

inline constexpr std::size_t buffer_count = 1 << 20;
inline constexpr std::size_t buffer_bytes = buffer_count * sizeof(int);
inline constexpr glm::uvec2 picture_size{1920, 1080};
inline constexpr std::size_t picture_bytes = std::size_t{picture_size.x} * picture_size.y * 8;

/// The three buffers, the input and the output.
using Names = std::array<GLuint, 5>;
inline constexpr std::array accesses{Access::read_write, Access::read_write, Access::read_write,
                                     Access::read_only, Access::write_only};

compute::Kernel make_kernel(const compute::Context& context);

/// Times `round_trip` with GL's step after it, then throws unless GL sees the values of that many trips.
void measure_trips(benchmark::State& state, const render::Context& gl, const Names& names,
                   const std::function<void()>& round_trip);

/// The driver calls of `route`, written by hand. On `external-memory` they are those of `Sync::semaphores`.
void run_raw(benchmark::State& state, const render::Context& gl, const compute::Context& cl,
             interop::Route route);
/// `cl_khr_gl_sharing` with one acquire and one release for each object.
void run_one_by_one(benchmark::State& state, const render::Context& gl, const compute::Context& cl);

}  // namespace baton::bench::handoff
