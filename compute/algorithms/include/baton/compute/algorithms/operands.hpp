#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>

#include <baton/compute/queue.hpp>

namespace baton::compute {

/// What the algorithms compare, add and count.
template <class T>
concept Number = std::same_as<T, std::uint32_t> || std::same_as<T, std::int32_t> || std::same_as<T, float>;

/// What they move without looking at it. To move something wider, move its index.
template <class T>
concept Payload = sizeof(T) == sizeof(std::uint32_t);

namespace detail {

using Words = Buffer<std::uint32_t>;

enum class NumberType { unsigned_int, signed_int, floating };

template <Number T>
inline constexpr NumberType number_type = NumberType::unsigned_int;
template <>
inline constexpr NumberType number_type<std::int32_t> = NumberType::signed_int;
template <>
inline constexpr NumberType number_type<float> = NumberType::floating;

template <Payload T>
Words words_of(const Buffer<T>& buffer) {
  return buffer.template as<std::uint32_t>();
}

struct Word {
  Words buffer;
  std::size_t index;
};

}  // namespace detail

/// One element of a buffer, such as a field of an indirect draw. A buffer alone means its first element.
template <Number T>
struct Element : detail::Word {
  Element(const Buffer<T>& within, std::size_t at = 0) : Word{detail::words_of(within), at} {}
};

/// How many elements an algorithm takes from the front of its buffers. By default, the whole input.
struct Count {
  Count() = default;
  Count(std::size_t elements) : limit{elements} {}

  /// What `counter` holds when the algorithm runs, cut to `at_most` or else to the size of the input.
  static Count on_device(Element<std::uint32_t> counter, std::optional<std::size_t> at_most = {}) {
    Count count;
    count.limit = at_most;
    count.counter.emplace(std::move(counter));
    return count;
  }

  std::optional<std::size_t> limit;
  std::optional<Element<std::uint32_t>> counter;
};

}  // namespace baton::compute
