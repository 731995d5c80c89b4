#pragma once

#include <random>

#include <fmt/core.h>
#include <glm/gtc/packing.hpp>

#include <baton/engine/engine.hpp>

#include "post/reference.hpp"
#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {

using reference::Color;
using Rgb = reference::Picture;
using Keys = std::map<std::string, Value, std::less<>>;

/// Colours from 2^lowest to 2^highest that differ from pixel to pixel. Floats hold them exactly.
inline Rgb speckles(glm::ivec2 size, double lowest = -8, double highest = 4) {
  std::mt19937 random{static_cast<unsigned>(size.x)};
  const auto next = [&] {
    return std::exp2(glm::mix(lowest, highest, static_cast<double>(random()) * 0x1p-32));
  };
  return {size, [&](glm::ivec2) { return Color{glm::vec3{next(), next(), next()}}; }};
}

inline Rgb flat(glm::ivec2 size, Color color) {
  return {size, [&](glm::ivec2) { return color; }};
}

inline Rgb inner(const Rgb& picture, int border) {
  return {picture.size - 2 * border, [&](glm::ivec2 at) { return picture.at(at + border); }};
}

/// Every channel is within `absolute + relative * expected`, but for `outliers` pixels.
inline testing::AssertionResult is_close(const Rgb& actual, const Rgb& expected, double relative,
                                         double absolute = 1e-6, int outliers = 0) {
  if (actual.size != expected.size) return testing::AssertionFailure() << "the sizes differ";
  for (std::size_t i = 0; i < actual.pixels.size(); ++i) {
    const Color error = glm::abs(actual.pixels[i] - expected.pixels[i]);
    if (glm::all(glm::lessThanEqual(error, absolute + relative * glm::abs(expected.pixels[i])))) continue;
    if (--outliers < 0)
      return testing::AssertionFailure() << fmt::format("pixel {}, {} of {}x{} is ", i % actual.size.x,
                                                        i / actual.size.x, actual.size.x, actual.size.y)
                                         << testing::PrintToString(actual.pixels[i]) << " and not "
                                         << testing::PrintToString(expected.pixels[i]);
  }
  return testing::AssertionSuccess();
}

/// The text of a 3D .cube file.
inline std::string cube_of(const std::function<Color(Color)>& table, int size) {
  std::string text = fmt::format("LUT_3D_SIZE {}\n", size);
  for (int i = 0; i < size * size * size; ++i) {
    const Color entry = table(Color{i % size, i / size % size, i / size / size} / (size - 1.0));
    text += fmt::format("{} {} {}\n", entry.r, entry.g, entry.b);
  }
  return text;
}

/// A look in which every channel depends on the others.
inline Color crossed(Color c) {
  return {c.r * (0.5 + 0.5 * c.g), std::sqrt(c.g * c.b), 1 - c.r * c.g * c.b};
}

/// Compiling is slow, so tests share two chains that hold every effect, and switch on the ones they need.
class PostTest : public GlTest {
 protected:
  PostTest() { files["crossed.cube"] = cube_of(crossed, 5); }

  /// One pass.
  void load_color_chain() {
    load({"exposure", "auto-exposure", "bloom", "tonemap", "lut", "vignette", "grain", "dither"});
  }
  void load_filter_chain() {
    load(
        {"blur", "grade", "fog", "depth-of-field", "motion-blur", "fxaa", "sharpen", "chromatic-aberration"});
  }
  void load(std::initializer_list<const char*> types) {
    std::vector<Block> chain;
    for (const std::string type : types) {
      chain.push_back({type, {{"enabled", false}}});
      if (type == "lut") chain.back().values["file"] = "crossed.cube";
    }
    post.replace(chain);
  }

  void switch_on(const std::string& effect, const Keys& keys = {}) {
    post.set(effect + ".enabled", true);
    for (const auto& [key, value] : keys) post.set(fmt::format("{}.{}", effect, key), value);
  }
  void only(const std::string& effect, const Keys& keys = {}) {
    for (const Block& block : post.effects()) post.set(block.type + ".enabled", false);
    switch_on(effect, keys);
  }

  /// A texture with these values as they are, and `alpha_at` each pixel.
  render::Texture texture_of(const Rgb& picture, render::Format format = render::Format::rgba32f) const {
    render::Texture texture{gl, {.size = picture.size, .format = format}};
    const auto write = [&](auto pack) {
      std::vector<decltype(pack({}))> pixels;
      pixels.reserve(picture.pixels.size());
      for (const Color color : picture.pixels) pixels.push_back(pack({color, alpha_at(pixels.size())}));
      texture.write(std::as_bytes(std::span{pixels}));
    };
    if (texture.plain_format() == render::Format::rgba32f) write([](glm::vec4 pixel) { return pixel; });
    if (texture.plain_format() == render::Format::rgba16f)
      write([](glm::vec4 pixel) { return glm::packHalf4x16(pixel); });
    if (texture.plain_format() == render::Format::rgba8)
      write([](glm::vec4 pixel) { return glm::packUnorm4x8(pixel); });
    return texture;
  }
  static float alpha_at(std::size_t index) { return static_cast<float>(index * 7 % 256) / 255; }

  /// A texture's values as they are. Its alpha must be what `texture_of` gave.
  static Rgb colors_of(const render::Texture& texture) {
    const std::vector<glm::vec4> pixels = read_back(texture);
    std::size_t index = 0;
    int changed_alphas = 0;
    Rgb picture{texture.size(), [&](glm::ivec2) {
                  if (!(std::abs(pixels[index].a - alpha_at(index)) < 1e-3)) ++changed_alphas;
                  return Color{pixels[index++]};
                }};
    EXPECT_EQ(changed_alphas, 0);
    return picture;
  }

  /// Through full floats. The rest of `frame` is used as it is.
  Rgb apply(const Rgb& picture, Frame frame = {}) {
    const render::Texture scene = texture_of(picture);
    const render::Texture output{gl, {.size = picture.size, .format = render::Format::rgba32f}};
    frame.color = scene;
    frame.output = output;
    engine.frame(frame);
    return colors_of(output);
  }

  std::map<std::filesystem::path, std::string> files;
  Engine engine{gl, {.read_file = [this](const std::filesystem::path& path) {
                  return files.contains(path) ? files.at(path) : read_file(path);
                }}};
  PostChain& post = engine.post();
};

class ColorChainTest : public PostTest {
 protected:
  ColorChainTest() { load_color_chain(); }
};

class FilterChainTest : public PostTest {
 protected:
  FilterChainTest() { load_filter_chain(); }
};

}  // namespace baton::test
