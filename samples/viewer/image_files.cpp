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

std::string encode_png(std::vector<char>& pixels, glm::ivec2 size) {
  std::string bytes;
  const auto append = [](void* to, void* data, int length) {
    static_cast<std::string*>(to)->append(static_cast<char*>(data), length);
  };
  if (stbi_write_png_to_func(append, &bytes, size.x, size.y, 4, pixels.data(), 0) == 0)
    throw Error{ErrorCode::out_of_memory, "PNG", "the picture is too large to encode"};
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
  std::string extension = file.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (extension == ".png") return render::Format::rgba8;
  if (extension == ".exr") return render::Format::rgba32f;
  return std::nullopt;
}

void write_image(const std::filesystem::path& file, const render::Texture& picture) {
  std::vector<char> pixels = rows_from_the_top(picture);
  write_file(file,
             (picture.format() == render::Format::rgba8 ? encode_png : encode_exr)(pixels, picture.size()));
}

}  // namespace baton::viewer
