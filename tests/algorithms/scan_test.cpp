// The algorithms that read their input in one or two sweeps: scan, reduce, compact and histogram.

#include <algorithm>
#include <cmath>
#include <numeric>

#include <baton/compute/algorithms/compact.hpp>
#include <baton/compute/algorithms/histogram.hpp>
#include <baton/compute/algorithms/scan.hpp>

#include "device_test.hpp"

namespace baton::test {
namespace {

using namespace compute;

class Scan : public DeviceTest {
 protected:
  /// Compares an inclusive scan, an exclusive one in place, its total and a reduction with <numeric>'s.
  template <class T, class Combine>
  void check(Scanner<T>& scanner, const std::vector<T>& values, T identity, Combine combine) {
    SCOPED_TRACE(testing::Message() << values.size() << " values from " << identity);
    const Buffer<T> input = upload(guarded(values));
    const Buffer<T> output = upload(guarded<T>({}, values.size()));
    const Buffer<T> results = upload(guarded<T>({}, 2));
    scanner.reduce(queue, input, results, values.size());
    scanner.inclusive(queue, input, output, {.count = values.size()});
    scanner.exclusive(queue, input, input, {.count = values.size(), .total = Element{results, 1}});

    std::vector<T> expected(values.size());
    std::inclusive_scan(values.begin(), values.end(), expected.begin(), combine, identity);
    EXPECT_TRUE(holds(output, guarded(expected)));
    const T total = values.empty() ? identity : expected.back();
    EXPECT_TRUE(holds(results, guarded<T>({total, total})));
    std::exclusive_scan(values.begin(), values.end(), expected.begin(), identity, combine);
    EXPECT_TRUE(holds(input, guarded(expected)));
  }

  template <class T>
  void check_extremes(const std::vector<T>& values, T least, T greatest) {
    Scanner<T> lows{context, Operation::min};
    Scanner<T> highs{context, Operation::max};
    for (const std::vector<T>& input : {values, std::vector<T>{}}) {
      check(lows, input, greatest, [](T a, T b) { return b < a ? b : a; });
      check(highs, input, least, [](T a, T b) { return b > a ? b : a; });
    }
  }

