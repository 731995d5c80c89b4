#pragma once

#include <baton/compute/algorithms/operands.hpp>

namespace baton::compute {

/// Equal keys keep their order either way.
enum class SortOrder { ascending, descending };

/// What a `Sorter` makes room for.
struct SorterDescriptor {
  std::size_t capacity = 0;  ///< The most keys in one sort. The scratch memory is 4 bytes for each,
  bool with_values = true;   ///< and 4 more with values.
};

/// How much is sorted, in which order, and by how many bits.
struct SortOptions {
  Count count = {};
  SortOrder order = SortOrder::ascending;
  /// From 1 to 32; each 8 cost a pass. Integers are compared as if cut to their low bits, keeping their
  /// signedness. Floats are compared by their high bits, and so more coarsely. The keys are not changed.
  unsigned key_bits = 32;
};

namespace detail {

class WordSorter {
 public:
  WordSorter(const Context& context, NumberType key_type, const SorterDescriptor& descriptor);
  WordSorter(WordSorter&&) noexcept;
  WordSorter& operator=(WordSorter&&) noexcept;
  ~WordSorter();

  void reserve(std::size_t capacity);
  void sort(Queue& queue, const Words& keys, const std::optional<Words>& values, const SortOptions& options);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail

/// A stable radix sort, in place. Among floats the two zeros are equal, and every NaN is above infinity.
/// Making one compiles and allocates; using it only enqueues. It serves one queue at a time.
template <Number Key>
class Sorter {
 public:
  Sorter(const Context& context, const SorterDescriptor& descriptor)
      : sorter_{context, detail::number_type<Key>, descriptor} {}

  /// Raises the capacity, if it is lower. That allocates, but compiles nothing.
  void reserve(std::size_t capacity) { sorter_.reserve(capacity); }

  void sort(Queue& queue, const Buffer<Key>& keys, const SortOptions& options = {}) {
    sorter_.sort(queue, detail::words_of(keys), {}, options);
  }

  /// Moves each value with its key.
  template <Payload Value>
  void sort(Queue& queue, const Buffer<Key>& keys, const Buffer<Value>& values,
            const SortOptions& options = {}) {
    sorter_.sort(queue, detail::words_of(keys), detail::words_of(values), options);
  }

 private:
  detail::WordSorter sorter_;
};

}  // namespace baton::compute
