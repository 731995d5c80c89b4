// The row `floor`: what the device can do at best with the two things that a frame is made of.
#include <baton/compute/queue.hpp>

#include "harness.hpp"

namespace baton::bench {
namespace {

constexpr std::string_view floor_kernels = R"(
#include "baton/hash.cl"
#include "engine/wide_atomics.cl"
kernel void rewrite(global uint4* words) { words[get_global_id(0)] += 1; }
kernel void scatter(global ulong* sums) {
  add_wide(sums + mul_hi(hash_uint(get_global_id(0)), 1920u * 1080u), 1);
}
)";

template <class Element>
void measure_floor(benchmark::State& state, const char* name, const char* counter, double units_per_item) {
  const compute::Context context;
  compute::Queue queue{context};
  const std::size_t items = context.device().info().kind == compute::DeviceKind::cpu ? 1 << 22 : 1 << 27;
  const compute::Buffer<Element> memory{context, {.count = items}};
  queue.fill(memory, Element{});
  const compute::Kernel kernel = compute::Program::from_source(context, floor_kernels).kernel(name);
  const double seconds = measure_frames(
      state, [&] { queue.run(kernel, compute::Range{items}.in_groups_of(256), memory); },
      [&] { queue.finish(); });
  state.counters[counter] = seconds * 1e12 / (units_per_item * static_cast<double>(items));
}

const bool has_floor_cases = [] {
  add_frame_case("floor", "bytes", "raw", [](benchmark::State& state) {
    measure_floor<glm::uvec4>(state, "rewrite", "ps_a_byte", 2 * sizeof(glm::uvec4));
  });
  add_frame_case("floor", "atomics", "raw", [](benchmark::State& state) {
    measure_floor<std::uint64_t>(state, "scatter", "ps_an_atomic", 1);
  });
  return true;
}();

}  // namespace
}  // namespace baton::bench
