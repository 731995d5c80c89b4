#include <algorithm>

#include <glm/vec4.hpp>

#include <baton/compute/queue.hpp>

#include "compute/devices.hpp"
#include "harness.hpp"

// A small kernel with six arguments, all of which are set at every launch.
namespace baton::bench {
namespace {

using namespace compute;

constexpr std::size_t group = 64;
constexpr std::string_view launch_source = R"(
  typedef struct { float scale, bias; } Line;
  kernel void mix_in(global const float* a, global const float* b, global float* out, float4 weights, Line line,
                     uint count) {
    const uint i = get_global_id(0);
    if (i < count) out[i] = (a[i] * weights.x + b[i] * weights.w) * line.scale + line.bias;
  })";

struct Line {
  float scale, bias;
};

constexpr glm::vec4 weights{2, 0, 0, 3};
constexpr Line line{10, 1};

void verify(const std::vector<float>& out) {
  if (std::ranges::any_of(out, [](float value) { return value != (2 + 3) * line.scale + line.bias; }))
    throw std::runtime_error{"the kernel's result is wrong"};
}

void with_baton(benchmark::State& state, std::uint32_t count) {
  const Context& context = baton_context();
  Queue queue{context};
  const Kernel kernel = Program::from_source(context, launch_source).kernel("mix_in");
  const std::vector<float> ones(count, 1);
  const auto a = Buffer<float>::copy_of(context, ones);
  const auto b = Buffer<float>::copy_of(context, ones);
  const Buffer<float> out{context, {.count = count}};
  measure(
      state, [&] { queue.run(kernel, Range{count}.in_groups_of(group), a, b, out, weights, line, count); },
      [&] { queue.finish(); });
  verify(queue.read(out));
}

void by_hand(benchmark::State& state, std::uint32_t count) {
  const RawDevice& raw = raw_device();
  const cl::Program program{raw.context, std::string{launch_source}};
  check(program.build("-cl-std=CL1.2"), "raw", "clBuildProgram");
  const cl::Kernel kernel{program, "mix_in"};
  std::vector<float> host(count, 1);
  const std::size_t bytes = count * sizeof(float);
  const cl::Buffer a{raw.context, CL_MEM_COPY_HOST_PTR, bytes, host.data()};
  const cl::Buffer b{raw.context, CL_MEM_COPY_HOST_PTR, bytes, host.data()};
  const cl::Buffer out{raw.context, CL_MEM_READ_WRITE, bytes};
  const std::size_t items = count;
  const auto launch = [&] {
    cl_uint index = 0;
    for (const cl::Buffer* buffer : {&a, &b, &out})
      clSetKernelArg(kernel(), index++, sizeof(cl_mem), static_cast<const void*>(&(*buffer)()));
    clSetKernelArg(kernel(), 3, sizeof weights, &weights);
    clSetKernelArg(kernel(), 4, sizeof line, &line);
    clSetKernelArg(kernel(), 5, sizeof count, &count);
    clEnqueueNDRangeKernel(raw.queue(), kernel(), 1, nullptr, &items, &group, 0, nullptr, nullptr);
  };
  measure(state, launch, [&] { clFinish(raw.queue()); });
  raw.queue.enqueueReadBuffer(out, CL_TRUE, 0, bytes, host.data());
  verify(host);
}

const bool has_launch_cases = [] {
  for (const std::uint32_t count : {64, 1 << 16}) {
    add_case("launch", size_name(count), "baton", [=](benchmark::State& state) { with_baton(state, count); });
    add_case("launch", size_name(count), "raw", [=](benchmark::State& state) { by_hand(state, count); });
  }
  return true;
}();

}  // namespace
}  // namespace baton::bench
