#include <algorithm>

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/type_precision.hpp>
#include <stb_image.h>
#include <stb_image_write.h>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/render/copy.hpp>
#include <baton/testing/pictures.hpp>

namespace baton::test {
namespace {

namespace fs = std::filesystem;

/// From the top row down, as in a file.
struct Png {
  glm::ivec2 size{};
  std::vector<glm::u8vec4> pixels;
};

Png load(const fs::path& path) {
  const std::string bytes = read_file(path);
  Png png;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &png.size.x, &png.size.y, nullptr, 4),
      stbi_image_free};
  if (!decoded) throw Error{ErrorCode::malformed_file, path.string(), stbi_failure_reason()};
  const auto* first = reinterpret_cast<const glm::u8vec4*>(decoded.get());
  png.pixels.assign(first, first + static_cast<std::ptrdiff_t>(png.size.x) * png.size.y);
  return png;
}

std::string save(const Png& png, const fs::path& path) {
  std::string bytes;
  const auto append = [](void* to, void* data, int size) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
  };
  stbi_write_png_to_func(append, &bytes, png.size.x, png.size.y, 4, png.pixels.data(), 0);
  std::error_code ignored;  // the write says what is wrong
  fs::create_directories(path.parent_path(), ignored);
  write_file(path, bytes);
  return path.string();
}

Png encode(const render::Texture& texture, const std::vector<glm::vec4>& values) {
  Png png{texture.size()};
  const bool is_linear = texture.is_float() && !render::format_info(texture.format()).is_depth;
  for (std::size_t row = png.size.y; row-- > 0;)
    for (const glm::vec4& value : std::span{values}.subspan(row * png.size.x, png.size.x))
      png.pixels.emplace_back(
          glm::round(255.0f * glm::clamp(is_linear ? glm::convertLinearToSRGB(value) : value, 0.0f, 1.0f)));
  return png;
}

bool fits_a_png(glm::vec4 value) {
  constexpr float rounding = 0.002f;
  return glm::all(glm::lessThanEqual(glm::abs(value - 0.5f), glm::vec4{0.5f + rounding}));
}

// Red where the tolerance is passed, brighter the further; elsewhere the picture, dimmed to grey.
Png compare(const Png& actual, const Png& expected, unsigned tolerance, Comparison& result) {
  Png picture{actual.size};
  for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
    const glm::ivec4 pixel{actual.pixels[i]};
    const glm::ivec4 apart = glm::abs(pixel - glm::ivec4{expected.pixels[i]});
    const unsigned difference = std::max({apart.r, apart.g, apart.b, apart.a});
    result.largest_difference = std::max(result.largest_difference, difference);
    if (difference > tolerance) {
      ++result.differing_pixels;
      picture.pixels.emplace_back(128 + difference / 2, 0, 0, 255);
    } else {
      picture.pixels.emplace_back(glm::ivec3{(pixel.r + pixel.g + pixel.b) / 12}, 255);
    }
  }
  return picture;
}

}  // namespace

std::vector<glm::vec4> read_back(const render::Texture& texture) {
  if (!texture.is_flat())
    throw Error{ErrorCode::invalid_argument, texture.label(), "is not a single 2D picture",
                "use Texture::read"};
  const render::Texture floats{texture.context(),
                               {texture.size(), render::Format::rgba32f, false, texture.label()}};
  render::copy(texture, floats);
  return floats.read<glm::vec4>();
}

bool golden_update_requested() {
  const char* value = std::getenv("BATON_UPDATE_GOLDEN");
  return value != nullptr && std::string_view{value} == "1";
}

Comparison compare_with_golden(const render::Texture& texture, const fs::path& golden,
                               const GoldenOptions& options) {
  const std::vector<glm::vec4> values = read_back(texture);
  if (const auto odd = std::ranges::find_if_not(values, fits_a_png); odd != values.end()) {
    const std::size_t index = odd - values.begin();
    return {.message = fmt::format(
                "pixel ({}, {}) is ({}, {}, {}, {}), which a PNG cannot hold; tone-map the "
                "picture, or check the values from read_back",
                index % texture.size().x, index / texture.size().x, odd->r, odd->g, odd->b, odd->a)};
  }
  const Png actual = encode(texture, values);
  Comparison result;
  std::optional<Png> difference;
  if (!fs::exists(golden)) {
    result.message = "does not exist";
  } else if (const Png expected = load(golden); expected.size != actual.size) {
    result.message = fmt::format("is {}x{}, and the picture {}x{}", expected.size.x, expected.size.y,
                                 actual.size.x, actual.size.y);
  } else {
    difference = compare(actual, expected, options.tolerance, result);
    result.matches =
        static_cast<double>(result.differing_pixels) <= options.outliers * static_cast<double>(values.size());
    result.message =
        fmt::format("differs by more than {} in {} of {} pixels, and by {} at most", options.tolerance,
                    result.differing_pixels, values.size(), result.largest_difference);
  }
  result.message = golden.string() + ' ' + result.message;
  if (result.matches) return result;
  if (options.update) return {true, "updated " + save(actual, golden)};

  const fs::path stem =
      (options.failure_folder.empty() ? golden.parent_path() : options.failure_folder) / golden.stem();
  result.message += "; see " + save(actual, fs::path{stem} += ".actual.png");
  if (difference) result.message += " and " + save(*difference, fs::path{stem} += ".difference.png");
  result.message += "; BATON_UPDATE_GOLDEN=1 accepts the picture";
  return result;
}

}  // namespace baton::test
