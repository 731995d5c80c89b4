#pragma once

#include <optional>

#include "frame/view_inputs.hpp"

namespace baton::post {

/// Where one pass leaves its picture for the next. It only grows.
class StoredPicture {
 public:
  /// Room for `size` pixels of floats if `is_wide`, and otherwise of halves.
  HeldPicture reserve(const compute::Context& context, glm::ivec2 size, bool is_wide);

 private:
  std::optional<compute::Buffer<std::byte>> buffer_;
  std::optional<compute::Image> halves_;
  std::optional<compute::Image> floats_;
};

/// Makes the buffer anew if it is smaller than `bytes`, and says whether it did.
bool reserve_bytes(std::optional<compute::Buffer<std::byte>>& buffer, const compute::Context& context,
                   std::size_t bytes);

}  // namespace baton::post
