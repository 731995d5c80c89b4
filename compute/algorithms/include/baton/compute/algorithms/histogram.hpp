#pragma once

#include <baton/compute/algorithms/operands.hpp>

namespace baton::compute {

/// From `lower` up to but without `upper`. For integers both are whole, and `upper` may be one past the
/// type's greatest value. For floats both are rounded to `float`.
struct Interval {
  double lower = 0;
  double upper = 0;
};

namespace detail {

class WordHistogram {
 public:
  WordHistogram(const Context& context, NumberType type, std::size_t bins);
  WordHistogram(WordHistogram&&) noexcept;
  WordHistogram& operator=(WordHistogram&&) noexcept;
  ~WordHistogram();

  void tally(Queue& queue, const Words& input, Interval interval, const Words& counts, const Count& count);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail

/// Counts values into bins of equal width. Integers are placed exactly, and floats to within rounding.
/// Making one compiles and allocates; using it only enqueues. It serves one queue at a time.
template <Number T>
class Histogram {
 public:
  Histogram(const Context& context, std::size_t bins) : histogram_{context, detail::number_type<T>, bins} {}

  /// Overwrites `counts`, which has an element for each bin. NaNs and values outside `interval` are left out.
  void tally(Queue& queue, const Buffer<T>& input, Interval interval, const Buffer<std::uint32_t>& counts,
             const Count& count = {}) {
    histogram_.tally(queue, detail::words_of(input), interval, counts, count);
  }

 private:
  detail::WordHistogram histogram_;
};

}  // namespace baton::compute
