#include "assets/sprite_texture.hpp"

#include <fmt/core.h>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>
#include <stb_image.h>

#include <baton/core/error.hpp>

namespace baton {

render::Texture load_sprite_texture(const render::Context& gl, std::string_view bytes,
                                    const std::string& name) {
  constexpr int largest_side = 8192;
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  glm::ivec2 size{};
  if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) != 0 &&
      std::max(size.x, size.y) > largest_side)
    throw Error{ErrorCode::malformed_file, name,
                fmt::format("is {}x{}, past the limit of {} a side", size.x, size.y, largest_side)};
  const std::unique_ptr<stbi_us, void (*)(void*)> pixels{
      stbi_load_16_from_memory(data, length, &size.x, &size.y, nullptr, 4), stbi_image_free};
  if (!pixels) throw Error{ErrorCode::malformed_file, name, "is not a whole PNG or JPEG image"};

  std::vector<std::uint64_t> texels;
  texels.reserve(static_cast<std::size_t>(size.x) * size.y);
  for (std::ptrdiff_t y = size.y - 1; y >= 0; --y) {
    for (std::ptrdiff_t x = 0; x < size.x; ++x) {
      const stbi_us* pixel = pixels.get() + 4 * (y * size.x + x);
      const glm::vec4 straight =
          glm::convertSRGBToLinear(glm::vec4{pixel[0], pixel[1], pixel[2], pixel[3]} / 65535.0f);
      texels.push_back(glm::packHalf4x16({glm::vec3{straight} * straight.a, straight.a}));
    }
  }
  render::Texture texture{
      gl, {.size = size, .format = render::Format::rgba16f, .label = name, .levels = render::all_levels}};
  texture.write(std::as_bytes(std::span{texels}));
  texture.generate_mipmaps();
  return texture;
}

}  // namespace baton
