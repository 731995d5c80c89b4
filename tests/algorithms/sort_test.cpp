#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include <baton/compute/algorithms/sort.hpp>

#include "device_test.hpp"
#include "support/errors.hpp"

namespace baton::test {
namespace {

using namespace compute;

class Sort : public DeviceTest {
 protected:
  /// Sorts `keys` with their indices, and compares both with std::sort by `rank` and then by index.
  template <class Key>
  void check(Sorter<Key>& sorter, const std::vector<Key>& keys, SortOptions options = {},
             const std::function<double(std::type_identity_t<Key>)>& rank = std::identity{}) {
    SCOPED_TRACE(testing::Message() << keys.size() << " keys of " << options.key_bits << " bits");
    std::vector<Word> order(keys.size());
    std::iota(order.begin(), order.end(), 0);
    const std::size_t room = options.count.counter ? 2 * keys.size() : 0;
    const Buffer<Key> device_keys = upload(guarded(keys, room));
    const Buffer<Word> device_values = upload(guarded(order, room));
    if (!options.count.counter) options.count = keys.size();
    sorter.sort(queue, device_keys, device_values, options);

    std::vector<double> ranks(keys.size());
    const double sign = options.order == SortOrder::ascending ? 1 : -1;
    std::ranges::transform(keys, ranks.begin(), [&](Key key) { return sign * rank(key); });
    std::sort(order.data(), order.data() + order.size(),
              [by = ranks.data()](Word a, Word b) { return by[a] == by[b] ? a < b : by[a] < by[b]; });
    std::vector<Key> sorted(keys.size());
    std::ranges::transform(order, sorted.begin(), [&](Word index) { return keys[index]; });
    EXPECT_TRUE(holds(device_keys, guarded(sorted, room)));
    EXPECT_TRUE(holds(device_values, guarded(order, room)));
  }

