#include <glm/gtc/quaternion.hpp>

#include "fixture.hpp"
#include "intercept.hpp"

namespace baton::test {
namespace {

using Launch = ComputeTest;

struct Body {
  glm::vec4 position;
  float mass;
  std::int32_t id;
  std::array<float, 2> padding;
};

constexpr std::string_view bodies = R"(
  typedef struct { float4 position; float mass; int id; } Body;
  struct Pair { int a, b; };
  typedef float Real;
  kernel void k(global Body* out, Body body, constant struct Pair* pair, Real scale) {
    body.mass *= scale;
    body.id += pair->b;
    *out = body;
  })";

TEST_F(Launch, FillsABufferWhoseElementTypeIsADefine) {
  const Kernel fill = kernel("kernel void k(global T* out, T value) { out[get_global_id(0)] = value; }",
                             {.defines = {{"T", "float"}}});
  const Buffer<float> values{context, {.count = 384}};
  queue.run(fill, Range{384}, values, 5.0f);
  EXPECT_EQ(std::ranges::count(queue.map(values), 5.0f), 384);
  const float six = 6;
  queue.run(fill, Range{2}.starting_at(1), std::vector{Argument::of(values), Argument::of(six)});
  EXPECT_THAT(queue.read(values.slice(0, 4)), ElementsAre(5, 6, 6, 5));
}

TEST_F(Launch, PassesGlmTypesInTheDevicesLayout) {
  const Kernel apply = kernel(R"(
    typedef struct { float m[9]; } Packed;
    typedef struct { float3 x, y, z; } Padded;
    kernel void k(global float4* out, Packed a, Padded b, float3 v, float4 q, float16 big, uchar2 small, ulong wide) {
      out[0] = (float4)(b.x * v.x + b.y * v.y + b.z * v.z, dot(b.x, cross(b.y, b.z)));
      out[1] = (float4)(a.m[1], a.m[3], a.m[8], big.sd);
      out[2] = q;
      out[3] = (float4)(small.x, small.y, wide >> 40, 0);
    })");
  const glm::mat3 rows = glm::transpose(glm::mat3{23, -3, 10.4, 5, -8, 2.22, -1, 0, 34});
  glm::mat4 big{1};
  big[3].y = 7;
  const Buffer<glm::vec4> out{context, {.count = 4}};
  queue.run(apply, Range{1}, out, rows, rows, glm::vec3{1, 2, 3}, glm::quat{4, 1, 2, 3}, big,
            glm::u8vec2{8, 9}, std::uint64_t{3} << 40);
  const std::vector<glm::vec4> got = queue.read(out);
  EXPECT_LT(glm::distance(got[0], {48.2, -4.34, 101, -5822.54}), 1e-2);
  EXPECT_THAT(got,
              ElementsAre(testing::_, glm::vec4(5, -3, 34, 7), glm::vec4(1, 2, 3, 4), glm::vec4(8, 9, 3, 0)));
}

TEST_F(Launch, ChecksStructsAndTypedefsAgainstTheDevice) {
  const Program built = Program::from_source(context, bodies);
  const Buffer<Body> out{context, {.count = 2}};
  const auto pair = Buffer<glm::ivec2>::copy_of(context, std::array{glm::ivec2{1, 10}});
  const Body body{{1, 2, 3, 4}, 5, 6, {}};
  using Unpadded = std::array<float, 6>;
  for (const Program& program : {built, Program::from_binary(context, built.binary())}) {
    const Kernel k = program.kernel("k");
    queue.fill(out, {});
    queue.run(k, Range{1}, out, body, pair, 2.f);
    const Body got = queue.read(out).front();
    EXPECT_EQ(std::tuple(got.position, got.mass, got.id), std::tuple(body.position, 10.f, 16));
    const Buffer<Unpadded> wrong{context, {.count = 2}};
    EXPECT_FAILS(kernel_argument, queue.run(k, Range{1}, wrong, body, pair, 2.f), "'out'", "32", "24");
    EXPECT_FAILS(kernel_argument, queue.run(k, Range{1}, out, Unpadded{}, pair, 2.f), "'body'", "32", "24");
    EXPECT_FAILS(kernel_argument, queue.run(k, Range{1}, out, body, pair.as<int>(), 2.f), "'pair'", "8", "4");
    EXPECT_FAILS(kernel_argument, queue.run(k, Range{1}, out, body, pair, 2), "'scale'", "int");
  }
  built.verify_layout<Body>("Body",
                            {BATON_FIELD(Body, position), BATON_FIELD(Body, mass), BATON_FIELD(Body, id)});
  struct Swapped {
    int b, a;
  };
  EXPECT_FAILS(kernel_argument, built.verify_layout<Swapped>("struct Pair", {BATON_FIELD(Swapped, b)}), "'b'",
               "offset 4", "at 0");
  EXPECT_FAILS(kernel_argument, built.verify_layout<Unpadded>("Body"), "32", "24");
}

TEST_F(Launch, NamesTheArgumentThatDoesNotFit) {
  const Program program = Program::from_source(context, R"(
    kernel void points(global float3* positions) {}
    kernel void scalar(unsigned int count, global unsigned int* out) { *out = count; }
    kernel void copy(global const int* in, global int* out) {}
    kernel void paint(read_only image2d_t in, write_only image2d_t out) {}
    kernel void lenient(global void* any, global volatile ulong* restrict wide, global half* halves,
                        constant float4* table, global int* none) {})");
  const auto run = [&](const char* name, const auto&... arguments) {
    queue.run(program.kernel(name), Range{1}, arguments...);
  };
  const Buffer<int> ints{context, {.count = 12}};
  const Buffer<int> input{context, {.count = 1, .access = Access::read_only, .label = "input"}};
  const Buffer<int> output{context, {.count = 1, .access = Access::write_only, .label = "output"}};
  const Image source{context, {.width = 1, .access = Access::read_only}};
  const Image target{context, {.width = 1, .access = Access::write_only}};
  const Image line{context, {.width = 1, .type = ImageType::image_1d}};
  const Intercept<clEnqueueNDRangeKernel> launches;
  EXPECT_FAILS(kernel_argument, run("points"), "points", "1 arguments, not 0");
  EXPECT_FAILS(kernel_argument, run("points", ints.as<glm::vec3>()), "'positions'", "16 bytes", "12 bytes");
  EXPECT_FAILS(kernel_argument, run("points", ints.as<glm::ivec4>()), "'positions'", "int4");
  EXPECT_FAILS(kernel_argument, run("points", std::uint64_t{1}), "'positions'", "a value");
  EXPECT_FAILS(kernel_argument, run("points", Local<glm::vec4>{1}), "'positions'", "local memory");
  EXPECT_FAILS(kernel_argument, run("points", source), "'positions'", "an image");
  EXPECT_FAILS(kernel_argument, run("scalar", 1.f, ints.as<unsigned>()), "'count'", "float");
  EXPECT_FAILS(kernel_argument, run("scalar", -1, ints.as<unsigned>()), "'count'");
  EXPECT_FAILS(kernel_argument, run("scalar", std::size_t{1}, ints.as<unsigned>()), "'count'", "8 bytes");
  EXPECT_FAILS(kernel_argument, run("scalar", ints, ints.as<unsigned>()), "'count'", "a buffer");
  EXPECT_FAILS(kernel_argument, run("scalar", 1u, ints), "'out'");
  EXPECT_FAILS(kernel_argument, run("copy", input, input), "'out'", "'input' is read-only");
  EXPECT_FAILS(kernel_argument, run("copy", output, output), "'in'", "'output' is write-only");
  EXPECT_FAILS(kernel_argument, run("paint", target, target), "'in'", "write-only");
  EXPECT_FAILS(kernel_argument, run("paint", source, source), "'out'", "read-only");
  EXPECT_FAILS(kernel_argument, run("paint", line, target), "'in'", "image1d_t");
  EXPECT_FAILS(kernel_argument, run("paint", ints, target), "'in'", "a buffer");
  const Buffer<std::byte> vast{context, {.count = context.device().info().max_constant_bytes + 16}};
  EXPECT_FAILS(kernel_argument, run("lenient", vast, vast, vast, vast, vast), "'table'", "constant memory");
  EXPECT_FAILS(wrong_context, Queue{uncached_context()}.run(program.kernel("copy"), Range{1}, ints, ints));
  EXPECT_FAILS(invalid_argument, program.kernel("scaler"), "did you mean 'scalar'");
  EXPECT_EQ(launches.calls(), 0);

  run("points", ints.as<glm::vec4>());
  run("copy", input, output);
  run("paint", source, target);
  run("lenient", ints, ints.as<std::uint64_t>(), ints.as<std::uint16_t>(), ints.as<std::byte>(), nullptr);
  run("scalar", 5, ints.as<unsigned>());
  EXPECT_EQ(launches.calls(), 5);
  EXPECT_EQ(queue.read(ints).front(), 5);
}

TEST_F(Launch, ChecksOnlyTheCountWhereTheDriverSaysNoMore) {
  const Intercept<clGetKernelArgInfo> silent{[](auto...) { return CL_KERNEL_ARG_INFO_NOT_AVAILABLE; }};
  const Kernel k = kernel("kernel void k(global float* out, float3 v) { *out = v.z; }");
  EXPECT_EQ(k.parameters()[0].kind, ParameterKind::unknown);
  const Buffer<int> out{context, {.count = 1}};
  queue.run(k, Range{1}, out, glm::vec3{1, 2, 3});
  EXPECT_THAT(queue.read(out.as<float>()), ElementsAre(3));
  EXPECT_FAILS(kernel_argument, queue.run(k, Range{1}, out), "2 arguments");
}

TEST_F(Launch, GivesLocalMemoryInTotalOrPerItem) {
  const Kernel reverse = kernel(R"(
    kernel void k(global int* x, local int* mirror, local int* guard) {
      const size_t i = get_local_id(0), n = get_local_size(0);
      mirror[n - 1 - i] = x[get_global_id(0)];
      barrier(CLK_LOCAL_MEM_FENCE);
      guard[i] = -1;
      barrier(CLK_LOCAL_MEM_FENCE);
      x[get_global_id(0)] = mirror[i];
    })");
  std::vector<int> expected = counting(256);
  const auto values = Buffer<int>::copy_of(context, expected);
  const Range groups = Range{200}.in_groups_of(128);
  queue.run(reverse, groups, values, Local<int>::per_item(), Local<int>{128});
  std::reverse(expected.begin(), expected.begin() + 128);
  std::reverse(expected.begin() + 128, expected.end());
  const auto run = [&](const Range& range, auto local) {
    queue.run(reverse, range, values, local, Local<int>{128});
  };
  EXPECT_FAILS(kernel_argument, run(Range{256}, Local<int>::per_item()), "'mirror'", "in_groups_of");
  EXPECT_FAILS(kernel_argument, run(groups, Local<float>{128}), "'mirror'");
  EXPECT_FAILS(kernel_argument, run(groups, Local<int>{0}), "empty");
  EXPECT_FAILS(out_of_memory, run(groups, Local<int>{context.device().info().local_memory_bytes / 4}),
               "local");
  EXPECT_FAILS(out_of_range, run(groups, Local<int>::per_item(std::size_t{1} << 60)), "overflows");
  EXPECT_FAILS(out_of_range, run(Range{1}.in_groups_of(1 << 20), Local<int>{1}), "group");
  EXPECT_FAILS(out_of_range, Range{~std::size_t{0}}.in_groups_of(64), "overflows");
  EXPECT_FAILS(invalid_argument, Range{1}.in_groups_of(0));
  EXPECT_FAILS(invalid_argument, Range{8}.in_groups_of(4, 4), "dimensions");
  EXPECT_EQ(queue.read(values), expected);
}

TEST_F(Launch, DescribesKernelsAndKeepsToTheirRequiredGroup) {
  const Kernel k = kernel(R"(
    kernel __attribute__((reqd_work_group_size(4, 2, 1)))
    void k(global volatile int* out, global const float4* restrict in, local short* scratch) {
      local int shared[100];
      shared[get_local_id(0)] = get_local_size(0) * 10 + get_local_size(1);
      barrier(CLK_LOCAL_MEM_FENCE);
      *out = shared[3 - get_local_id(0)];
    })");
  EXPECT_THAT(k.attributes(), HasSubstr("reqd_work_group_size"));
  EXPECT_THAT(k.limits().required_group, ElementsAre(4, 2, 1));
  EXPECT_GE(k.limits().max_group_size, 8);
  EXPECT_GE(k.limits().local_memory_bytes, 400);
  EXPECT_GE(k.limits(context.device()).preferred_group_multiple, 1);
  EXPECT_FALSE(k.limits().max_range);
  ASSERT_EQ(k.parameters().size(), 3);
  EXPECT_TRUE(k.parameters()[0].is_volatile);
  EXPECT_EQ(k.parameters()[1], (ParameterInfo{"in", "float4*", ParameterKind::global_pointer,
                                              value_type_of<glm::vec4>, Access::read_only, true}));
  EXPECT_EQ(k.parameters()[2].kind, ParameterKind::local_pointer);

  const Buffer<int> out{context, {.count = 1}};
  const auto run = [&](const Range& range) { queue.run(k, range, out, nullptr, Local<short>::per_item()); };
  run(Range{8, 4});
  EXPECT_THAT(queue.read(out), ElementsAre(42));
  EXPECT_FAILS(invalid_argument, run(Range{9, 4}), "whole number");
  EXPECT_FAILS(invalid_argument, run(Range{8, 4}.in_groups_of(2, 2)), "requires groups of 4x2x1");
}

}  // namespace
}  // namespace baton::test
