#include "image_files.hpp"

#include <algorithm>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <stb_image_write.h>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>

namespace baton::viewer {
namespace {

std::vector<char> rows_from_the_top(const render::Texture& picture) {
  std::vector<char> pixels = picture.read<char>();
  const std::ptrdiff_t row = std::ssize(pixels) / picture.size().y;
  for (auto low = pixels.begin(), high = pixels.end() - row; low < high; low += row, high -= row)
    std::swap_ranges(low, low + row, high);
  return pixels;
}

std::string extension_of(const std::filesystem::path& file) {
  std::string extension = file.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension == ".jpeg" ? ".jpg" : extension;
}

std::string encode_with_stb(std::string_view extension, std::vector<char>& pixels, glm::ivec2 size) {
  std::string bytes;
  const auto append = [](void* to, void* data, int length) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), length);
  };
  const auto encode = [&] {
    constexpr int jpeg_quality = 95;
    if (extension == ".jpg")
      return stbi_write_jpg_to_func(append, &bytes, size.x, size.y, 4, pixels.data(), jpeg_quality);
    if (extension != ".hdr")
      return stbi_write_png_to_func(append, &bytes, size.x, size.y, 4, pixels.data(), 0);
    // The format has no sign and no infinity.
    const std::span values{reinterpret_cast<float*>(pixels.data()), pixels.size() / sizeof(float)};
    for (float& value : values) value = value > 0 ? std::min(value, 1e38f) : 0;
    return stbi_write_hdr_to_func(append, &bytes, size.x, size.y, 4, values.data());
  };
  if (encode() == 0) throw Error{ErrorCode::out_of_memory, extension, "the picture is too large to encode"};
  return bytes;
}

std::string encode_exr(std::vector<char>& pixels, glm::ivec2 size) {
  constexpr std::size_t pixel = 4 * sizeof(float);
  Imf::Header header{size.x, size.y};
  Imf::FrameBuffer channels;
  char* first = pixels.data();
  for (const char* name : {"R", "G", "B", "A"}) {
    header.channels().insert(name, Imf::Channel{Imf::FLOAT});
    channels.insert(name, Imf::Slice{Imf::FLOAT, first, pixel, pixel * size.x});
    first += sizeof(float);
  }
  Imf::StdOSStream bytes;
  {
    Imf::OutputFile file{bytes, header};
    file.setFrameBuffer(channels);
    file.writePixels(size.y);
  }
  return bytes.str();
}

}  // namespace

std::optional<render::Format> format_for(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".png") return render::Format::rgba8;
  if (extension == ".exr") return render::Format::rgba32f;
  return std::nullopt;
}

std::optional<render::Format> any_format_for(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".jpg") return render::Format::rgba8;
  if (extension == ".hdr") return render::Format::rgba32f;
  return format_for(file);
}

void write_image(const std::filesystem::path& file, const render::Texture& picture) {
  std::vector<char> pixels = rows_from_the_top(picture);
  const std::string extension = extension_of(file);
  const bool is_exr = picture.format() != render::Format::rgba8 && extension != ".hdr";
  write_file(
      file, is_exr ? encode_exr(pixels, picture.size()) : encode_with_stb(extension, pixels, picture.size()));
}

}  // namespace baton::viewer
