#include "image_reading.hpp"

#include <algorithm>
#include <cstring>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>
#include <fmt/format.h>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <libexif/exif-data.h>
#include <stb_image.h>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>

namespace baton::viewer {
namespace {

void require_within_limit(glm::i64vec2 size) {
  constexpr int largest_side = 16384;
  if (std::max(size.x, size.y) > largest_side)
    throw std::runtime_error{
        fmt::format("is {}x{}, past the limit of {} a side", size.x, size.y, largest_side)};
}

// 1 is upright, and 2 to 8 are the mirror images and turns that a camera leaves to the reader.
int exif_orientation(std::string_view bytes) {
  const std::unique_ptr<ExifData, void (*)(ExifData*)> exif{
      exif_data_new_from_data(reinterpret_cast<const unsigned char*>(bytes.data()),
                              static_cast<unsigned>(bytes.size())),
      exif_data_unref};
  const ExifEntry* entry =
      exif ? exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION) : nullptr;
  if (!entry || entry->format != EXIF_FORMAT_SHORT || entry->size < 2) return 1;
  const int orientation = exif_get_short(entry->data, exif_data_get_byte_order(exif.get()));
  return orientation <= 8 ? orientation : 1;
}

template <class Pixel>
DecodedImage upright(const Pixel* from_the_top, glm::ivec2 size, int orientation, render::Format format) {
  const bool is_turned = orientation >= 5;
  const bool flips_x = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool flips_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  const glm::ivec2 shown = is_turned ? glm::ivec2{size.y, size.x} : size;
  DecodedImage image{shown, format, std::vector<std::byte>(sizeof(Pixel) * size.x * size.y)};
  std::byte* next = image.pixels.data();
  for (int y = shown.y - 1; y >= 0; --y) {
    for (int x = 0; x < shown.x; ++x, next += sizeof(Pixel)) {
      const glm::ivec2 at = is_turned ? glm::ivec2{y, x} : glm::ivec2{x, y};
      const std::ptrdiff_t row = flips_y ? size.y - 1 - at.y : at.y;
      std::memcpy(next, from_the_top + row * size.x + (flips_x ? size.x - 1 - at.x : at.x), sizeof(Pixel));
    }
  }
  return image;
}

// stb_image makes up the rest of a file that is cut short, or never returns. So it reads through this, which
// notes a read past the end and answers it with bytes that let each decoder finish.
struct StbInput {
  template <class Channel>
  auto load(Channel* (*decode)(const stbi_io_callbacks*, void*, int*, int*, int*, int), glm::ivec2& size) {
    const stbi_io_callbacks callbacks{
        [](void* self, char* to, int wanted) { return static_cast<StbInput*>(self)->read(to, wanted); },
        [](void* self, int count) {
          std::string_view& bytes = static_cast<StbInput*>(self)->rest;
          bytes.remove_prefix(std::min<std::size_t>(count, bytes.size()));
        },
        [](void* self) { return static_cast<StbInput*>(self)->rest.empty() ? 1 : 0; }};
    using Pixel = glm::vec<4, Channel>;
    std::unique_ptr<Pixel, void (*)(void*)> pixels{
        reinterpret_cast<Pixel*>(decode(&callbacks, this, &size.x, &size.y, nullptr, 4)), stbi_image_free};
    if (is_cut_short) throw std::runtime_error{"is cut short"};
    if (!pixels) throw std::runtime_error{fmt::format("is damaged ({})", stbi_failure_reason())};
    return pixels;
  }

  int read(char* to, int wanted) {
    const std::size_t count = rest.copy(to, wanted);
    rest.remove_prefix(count);
    if (count != 0 || wanted == 0) return static_cast<int>(count);
    is_cut_short = true;
    *to = 1;
    return 1;
  }