  std::size_t medium_length() const { return is_simulated() ? 70 : 20'003; }
};

TEST_F(Sort, MatchesTheStandardLibraryAtEveryLength) {
  const std::vector<std::size_t> all = lengths();
  Sorter<Word> sorter{context, {.capacity = std::ranges::max(all)}};
  for (const std::size_t length : all) {
    // Passes are all alike, so one is enough for the simulator's longest input.
    const unsigned bits = is_simulated() && length > long_length() ? 8 : 32;
    check(sorter, random_values(length, UINT32_MAX >> (32 - bits)), {.key_bits = bits});
  }
}

TEST_F(Sort, KeepsEqualKeysInOrderInBothDirections) {
  Sorter<Word> sorter{context, {.capacity = 50'000}};
  for (const SortOrder order : {SortOrder::ascending, SortOrder::descending}) {
    check(sorter, std::vector<Word>(medium_length(), UINT32_MAX), {.order = order});
    check(sorter, random_values(medium_length(), 0x80100801), {.order = order});
    // Some tiles have one digit, and others two.
    std::vector<Word> steps(is_simulated() ? 5000 : 50'000);
    for (std::size_t i = 0; i < steps.size(); ++i) steps[i] = static_cast<Word>(i / 4500 * 5 % 7);
    check(sorter, steps, {.order = order, .key_bits = 3});
  }
}

TEST_F(Sort, OrdersSignedKeys) {
  Sorter<std::int32_t> sorter{context, {.capacity = medium_length() + 5}};
  auto keys = random_values<std::int32_t>(medium_length());
  keys.insert(keys.end(), {INT32_MAX, 0, -1, INT32_MIN, 1});
  check(sorter, keys);
  check(sorter, keys, {.order = SortOrder::descending});
  check(sorter, keys, {.key_bits = 16}, [](std::int32_t key) { return static_cast<std::int16_t>(key); });
}

TEST_F(Sort, OrdersFloatsWithEqualZerosAndNansAboveInfinity) {
  Sorter<float> sorter{context, {.capacity = medium_length() + 11}};
  auto keys = random_values<float>(medium_length());
  keys.insert(keys.end(), {0.0f, -0.0f, NAN, INFINITY, -NAN, -INFINITY, 0.0f, 1e-45f, -1e-45f, -0.0f, NAN});
  const auto rank = [](float key) {
    return std::isnan(key) ? 2e300 : std::clamp<double>(key, -1e300, 1e300);
  };
  check(sorter, keys, {}, rank);
  check(sorter, keys, {.order = SortOrder::descending}, rank);

  // The top 16 bits hold the sign, the exponent and seven bits of the fraction.
  for (float& key : keys) key = 1 + static_cast<float>(random() % 4096) / 4096;
  check(sorter, keys, {.order = SortOrder::descending, .key_bits = 16},
        [](float key) { return std::floor(key * 128); });
}

TEST_F(Sort, ComparesOnlyTheKeyBits) {
  Sorter<Word> sorter{context, {.capacity = medium_length()}};
  for (unsigned bits = 1; bits <= 32; bits += is_simulated() ? 17 : 1)
    check(sorter, random_values(medium_length()),
          {.order = bits % 3 == 0 ? SortOrder::descending : SortOrder::ascending, .key_bits = bits},
          [&](Word key) { return key % (std::uint64_t{1} << bits); });
}

TEST_F(Sort, TakesItsCountFromTheDevice) {
  Sorter<Word> sorter{context, {.capacity = 2 * long_length() + 1}};
  for (const std::size_t length : {std::size_t{0}, std::size_t{1}, long_length()}) {
    const Buffer<Word> counters = upload<Word>({9, static_cast<Word>(length)});
    check(sorter, random_values(length, 0xff), {.count = Count::on_device({counters, 1}), .key_bits = 8});
  }
  check(sorter, random_values(50), {.count = Count::on_device(upload<Word>({UINT32_MAX}), 50)});
}

TEST_F(Sort, KeepsItsStepsInOrderOnAnOutOfOrderQueue) {
  if (!context.device().info().has_out_of_order_queues) GTEST_SKIP() << "the device has no such queues";
  queue = Queue{context, {.out_of_order = true}};
  Sorter<Word> sorter{context, {.capacity = medium_length()}};
  check(sorter, random_values(medium_length()));
}

TEST_F(Sort, TakesKeysAndValuesFromSubBuffersOfOneBuffer) {
  const std::size_t half = context.device().info().alignment_bytes;
  std::vector<Word> words(2 * half);
  std::iota(words.rbegin(), words.rend(), 0);
  const Buffer<Word> both = upload(words);
  Sorter<Word> sorter{context, {.capacity = half}};
  sorter.sort(queue, both.sub_buffer(half, half), both.sub_buffer(0, half));
  std::reverse(words.data(), &words[half]);
  std::reverse(&words[half], words.data() + words.size());
  EXPECT_TRUE(holds(both, words));
}

TEST_F(Sort, GrowsWhenRoomIsReservedAndNeverShrinks) {
  const std::vector<Word> keys = random_values(long_length(), 0xff);
  Sorter<Word> sorter{context, {.capacity = 1}};
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, [&] { sorter.sort(queue, upload(keys)); }, "capacity"));
  sorter.reserve(keys.size());
  sorter.reserve(2);
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, [&] { sorter.reserve(SIZE_MAX); }));
  check(sorter, keys, {.key_bits = 8});
}

TEST_F(Sort, SortsKeysAlone) {
  Sorter<Word> sorter{context, {.capacity = long_length(), .with_values = false}};
  const unsigned bits = is_simulated() ? 8 : 24;
  std::vector<Word> keys = random_values(long_length(), (1u << bits) - 1);
  const Buffer<Word> buffer = upload(keys);
  sorter.sort(queue, buffer, {.key_bits = bits});
  std::sort(keys.data(), keys.data() + keys.size());
  EXPECT_TRUE(holds(buffer, keys));
}

}  // namespace
}  // namespace baton::test
