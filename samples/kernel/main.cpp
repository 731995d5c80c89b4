// A kernel with no GL: throws darts at a square, and estimates pi from those that land in its circle.
#include <iostream>
#include <numeric>

#include <baton/compute/queue.hpp>

namespace {

constexpr const char* darts_source = R"(
#include "baton/random.cl"

kernel void throw_darts(global uint* hits, uint darts) {
  Random random = random_stream(1, get_global_id(0));
  uint count = 0;
  for (uint dart = 0; dart < darts; ++dart)
    count += length((float2)(random_float(&random), random_float(&random))) < 1;
  hits[get_global_id(0)] = count;
})";

}  // namespace

int main() try {
  using namespace baton::compute;
  constexpr unsigned throwers = 16'384;
  constexpr unsigned darts = 256;

  const Context context;
  Queue queue{context};
  const Kernel throw_darts = Program::from_source(context, darts_source).kernel("throw_darts");
  const Buffer<unsigned> hits{context, {.count = throwers}};

  // The arguments are checked against the kernel's: a float for `darts` would be an error.
  queue.run(throw_darts, Range{throwers}, hits, darts);
  const std::vector<unsigned> counts = queue.read(hits);
  std::cout << "pi " << 4 * std::accumulate(counts.begin(), counts.end(), 0.0) / throwers / darts << " on "
            << context.device().info().name << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
