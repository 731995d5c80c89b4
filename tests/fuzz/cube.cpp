#include "post/cube.hpp"

#include <cstdlib>
#include <optional>

#include <glm/glm.hpp>

#include <baton/core/error.hpp>

#include "post/layouts.hpp"

namespace {

std::optional<std::vector<glm::vec4>> table_or_refusal(std::string_view text) {
  try {
    return baton::post::load_cube(text, "a.cube");
  } catch (const baton::Error& error) {
    if (error.code() != baton::ErrorCode::malformed_file || !error.subject().starts_with("a.cube:"))
      std::abort();
    return std::nullopt;
  }
}

}  // namespace

// Any text is refused with its line, or gives a table that the kernel can index and interpolate safely.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const std::string_view text{data, size};
  const auto table = table_or_refusal(text);
  if (!table) return 0;
  const glm::u64vec2 sizes{table->at(baton::device::LUT_SIZES)};
  if (sizes.x == 1 || sizes.y == 1 ||
      table->size() != baton::device::LUT_HEAD + sizes.x + sizes.y * sizes.y * sizes.y)
    std::abort();
  for (const glm::vec4 entry : *table)
    if (glm::any(glm::isnan(entry)) || glm::any(glm::isinf(entry))) std::abort();

  std::string from_windows;
  for (const char letter : text) from_windows += letter == '\n' ? "\r\n" : std::string{letter};
  if (table_or_refusal(from_windows + "\r\n# end") != table) std::abort();
  return 0;
}
