#include <random>

#include <baton/compute/algorithms/compact.hpp>
#include <baton/compute/algorithms/histogram.hpp>
#include <baton/compute/algorithms/scan.hpp>
#include <baton/compute/algorithms/sort.hpp>

#include "fixture.hpp"
#include "intercept.hpp"
#include "support/scoped_variable.hpp"

namespace baton::test {
namespace {

using AlgorithmDevices = ComputeTest;

// Makes each algorithm once, and compares it with the standard library on each device of the context.
void check_every_algorithm(const Context& context) {
  using Words = std::vector<std::uint32_t>;
  Words input(30'011);
  std::ranges::generate(input, [engine = std::mt19937{7}]() mutable { return engine() % 1000; });
  Words sorted = input;
  std::ranges::sort(sorted);
  Words sums(input.size());
  std::inclusive_scan(input.begin(), input.end(), sums.begin());
  Words odd = input;
  std::erase_if(odd, [](std::uint32_t word) { return word % 2 == 0; });
  Words tallies(10);
  for (const std::uint32_t word : input) ++tallies[word / 100];

  Sorter<std::uint32_t> sorter{context, {.capacity = input.size()}};
  Scanner<std::uint32_t> scanner{context};
  Compactor<std::uint32_t> compactor{context, "x & 1"};
  Histogram<std::uint32_t> histogram{context, tallies.size()};
  for (const Device& device : context.devices()) {
    Queue queue{context, {.device = device}};
    const auto words = Buffer<std::uint32_t>::copy_of(context, input);
    const Buffer<std::uint32_t> output{context, {.count = input.size()}};
    const Buffer<std::uint32_t> counts{context, {.count = tallies.size()}};
    scanner.inclusive(queue, words, output);
    EXPECT_EQ(queue.read(output), sums);
    compactor.compact(queue, words, output, counts);
    EXPECT_EQ(queue.read(output.slice(0, queue.read(counts).front())), odd);
    histogram.tally(queue, words, {0, 1000}, counts);
    EXPECT_EQ(queue.read(counts), tallies);
    sorter.sort(queue, words);
    EXPECT_EQ(queue.read(words), sorted);
  }
}

TEST_F(AlgorithmDevices, AreAnyOfAContexts) {
  if (context.device().info().max_sub_devices < 2) GTEST_SKIP() << "the device cannot be split";
  check_every_algorithm(Context::spanning(context.device().split_by_counts({1, 1}), context.options()));
}

// As a device does that is short of registers.
TEST_F(AlgorithmDevices, MayAllowAKernelLessThanTheirWidestGroup) {
  const ScopedVariable wide_groups{"BATON_KERNEL_SHAPE", "gpu"};
  const Intercept<clGetKernelWorkGroupInfo> limit{
      [](auto real, cl_kernel kernel, cl_device_id device, auto name, auto room, void* value, auto size) {
        const cl_int status = real(kernel, device, name, room, value, size);
        if (name == CL_KERNEL_WORK_GROUP_SIZE) *static_cast<std::size_t*>(value) = 192;
        return status;
      }};
  std::size_t widest = 0;
  const Intercept<clEnqueueNDRangeKernel> launches{[&](auto real, auto commands, auto kernel, auto axes,
                                                       auto offset, auto range, auto group, auto... events) {
    if (group) widest = std::max(widest, *group);
    return real(commands, kernel, axes, offset, range, group, events...);
  }};
  check_every_algorithm(context);
  EXPECT_EQ(widest, 128);
}

}  // namespace
}  // namespace baton::test
