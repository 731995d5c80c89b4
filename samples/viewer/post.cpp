#include <fmt/core.h>

#include "commands.hpp"
#include "image_files.hpp"
#include "image_reading.hpp"
#include "interruptions.hpp"

namespace baton::viewer {
namespace {

// A 16-bit PNG arrives as floats, and a LUT must still treat it as it treats an 8-bit one.
void encode_for_luts(std::vector<Block>& effects) {
  for (Block& effect : effects) {
    if (effect.type != "lut") continue;
    Value& space = effect.values.try_emplace("space", "auto").first->second;
    if (const auto* name = std::get_if<std::string>(&space.data); name && *name == "auto") space = "srgb";
  }
}

// Makes the camera's depth reversed, in which floats keep their precision at any distance. Renderers mark the
// background with 0, an infinity or a huge number.
render::Texture depth_from(const render::Context& gl, const DecodedImage& image, Camera& camera) {
  constexpr float nearest = 0.001f;
  camera.projection[2][2] = 0;
  camera.projection[3][2] = nearest;
  camera.depth_range = DepthRange::zero_to_one;
  camera.reversed_depth = true;
  std::vector<float> depths = image.distances;
  for (float& value : depths) value = value > 0 && value < 1e9f ? std::min(nearest / value, 1.0f) : 0;
  render::Texture depth{gl, {.size = image.size, .format = render::Format::depth32f, .label = "Z"}};
  depth.write(std::as_bytes(std::span{depths}));
  return depth;
}

}  // namespace

void post(const PostOptions& options) {
  const Scene whole = read_scene(options.scene.file);
  const DecodedImage image = read_image(options.in);
  check_output(options.out);
  Scene chain{.post = whole.post, .post_effects = whole.post_effects, .origin = whole.origin};
  if (chain.post.empty())
    fmt::print(stderr, "{} has no [[post]], so the image is only converted\n", options.scene.file.string());
  if (image.is_for_display) encode_for_luts(chain.post);

  const auto gl = render::Context::headless();
  Engine engine{gl, options.scene.engine_options()};
  engine.load(chain);
  const auto texture = [&](render::Format format) {
    return render::Texture{
        gl, {.size = image.size, .format = format, .shared = true, .label = options.in.string()}};
  };
  const render::Texture input = texture(image.format);
  const render::Texture output = texture(any_format_for(options.out).value_or(render::Format::rgba8));
  input.write(image.pixels);

  Frame frame{.camera = whole.camera.for_size(image.size), .color = input, .output = output};
  std::optional<render::Texture> depth;
  if (!image.distances.empty()) {
    frame.depth = depth.emplace(depth_from(gl, image, frame.camera));
  } else if (engine.post().reads_depth()) {
    fmt::print(stderr, "{} has no Z channel, so the effects that need depth do nothing\n",
               options.in.string());
  }
  engine.frame(frame);
  const HeldInterruptions held{options.out};
  write_image(options.out, output);
}

}  // namespace baton::viewer
