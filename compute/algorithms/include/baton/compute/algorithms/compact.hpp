#pragma once

#include <string_view>

#include <baton/compute/algorithms/operands.hpp>

namespace baton::compute {
namespace detail {

class WordCompactor {
 public:
  WordCompactor(const Context& context, NumberType tested_type, std::string_view condition);
  WordCompactor(WordCompactor&&) noexcept;
  WordCompactor& operator=(WordCompactor&&) noexcept;
  ~WordCompactor();

  /// Writes indices if there are no `values`.
  void compact(Queue& queue, const Words& tested, const std::optional<Words>& values, const Words& output,
               const Word& kept, const Count& count);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace detail

/// Packs what passes a test into the front of `output`, in order, and writes how many to `kept`, which may be
/// the counter of `count`. `output` needs room for every element to pass; the rest of it is left as it was.
/// Making one compiles and allocates; using it only enqueues. It serves one queue at a time.
template <Number T>
class Compactor {
 public:
  /// `condition` is an OpenCL C expression of the element `x`. It is compiled, so it must be trusted text.
  explicit Compactor(const Context& context, std::string_view condition = "x != 0")
      : compactor_{context, detail::number_type<T>, condition} {}

  /// Keeps the elements that pass.
  void compact(Queue& queue, const Buffer<T>& input, const Buffer<T>& output,
               const Element<std::uint32_t>& kept, const Count& count = {}) {
    compact_by(queue, input, input, output, kept, count);
  }

  /// Keeps `values[i]` where `tested[i]` passes.
  template <Payload Value>
  void compact_by(Queue& queue, const Buffer<T>& tested, const Buffer<Value>& values,
                  const Buffer<Value>& output, const Element<std::uint32_t>& kept, const Count& count = {}) {
    compactor_.compact(queue, detail::words_of(tested), detail::words_of(values), detail::words_of(output),
                       kept, count);
  }

  /// Keeps `i` where `tested[i]` passes.
  void indices(Queue& queue, const Buffer<T>& tested, const Buffer<std::uint32_t>& output,
               const Element<std::uint32_t>& kept, const Count& count = {}) {
    compactor_.compact(queue, detail::words_of(tested), {}, output, kept, count);
  }

 private:
  detail::WordCompactor compactor_;
};

}  // namespace baton::compute
