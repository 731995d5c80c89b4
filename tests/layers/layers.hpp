#pragma once

#include <cstddef>
#include <string>
#include <vector>

// OpenCL layers that stand in for drivers which no CPU has. `OPENCL_LAYERS` loads them; a test that links one
// reaches the same copy through these functions. The loader skips a layer that fails to load, so a test must
// check `is_active`, once it has made an OpenCL call.
#pragma GCC visibility push(default)

/// A strict `cl_khr_gl_sharing`. Each side sees poison while the other has an object, and GL goes on seeing
/// it until the program has waited for the release.
namespace baton::layers::gl_sharing {
bool is_active();
/// The rules broken since the last call. Any that are left when the process ends make it fail.
std::vector<std::string> take_violations();
/// An acquire is a violation while GL has work in flight, which a fast GL can hide. A test that can see
/// `glFinish` calls reports them, and then every acquire must follow one.
void demand_gl_finish(bool demanded);
void note_gl_finish();
}  // namespace baton::layers::gl_sharing

/// `cl_amd_bus_addressable_memory`, where a bus address is a pointer in this process.
namespace baton::layers::amd_bus {
bool is_active();
/// How many bytes can be resident at once.
void set_aperture(std::size_t bytes);
}  // namespace baton::layers::amd_bus

/// Fails one driver call, and counts references.
namespace baton::layers::faults {
bool is_active();
/// Makes the `n`th call from now fail; 0 makes none. Retains and releases are not counted, as they cannot
/// fail.
void fail_call(std::size_t n);
/// The function that was failed since `fail_call`, or null.
const char* failed_call();
/// References that the program holds to OpenCL objects.
long live_handles();
}  // namespace baton::layers::faults

#pragma GCC visibility pop
