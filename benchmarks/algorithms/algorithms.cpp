// The rows sort, scan and compact. Each contender's result is compared with the standard library's.

#include <algorithm>
#include <chrono>
#include <numeric>
#include <random>

#include <fmt/core.h>

#include <baton/compute/algorithms/compact.hpp>
#include <baton/compute/algorithms/scan.hpp>
#include <baton/compute/algorithms/sort.hpp>

#include "boost_peer.hpp"
#include "harness.hpp"

namespace baton::bench {
namespace {

using boost_peer::Words;
using Vector = std::vector<std::uint32_t>;

enum class Contender { baton, boost };
enum class Keys { random, skewed, ascending, equal };

struct Input {
  std::size_t size;
  Keys keys = Keys::random;
  std::string_view suffix = {};
};

Vector generate(const Input& input) {
  std::mt19937 engine{static_cast<std::uint32_t>(input.size)};
  const auto random = [&] { return static_cast<std::uint32_t>(engine()); };
  Vector words(input.size, 7);
  if (input.keys == Keys::random) std::ranges::generate(words, random);
  if (input.keys == Keys::ascending) std::iota(words.begin(), words.end(), 0);
  if (input.keys == Keys::skewed) {
    for (std::uint32_t& word : words) {
      word = random();
      // One bit in sixteen stays set.
      for (int i = 0; i < 3; ++i) word &= random();
    }
  }
  return words;
}

// Boost keeps its programs by context for the whole run, so each contender compiles outside the timed span.
struct Bench {
  Words upload(const Vector& words) {
    Words buffer{context, {.count = words.size()}};
    queue.write(buffer, words);
    return buffer;
  }

  void expect_front(const Words& buffer, const Vector& expected) {
    if (!std::equal(expected.begin(), expected.end(), queue.read(buffer).begin()))
      throw std::runtime_error{"the result differs from the standard library's"};
  }

  void time(benchmark::State& state, const std::function<void()>& work) {
    measure(state, work, [&] { queue.finish(); });
  }

  compute::Context context;
  compute::Queue queue{context};
};

void sort(benchmark::State& state, const Input& input, Contender contender) {
  Bench bench;
  const Vector words = generate(input);
  Vector order(input.size);
  std::iota(order.begin(), order.end(), 0);
  const Words first_keys = bench.upload(words);
  const Words first_values = bench.upload(order);
  const Words keys = bench.upload(words);
  const Words values = bench.upload(order);
  compute::Sorter<std::uint32_t> sorter{bench.context, {.capacity = input.size}};

  // A sort is in place, so both contenders pay for two copies that put the input back.
  bench.time(state, [&] {
    bench.queue.copy(first_keys, keys);
    bench.queue.copy(first_values, values);
    if (contender == Contender::baton) {
      sorter.sort(bench.queue, keys, values);
    } else {
      boost_peer::sort(bench.queue, keys, values);
    }
  });

  std::vector<std::uint64_t> pairs(input.size);
  for (std::size_t i = 0; i < input.size; ++i) pairs[i] = std::uint64_t{words[i]} << 32 | i;
  std::ranges::sort(pairs);
  std::ranges::transform(pairs, order.begin(), [](std::uint64_t pair) { return pair & UINT32_MAX; });
  bench.expect_front(values, order);
  std::ranges::transform(pairs, order.begin(), [](std::uint64_t pair) { return pair >> 32; });
  bench.expect_front(keys, order);
}

void scan(benchmark::State& state, const Input& input, Contender contender) {
  Bench bench;
  Vector words = generate(input);
  const Words from = bench.upload(words);
  const Words to = bench.upload(words);
  compute::Scanner<std::uint32_t> scanner{bench.context};
  if (contender == Contender::baton) {
    bench.time(state, [&] { scanner.exclusive(bench.queue, from, to); });
  } else {
    bench.time(state, [&] { boost_peer::exclusive_scan(bench.queue, from, to); });
  }
  std::exclusive_scan(words.begin(), words.end(), words.begin(), 0u);
  bench.expect_front(to, words);
}

void compact(benchmark::State& state, const Input& input, Contender contender) {
  Bench bench;
  Vector words = generate(input);
  const Words from = bench.upload(words);
  const Words to = bench.upload(words);
  std::size_t kept = 0;
  if (contender == Contender::baton) {
    compute::Compactor<std::uint32_t> compactor{bench.context, "x & 1"};
    const Words counter = bench.upload({0});
    bench.time(state, [&] { compactor.compact(bench.queue, from, to, counter); });
    kept = bench.queue.read(counter).front();
  } else {
    bench.time(state, [&] { kept = boost_peer::keep_odd(bench.queue, from, to); });
  }
  std::erase_if(words, [](std::uint32_t word) { return word % 2 == 0; });
  if (kept != words.size()) throw std::runtime_error{fmt::format("kept {}, not {}", kept, words.size())};
  bench.expect_front(to, words);
}

void add_row(std::string_view row, void (*run)(benchmark::State&, const Input&, Contender),
             std::initializer_list<Input> inputs) {
  for (const Input& input : inputs) {
    const std::string size = size_name(input.size).append(input.suffix);
    add_case(row, size, "baton", [=](benchmark::State& state) { run(state, input, Contender::baton); });
    add_case(row, size, "boost", [=](benchmark::State& state) { run(state, input, Contender::boost); });
  }
}

[[maybe_unused]] const bool has_algorithm_cases = [] {
  constexpr std::size_t mega = std::size_t{1} << 20;
  constexpr Input skewed{mega, Keys::skewed, "-skewed"};
  constexpr Input equal{mega, Keys::equal, "-equal"};
  constexpr Input ascending{mega, Keys::ascending, "-ascending"};
  add_row("sort", sort, {{1000}, {65'537}, {mega}, skewed, equal, ascending, {3'000'017}, {16 * mega}});
  add_row("scan", scan, {{1000}, {65'537}, {mega}, {3'000'017}, {16 * mega}});
  add_row("compact", compact, {{1000}, {65'537}, {mega}, skewed, equal, {3'000'017}, {16 * mega}});
  return true;
}();

}  // namespace
}  // namespace baton::bench
