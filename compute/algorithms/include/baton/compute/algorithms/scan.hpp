#pragma once

#include <baton/compute/algorithms/operands.hpp>

namespace baton::compute {

/// Integer sums wrap. `min` and `max` pass over NaNs. Of no elements, a sum is 0, `min` is the type's
/// greatest value and `max` its least: the infinities, for floats.
enum class Operation { sum, min, max };

/// How much of the input a scan takes, and where its total goes.
template <Number T>
struct ScanOptions {
  Count count = {};
  std::optional<Element<T>> total = {};  ///< Receives the reduction of all the elements.
};

namespace detail {

class WordScanner {
 public:
  WordScanner(const Context& context, NumberType type, Operation operation);
  WordScanner(WordScanner&&) noexcept;
  WordScanner& operator=(WordScanner&&) noexcept;
  ~WordScanner();

  void scan(Queue& queue, const Words& input, const Words& output, bool inclusive, const Count& count,
            const Word* total);
  void reduce(Queue& queue, const Words& input, const Word& result, const Count& count);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail

/// Scans and reductions. A float sum is rounded in an order that only the device and the count decide.
/// Making one compiles and allocates; using it only enqueues. It serves one queue at a time.
template <Number T>
class Scanner {
 public:
  explicit Scanner(const Context& context, Operation operation = Operation::sum)
      : scanner_{context, detail::number_type<T>, operation} {}

  /// `output[i]` combines `input[0]` to `input[i]`. The two may be the same buffer.
  void inclusive(Queue& queue, const Buffer<T>& input, const Buffer<T>& output,
                 const ScanOptions<T>& options = {}) {
    scan(queue, input, output, true, options);
  }

  /// `output[i]` combines what comes before `input[i]`. The two may be the same buffer.
  void exclusive(Queue& queue, const Buffer<T>& input, const Buffer<T>& output,
                 const ScanOptions<T>& options = {}) {
    scan(queue, input, output, false, options);
  }

  /// `result` combines all the elements.
  void reduce(Queue& queue, const Buffer<T>& input, const Element<T>& result, const Count& count = {}) {
    scanner_.reduce(queue, detail::words_of(input), result, count);
  }

 private:
  void scan(Queue& queue, const Buffer<T>& input, const Buffer<T>& output, bool inclusive,
            const ScanOptions<T>& options) {
    scanner_.scan(queue, detail::words_of(input), detail::words_of(output), inclusive, options.count,
                  options.total ? &*options.total : nullptr);
  }

  detail::WordScanner scanner_;
};

}  // namespace baton::compute
