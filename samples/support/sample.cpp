#include "sample.hpp"

#include <iostream>
#include <sstream>

#include <getopt.h>

#include <baton/render/copy.hpp>

#include "image_files.hpp"

namespace samples {

namespace render = baton::render;

std::optional<Sample::Flags> Sample::parse(int argc, char** argv) {
  constexpr std::array<option, 4> known{{{"frames", required_argument, nullptr, 'f'},
                                         {"size", required_argument, nullptr, 's'},
                                         {"out", required_argument, nullptr, 'o'}}};
  Flags flags;
  for (int flag = 0; (flag = getopt_long(argc, argv, "", known.data(), nullptr)) != -1;) {
    if (flag == '?') return {};
    if (flag == 'o') {
      flags.out = optarg;
      if (flags.out.extension() != ".png") return {};
      continue;
    }
    std::istringstream text{optarg};
    glm::ivec2 numbers{1};
    text >> numbers.x;
    if (flag == 's' && text.get() == 'x') text >> numbers.y;
    if (!text || !text.eof() || numbers.x < 1 || numbers.y < 1) return {};
    if (flag == 's') flags.size = numbers;
    if (flag == 'f') flags.frames = numbers.x;
  }
  if (!flags.out.empty() && !flags.frames) flags.frames = 120;
  return optind == argc ? std::optional{flags} : std::nullopt;
}

int Sample::run(int argc, char** argv, void (*body)(Sample&)) {
  const std::string name = std::filesystem::path{argv[0]}.filename().string();
  const std::optional<Flags> flags = parse(argc, argv);
  if (!flags) {
    std::cerr << "usage: " << name << " [--frames N] [--size WxH] [--out FILE.png]\n";
    return 2;
  }
  try {
    Sample sample{*flags, name};
    body(sample);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return 1;
  }
}

Sample::Sample(Flags flags, const std::string& title)
    : flags_{std::move(flags)},
      window_{flags_.out.empty()
                  ? std::make_unique<render::Window>(render::WindowDescriptor{flags_.size, title})
                  : nullptr},
      gl_{window_ ? window_->context() : render::Context::headless()} {}

render::TextureDescriptor Sample::picture() const {
  return {.size = size(), .format = render::Format::rgba8, .shared = true, .label = "picture"};
}

bool Sample::next_frame() {
  if (frame_ == flags_.frames) return false;
  if (window_) {
    if (!window_->next_frame() || window_->input().escape) return false;
    flags_.size = window_->size();
  }
  ++frame_;
  return true;
}

void Sample::show(const render::Texture& picture) const {
  if (window_) {
    render::copy(picture, render::Framebuffer::screen(gl_, size()));
  } else if (frame_ == flags_.frames) {
    baton::viewer::write_image(flags_.out, picture);
  }
}

}  // namespace samples
