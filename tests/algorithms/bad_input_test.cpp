#include <cmath>

#include <baton/compute/algorithms/compact.hpp>
#include <baton/compute/algorithms/histogram.hpp>
#include <baton/compute/algorithms/kernel_shape.hpp>
#include <baton/compute/algorithms/scan.hpp>
#include <baton/compute/algorithms/sort.hpp>

#include "device_test.hpp"
#include "support/errors.hpp"
#include "support/scoped_variable.hpp"

namespace baton::test {
namespace {

using namespace compute;
using enum ErrorCode;

class BadAlgorithmInput : public DeviceTest {
 protected:
  static constexpr std::size_t length = 10'000;

  /// The action fails with `code` and `phrase`, and has changed nothing.
  void refuses(ErrorCode code, std::string_view phrase, const std::function<void()>& action) {
    EXPECT_TRUE(fails_with(code, action, phrase)) << phrase;
    EXPECT_TRUE(holds(first, contents));
    EXPECT_TRUE(holds(second, contents));
    EXPECT_TRUE(holds(small, {3, 2, 1}));
  }

  /// `use` is refused each kind of buffer that it cannot write.
  void refuses_to_write(std::size_t size, const std::function<void(const Buffer<Word>&)>& use) {
    refuses(access_denied, "fixed",
            [&] { use({context, {.count = size, .access = Access::read_only, .label = "fixed"}}); });
    refuses(wrong_context, "foreign", [&] { use({Context{}, {.count = size, .label = "foreign"}}); });
    Buffer<Word> released{context, {.count = size, .label = "released"}};
    released.set_acquired(false);
    refuses(not_acquired, "released", [&] { use(released); });
  }

