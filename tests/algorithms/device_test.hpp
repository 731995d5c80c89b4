#pragma once

#include <bit>
#include <random>

#include <gmock/gmock.h>

#include <baton/compute/algorithms/operands.hpp>

#include "support/kept_context.hpp"

namespace baton::test {

using Word = std::uint32_t;

/// A context, seeded random input, and lengths that suit the device.
class DeviceTest : public testing::Test {
 protected:
  /// Follows the data in every buffer, to show a write past the count.
  static constexpr Word guard = 0x5eed5eed;

  /// Oclgrind interprets kernels, a thousand times slower than a CPU runs them.
  bool is_simulated() const { return context.device().info().name.starts_with("Oclgrind"); }

  /// Several tiles for each group on this device, and a ragged last one.
  std::size_t long_length() const {
    if (is_simulated()) return 4099;
    return context.device().info().kind == compute::DeviceKind::cpu ? 150'001 : 9'000'011;
  }

  /// The smallest lengths, those around each size of tile, and random ones.
  std::vector<std::size_t> lengths() {
    if (is_simulated()) return {0, 1, 300, 33'013};
    std::vector<std::size_t> all{0, 1, 2, 3, long_length()};
    for (const std::size_t tile : {256, 512, 7 * 256, 2048, 9 * 256, 15 * 256, 4096})
      all.insert(all.end(), {tile - 1, tile, tile + 1, 2 * tile});
    for (int i = 0; i < 8; ++i) all.push_back(random() % 70'000);
    return all;
  }

  Word random() { return static_cast<Word>(engine()); }

  /// Random bits under `mask`.
  template <class T = Word>
  std::vector<T> random_values(std::size_t length, Word mask = UINT32_MAX) {
    std::vector<T> values(length);
    for (T& value : values) value = std::bit_cast<T>(random() & mask);
    return values;
  }

  /// `values`, then guards up to one more than the greater of their number and `room`.
  template <class T>
  static std::vector<T> guarded(std::vector<T> values, std::size_t room = 0) {
    values.resize(std::max(values.size(), room) + 1, std::bit_cast<T>(guard));
    return values;
  }

  template <class T>
  compute::Buffer<T> upload(const std::vector<T>& values, const char* label = "buffer") {
    return compute::Buffer<T>::copy_of(context, values, {.label = label});
  }

  /// Compares bits, and names the first difference.
  template <class T>
  testing::AssertionResult holds(const compute::Buffer<T>& buffer, const std::vector<T>& expected) {
    const std::vector<T> actual = queue.read(buffer);
    if (actual.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
    for (std::size_t i = 0; i < actual.size(); ++i)
      if (std::bit_cast<Word>(actual[i]) != std::bit_cast<Word>(expected[i]))
        return testing::AssertionFailure() << "element " << i << " of " << actual.size() << " is "
                                           << actual[i] << ", not " << expected[i];
    return testing::AssertionSuccess();
  }

  compute::Context context = kept_context();
  compute::Queue queue{context};
  std::mt19937 engine{20'110'611};
};

}  // namespace baton::test