  /// A random walk, which keeps setting new records.
  template <class T>
  std::vector<T> walk(T start) {
    std::vector<T> values(is_simulated() ? 600 : 50'021);
    for (T& value : values) value = start = start + static_cast<T>(random() % 101) - 50;
    return values;
  }
};

TEST_F(Scan, SumsAtEveryLength) {
  Scanner<Word> scanner{context};
  for (const std::size_t length : lengths()) check(scanner, random_values(length), 0u, std::plus{});
}

TEST_F(Scan, SumsSignedValuesAndFloats) {
  Scanner<std::int32_t> integers{context};
  check(integers, walk(0), 0, std::plus{});
  // Small whole numbers add exactly in any order.
  std::vector<float> values = walk(0.0f);
  std::adjacent_difference(values.begin(), values.end(), values.begin());
  Scanner<float> floats{context};
  check(floats, values, 0.0f, std::plus{});
}

TEST_F(Scan, FindsExtremesAndPassesOverNans) {
  check_extremes(walk(0x80000000u), 0u, UINT32_MAX);
  check_extremes(walk(0), INT32_MIN, INT32_MAX);
  std::vector<float> values = walk(0.5f);
  for (std::size_t i = 0; i < values.size(); i += 7) values[i] = NAN;
  check_extremes(values, -INFINITY, INFINITY);
}

TEST_F(Scan, RoundsFloatsCloselyAndAlikeWhereverTheCountComesFrom) {
  std::vector<float> values(long_length());
  for (float& value : values) value = static_cast<float>(random() % 1000) / 999;
  const Buffer<float> input = upload(guarded(values, 2 * values.size()));
  const Buffer<float> first = upload(guarded<float>({}, 2 * values.size()));
  const Buffer<float> second = upload(guarded<float>({}, 2 * values.size()));
  const Buffer<float> sums = upload<float>({0, 0});
  const Buffer<Word> counter = upload<Word>({static_cast<Word>(values.size())});
  Scanner<float> scanner{context};
  scanner.inclusive(queue, input, first, {.count = values.size()});
  scanner.inclusive(queue, input, second, {.count = Count::on_device(counter)});
  scanner.reduce(queue, input, {sums, 0}, values.size());
  scanner.reduce(queue, input, {sums, 1}, Count::on_device(counter));

  const std::vector<float> scanned = queue.read(first);
  EXPECT_TRUE(holds(second, scanned));
  EXPECT_TRUE(holds(sums, std::vector<float>(2, queue.read(sums)[0])));
  const double exact = std::accumulate(values.begin(), values.end(), 0.0);
  EXPECT_NEAR(scanned[values.size() - 1], exact, exact * 1e-6);
  EXPECT_NEAR(queue.read(sums)[0], exact, exact * 1e-6);
}

using Compact = DeviceTest;

TEST_F(Compact, MatchesCopyIfAtEveryLength) {
  Compactor<std::int32_t> compactor{context, "x < 0  // Half of them."};
  for (const std::size_t length : lengths()) {
    std::vector<std::int32_t> values = random_values<std::int32_t>(length);
    const Buffer<std::int32_t> output = upload(guarded<std::int32_t>({}, length));
    const Buffer<Word> kept = upload(guarded<Word>({}, 1));
    compactor.compact(queue, upload(guarded(values)), output, kept, length);
    std::erase_if(values, [](std::int32_t value) { return value >= 0; });
    EXPECT_TRUE(holds(output, guarded(values, length)));
    EXPECT_TRUE(holds(kept, guarded<Word>({static_cast<Word>(values.size())})));
  }
}

TEST_F(Compact, KeepsValuesOrIndicesByFlagsAndUpdatesItsOwnCounter) {
  Compactor<Word> compactor{context};
  for (const std::size_t length : {std::size_t{90}, long_length()}) {
    for (const Word percent : {0, 3, 100}) {
      std::vector<Word> flags = random_values(length);
      for (Word& flag : flags) flag = flag % 100 < percent ? flag | 2 : 0;
      const std::vector<float> values = random_values<float>(length);
      const auto live = static_cast<Word>(length - 10);
      std::vector<Word> indices;
      std::vector<float> kept;
      for (Word i = 0; i < live; ++i) {
        if (flags[i] == 0) continue;
        indices.push_back(i);
        kept.push_back(values[i]);
      }

      const Buffer<Word> tested = upload(flags);
      const Buffer<Word> counters = upload<Word>({live, live});
      const Buffer<Word> device_indices = upload(guarded<Word>({}, length));
      const Buffer<float> device_kept = upload(guarded<float>({}, length));
      compactor.indices(queue, tested, device_indices, counters, Count::on_device(counters));
      compactor.compact_by(queue, tested, upload(values), device_kept, {counters, 1},
                           Count::on_device({counters, 1}));
      EXPECT_TRUE(holds(device_indices, guarded(indices, length)));
      EXPECT_TRUE(holds(device_kept, guarded(kept, length)));
      EXPECT_TRUE(holds(counters, std::vector<Word>(2, static_cast<Word>(kept.size()))));
    }
  }
}

class Histograms : public DeviceTest {
 protected:
  /// The reference divides in long double, which is exact enough for every case here.
  template <class T>
  void check(Histogram<T>& histogram, std::size_t bins, const std::vector<T>& values, Interval interval) {
    SCOPED_TRACE(testing::Message() << bins << " bins from " << interval.lower << " to " << interval.upper);
    const Buffer<Word> counts = upload(std::vector<Word>(bins, guard));
    histogram.tally(queue, upload(guarded(values)), interval, counts,
                    Count::on_device(upload<Word>({static_cast<Word>(values.size())})));
    std::vector<Word> expected(bins);
    for (const long double value : values)
      if (value >= interval.lower && value < interval.upper)
        ++expected[static_cast<std::size_t>((value - interval.lower) * static_cast<long double>(bins) /
                                            (interval.upper - interval.lower))];
    EXPECT_TRUE(holds(counts, expected));
  }
};

TEST_F(Histograms, CountAtEveryLength) {
  Histogram<Word> histogram{context, 100};
  for (const std::size_t length : lengths()) check(histogram, 100, random_values(length), {0, 0x1p32});
}

TEST_F(Histograms, PlaceIntegersExactlyOnBothSidesOfEachEdge) {
  for (const std::int64_t bins : {1, 7, 70'001}) {
    Histogram<std::int32_t> histogram{context, static_cast<std::size_t>(bins)};
    for (const Interval interval : {Interval{-0x1p31, 0x1p31}, {-2'000'000'011, 2e9}, {-3, 4}, {5, 6}}) {
      const auto width = static_cast<std::int64_t>(interval.upper - interval.lower);
      std::vector<std::int32_t> values;
      for (std::int64_t edge = 0; edge <= bins; edge += is_simulated() ? 1 + bins / 50 : 1)
        for (const std::int64_t step : {-1, 0, 1})
          values.push_back(static_cast<std::int32_t>(static_cast<std::int64_t>(interval.lower) +
                                                     edge * width / bins + step));
      check(histogram, bins, values, interval);
    }
  }
}

TEST_F(Histograms, PutFloatsOnAnEdgeInTheUpperBinAndLeaveOutNans) {
  std::vector<float> values{NAN, INFINITY, -INFINITY, -0.0f, std::nextafter(2450.0f, 0.0f)};
  for (int i = -10; i < 5000; ++i) values.push_back(static_cast<float>(i) / 2);
  Histogram<float> histogram{context, 50};
  check(histogram, 50, values, {0, 2450});
  check(histogram, 50, values, {-1, 2049});
}

}  // namespace
}  // namespace baton::test