  std::vector<Word> contents = random_values(length);
  Buffer<Word> first = upload(contents, "first");
  Buffer<Word> second = upload(contents, "second");
  Buffer<Word> small = upload<Word>({3, 2, 1}, "small");
};

TEST_F(BadAlgorithmInput, LeavesASorterUsable) {
  Sorter<Word> sorter{context, {.capacity = length}};
  Sorter<Word> tiny{context, {.capacity = 3, .with_values = false}};
  Queue foreign{Context{}};
  refuses(wrong_context, "queue", [&] { sorter.sort(foreign, first); });
  refuses(out_of_range, "first", [&] { sorter.sort(queue, first, {.count = length + 1}); });
  refuses(out_of_range, "first", [&] { sorter.sort(queue, first, {.count = SIZE_MAX}); });
  refuses(out_of_range, "small", [&] { sorter.sort(queue, first, small); });
  refuses(out_of_range, "element 3", [&] { sorter.sort(queue, first, {Count::on_device({small, 3})}); });
  refuses(out_of_range, "capacity is 3", [&] { tiny.sort(queue, first); });
  refuses(out_of_range, "at most", [&] { Sorter<Word>(context, {.capacity = SIZE_MAX}); });
  refuses(invalid_argument, "with_values", [&] { tiny.sort(queue, small, first); });
  refuses(invalid_argument, "overlaps", [&] { sorter.sort(queue, first, first.as<float>()); });
  refuses(invalid_argument, "overlaps",
          [&] { sorter.sort(queue, first, second, {Count::on_device(second)}); });
  for (const unsigned bits : {0, 33})
    refuses(invalid_argument, "key_bits", [&] { sorter.sort(queue, first, {.key_bits = bits}); });
  refuses_to_write(length, [&](const Buffer<Word>& values) { sorter.sort(queue, first, values); });
  tiny.sort(queue, small);
  EXPECT_TRUE(holds(small, {1, 2, 3}));
}

TEST_F(BadAlgorithmInput, LeavesAScannerUsable) {
  Scanner<Word> scanner{context};
  const Buffer<Word> unreadable{context, {.count = 1, .access = Access::write_only}};
  refuses(out_of_range, "small", [&] { scanner.inclusive(queue, first, small); });
  refuses(out_of_range, "small", [&] { scanner.reduce(queue, first, {small, SIZE_MAX}); });
  refuses(access_denied, "write-only", [&] { scanner.reduce(queue, unreadable, small); });
  refuses(invalid_argument, "overlaps", [&] { scanner.exclusive(queue, first, second, {.total = second}); });
  const std::size_t step = context.device().info().alignment_bytes / sizeof(Word);
  const Buffer<Word> front = first.sub_buffer(0, 2 * step);
  refuses(invalid_argument, "overlaps",
          [&] { scanner.inclusive(queue, front, first.sub_buffer(step, 2 * step)); });
  refuses(kernel_argument, "slice", [&] { scanner.inclusive(queue, first.slice(1, 5000), second); });
  refuses_to_write(length, [&](const Buffer<Word>& output) { scanner.inclusive(queue, first, output); });
  refuses_to_write(1, [&](const Buffer<Word>& result) { scanner.reduce(queue, first, result); });
  scanner.exclusive(queue, small, small, {.count = 2, .total = Element{small, 2}});
  EXPECT_TRUE(holds(small, {0, 3, 5}));
}

TEST_F(BadAlgorithmInput, LeavesACompactorUsable) {
  Compactor<Word> compactor{context, "x & 1"};
  refuses(build_failed, "nonsense", [&] { Compactor<Word>(context, "x < nonsense"); });
  refuses(out_of_range, "small", [&] { compactor.compact(queue, first, small, second); });
  refuses(out_of_range, "small", [&] { compactor.compact_by(queue, first, small, second, small); });
  refuses(invalid_argument, "overlaps", [&] { compactor.compact(queue, first, first, small); });
  refuses(invalid_argument, "overlaps", [&] { compactor.indices(queue, first, second, second); });
  refuses_to_write(1, [&](const Buffer<Word>& kept) { compactor.compact(queue, first, second, kept); });
  compactor.compact(queue, upload<Word>({8, 9}), small, {small, 2});
  EXPECT_TRUE(holds(small, {9, 2, 1}));
}

TEST_F(BadAlgorithmInput, LeavesAHistogramUsable) {
  Histogram<Word> integers{context, 3};
  Histogram<float> floats{context, 3};
  refuses(invalid_argument, "bins", [&] { Histogram<Word>(context, 0); });
  refuses(out_of_range, "3 bins", [&] { integers.tally(queue, first, {0, 9}, second); });
  refuses(invalid_argument, "overlaps", [&] { integers.tally(queue, small, {0, 9}, small); });
  for (const Interval interval : {Interval{1, 1}, {2, 1}, {0, NAN}, {-1, 5}, {0, 0.5}, {0, 0x1p33}})
    refuses(invalid_argument, "interval", [&] { integers.tally(queue, first, interval, small); });
  for (const Interval interval : {Interval{2, 1}, {NAN, 1}, {0, INFINITY}, {-3e38, 3e38}, {1, 1 + 1e-12}})
    refuses(invalid_argument, "interval", [&] { floats.tally(queue, first.as<float>(), interval, small); });
  refuses_to_write(3, [&](const Buffer<Word>& counts) { integers.tally(queue, first, {0, 9}, counts); });
  refuses(wrong_context, "foreign",
          [&] { integers.tally(queue, {Context{}, {.count = 1, .label = "foreign"}}, {0, 9}, small); });
  integers.tally(queue, upload<Word>({8, 0, 9, 6}), {0, 9}, small);
  EXPECT_TRUE(holds(small, {1, 0, 2}));
}

TEST_F(BadAlgorithmInput, NamesTheShapesThatExist) {
  for (const auto& [name, shape] : {std::pair{"cpu", KernelShape::cpu}, {"gpu", KernelShape::gpu}}) {
    const ScopedVariable forced{"BATON_KERNEL_SHAPE", name};
    EXPECT_EQ(kernel_shape(context.device()), shape);
  }
  const ScopedVariable forced{"BATON_KERNEL_SHAPE", "wide"};
  refuses(invalid_argument, "cpu or gpu", [&] { kernel_shape(context.device()); });
}

/// Wrong on purpose, and so disabled: they run only to show that the Oclgrind cases can fail.
class FaultyKernel : public DeviceTest {
 protected:
  void run(const std::string& statement) {
    const Buffer<Word> words = upload<Word>({0, 0, 7});
    const std::string source = "kernel void faulty(global uint* words) { " + statement + "; }";
    queue.run(Program::from_source(context, source).kernel("faulty"), Range{2}, words);
    EXPECT_EQ(queue.read(words).back(), 7);
  }
};

TEST_F(FaultyKernel, DISABLED_Races) {
  run("words[0] = get_global_id(0)");
}

TEST_F(FaultyKernel, DISABLED_Overruns) {
  run("words[get_global_id(0)] = words[2 + get_global_id(0)]");
}

}  // namespace
}  // namespace baton::test