  std::string_view rest;
  bool is_cut_short = false;
};

DecodedImage decode_with_stb(std::string_view bytes) {
  const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
  const auto length = static_cast<int>(bytes.size());
  glm::ivec2 size{};
  if (stbi_info_from_memory(data, length, &size.x, &size.y, nullptr) == 0)
    throw std::runtime_error{"is not a PNG, JPEG, HDR or EXR image"};
  require_within_limit(size);
  StbInput input{bytes};
  if (stbi_is_hdr_from_memory(data, length) != 0) {
    const auto pixels = input.load(stbi_loadf_from_callbacks, size);
    return upright(pixels.get(), size, 1, render::Format::rgba32f);
  }
  DecodedImage image;
  if (stbi_is_16_bit_from_memory(data, length) != 0) {
    const auto pixels = input.load(stbi_load_16_from_callbacks, size);
    std::vector<glm::vec4> linear(static_cast<std::size_t>(size.x) * size.y);
    for (std::size_t i = 0; i < linear.size(); ++i)
      linear[i] = glm::convertSRGBToLinear(glm::vec4{pixels.get()[i]} / 65535.0f);
    image = upright(linear.data(), size, 1, render::Format::rgba32f);
  } else {
    const auto pixels = input.load(stbi_load_from_callbacks, size);
    image = upright(pixels.get(), size, exif_orientation(bytes), render::Format::rgba8);
  }
  image.is_for_display = true;
  return image;
}

// The names of red, green and blue.
std::array<const char*, 3> color_channels(const Imf::ChannelList& channels) {
  if (channels.findChannel("R") || channels.findChannel("G") || channels.findChannel("B"))
    return {"R", "G", "B"};
  if (channels.findChannel("Y") && !channels.findChannel("RY")) return {"Y", "Y", "Y"};
  std::vector<std::string_view> names;
  for (auto channel = channels.begin(); channel != channels.end(); ++channel)
    names.emplace_back(channel.name());
  throw std::runtime_error{
      fmt::format("has no R, G and B channels, only {}; save one layer as RGB", fmt::join(names, ", "))};
}

DecodedImage decode_exr(const std::string& bytes) {
  Imf::StdISStream stream;
  stream.str(bytes);
  Imf::InputFile file{stream};
  const Imf::ChannelList& channels = file.header().channels();
  const auto size_of = [](const Imath::Box2i& box) {
    const glm::i64vec2 size =
        glm::i64vec2{box.max.x, box.max.y} - glm::i64vec2{box.min.x, box.min.y} + std::int64_t{1};
    require_within_limit(size);
    return glm::ivec2{size};
  };
  // The pixels that are stored may be fewer or more than the picture's.
  const Imath::Box2i stored = file.header().dataWindow();
  const Imath::Box2i shown = file.header().displayWindow();
  const glm::ivec2 stored_size = size_of(stored);
  const glm::ivec2 size = size_of(shown);

  using Sample = std::array<float, 5>;
  std::vector<Sample> samples(static_cast<std::size_t>(stored_size.x) * stored_size.y);
  const auto [red, green, blue] = color_channels(channels);
  const bool is_grey = red == std::string_view{green};
  Imf::FrameBuffer slices;
  for (std::size_t i = 0; const char* name : {red, green, blue, "A", "Z"}) {
    slices.insert(name, Imf::Slice::Make(Imf::FLOAT, &samples.front().at(i), stored, sizeof(Sample),
                                         sizeof(Sample) * stored_size.x, 1, 1, i == 3 ? 1 : 0));
    ++i;
  }
  file.setFrameBuffer(slices);
  file.readPixels(stored.min.y, stored.max.y);

  std::vector<glm::vec4> colors;
  DecodedImage image{size, render::Format::rgba32f};
  const bool has_distances = channels.findChannel("Z") != nullptr;
  for (int y = shown.max.y; y >= shown.min.y; --y) {
    for (int x = shown.min.x; x <= shown.max.x; ++x) {
      const Sample s =
          stored.intersects(Imath::V2i{x, y})
              ? samples[static_cast<std::size_t>(y - stored.min.y) * stored_size.x + (x - stored.min.x)]
              : Sample{0, 0, 0, channels.findChannel("A") ? 0.0f : 1.0f, 0};
      colors.emplace_back(is_grey ? glm::vec3{s[2]} : glm::vec3{s[0], s[1], s[2]}, s[3]);
      if (has_distances) image.distances.push_back(s[4]);
    }
  }
  const auto color_bytes = std::as_bytes(std::span{colors});
  image.pixels.assign(color_bytes.begin(), color_bytes.end());
  return image;
}

}  // namespace

DecodedImage read_image(const std::filesystem::path& file) {
  const std::string bytes = read_file(file);
  try {
    return bytes.size() >= 4 && Imf::isImfMagic(bytes.data()) ? decode_exr(bytes) : decode_with_stb(bytes);
  } catch (const std::bad_alloc&) {
    throw Error{ErrorCode::out_of_memory, file.string(), "is too large to decode"};
  } catch (const std::exception& error) {
    throw Error{ErrorCode::malformed_file, file.string(), error.what()};
  }
}

}  // namespace baton::viewer
