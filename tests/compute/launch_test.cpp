#include <baton/compute/queue.hpp>

#include "support/errors.hpp"

namespace baton::test {
namespace {

using namespace compute;

TEST(Launch, FillsABufferWhoseElementTypeIsADefine) {
  const Context context;
  Queue queue{context};
  const Kernel fill =
      Program::from_source(context,
                           "kernel void fill(global T* out, T value) { out[get_global_id(0)] = value; }",
                           {.defines = {{"T", "float"}}})
          .kernel("fill");
  const Buffer<float> values{context, {.count = 384}};
  queue.run(fill, Range{384}, values, 5.0f);
  EXPECT_EQ(queue.read(values), std::vector<float>(384, 5));
  EXPECT_TRUE(fails_with(ErrorCode::kernel_argument, [&] { queue.run(fill, Range{384}, values); }, "fill"));
}

}  // namespace
}  // namespace baton::test
