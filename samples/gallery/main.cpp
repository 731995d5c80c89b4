// Post-processes a host's own colour and depth, with one chain whose effects are switched and tuned live.
// It makes the pictures of docs/post.md: run `build/bin/sample-gallery docs/images/post` in the checkout.
#include <cstdio>

#include <glm/gtc/matrix_transform.hpp>

#include <baton/engine/engine.hpp>

#include "image_files.hpp"

namespace {

using namespace baton;
using glm::vec3;

constexpr glm::ivec2 size{800, 450};
constexpr vec3 eye{0, 1.3f, 6};

struct Ball {
  vec3 centre;
  float radius;
  vec3 color;  // above 1, it is a lamp
};

struct Hit {
  vec3 color;
  float distance;
};

std::vector<Ball> make_balls() {
  std::vector<Ball> balls{{{0.2f, 1, 0}, 1, {0.8f, 0.12f, 0.08f}},
                          {{-1.5f, 0.45f, 2.6f}, 0.45f, {0.1f, 0.45f, 0.8f}},
                          {{3.4f, 0.9f, -4}, 0.9f, {0.2f, 0.7f, 0.2f}},
                          {{-5, 1.5f, -12}, 1.5f, {0.8f, 0.7f, 0.5f}}};
  for (const float along : {-3.0f, -2.0f, -1.0f, 0.0f, 1.0f, 2.0f, 3.0f})
    balls.push_back(
        {{along * 2.2f, 3.4f + 0.1f * along * along, -7}, 0.1f, {50, 22 + 5 * along, 14 + 4 * along}});
  return balls;
}

Hit trace(const std::vector<Ball>& balls, vec3 from, vec3 ray, int bounces) {
  const vec3 sun = glm::normalize(vec3{-0.7f, 0.6f, 0.5f});
  Hit hit{glm::mix(vec3{0.9f, 0.5f, 0.3f}, vec3{0.03f, 0.06f, 0.18f},
                   std::min(std::sqrt(std::abs(ray.y)) * 1.8f, 1.0f)),
          1e4f};
  vec3 normal{0};
  if (const float along = -from.y / ray.y; along > 0 && along < 60) {
    const glm::ivec3 tile{glm::floor(from + ray * along)};
    hit = {vec3{(tile.x + tile.z) % 2 == 0 ? 0.5f : 0.1f}, along};
    normal = {0, 1, 0};
  }
  for (const Ball& ball : balls) {
    const float nearest = glm::dot(ball.centre - from, ray);
    const float miss = glm::distance(from + ray * nearest, ball.centre);
    if (miss > ball.radius || nearest < 0 || nearest > hit.distance) continue;
    hit = {ball.color, nearest - std::sqrt(ball.radius * ball.radius - miss * miss)};
    normal = (from + ray * hit.distance - ball.centre) / ball.radius;
  }
  if (normal == vec3{0} || hit.color.r > 1 || bounces == 0) return hit;
  const vec3 point = from + ray * hit.distance + normal * 1e-3f;
  const float lit = trace(balls, point, sun, 0).distance < 1e4f ? 0 : std::max(glm::dot(normal, sun), 0.0f);
  hit.color *= vec3{0.15f, 0.2f, 0.3f} + vec3{1.9f, 1.6f, 1.2f} * lit;
  hit.color +=
      (normal.y < 1 ? 0.15f : 0.03f) * trace(balls, point, glm::reflect(ray, normal), bounces - 1).color;
  return hit;
}

Camera camera_turned(float turn) {
  return {glm::lookAt(eye, vec3{turn, 1.3f, 0}, {0, 1, 0}),
          glm::perspective(0.75f, 16 / 9.0f, 0.1f, 1000.0f)};
}

// What a game would draw.
void draw_scene(const render::Texture& color, const render::Texture& depth) {
  const std::vector<Ball> balls = make_balls();
  const glm::mat4 to_clip = camera_turned(0).projection * camera_turned(0).view;
  const glm::mat4 from_clip = glm::inverse(to_clip);
  std::vector<glm::vec4> colors;
  std::vector<float> depths;
  for (int i = 0; i < size.x * size.y; ++i) {
    const glm::vec2 at = (glm::vec2(i % size.x, i / size.x) + 0.5f) / glm::vec2{size} * 2.0f - 1.0f;
    const glm::vec4 ahead = from_clip * glm::vec4{at, 0.9f, 1};
    const vec3 ray = glm::normalize(vec3{ahead} / ahead.w - eye);
    const Hit hit = trace(balls, eye, ray, 1);
    const glm::vec4 clip = to_clip * glm::vec4{eye + ray * hit.distance, 1};
    colors.emplace_back(hit.color, 1);
    depths.push_back(std::min(clip.z / clip.w / 2 + 0.5f, 1.0f));
  }
  color.write(std::as_bytes(std::span{colors}));
  depth.write(std::as_bytes(std::span{depths}));
}

using Changes = std::vector<std::pair<const char*, Value>>;

struct Sheet {
  std::string effect;
  Changes before = {};
  std::vector<Changes> after = {{}};
  std::optional<glm::ivec2> close_up = {};  // its lower left corner
  int dropped_bits = 0;
};

std::vector<Sheet> sheets() {
  const char* const curve = "tonemap.curve";
  return {{"exposure", {}, {{{"exposure.stops", 1.5}}}},
          {"auto-exposure", {{"exposure.enabled", true}, {"exposure.stops", -3}}},
          {"bloom", {}, {{{"bloom.intensity", 0.4}}}},
          {"tonemap", {}, {{}, {{curve, "aces"}}, {{curve, "agx"}}, {{curve, "reinhard"}}}},
          {"grade", {}, {{{"grade.temperature", -0.6}, {"grade.contrast", 1.3}, {"grade.saturation", 0.6}}}},
          {"lut"},
          {"blur", {}, {{{"blur.radius", 16}}}},
          {"depth-of-field", {}, {{{"depth-of-field.focus", 5.3}, {"depth-of-field.radius", 30}}}},
          {"fog", {}, {{{"fog.density", 0.15}, {"fog.falloff", 0.6}}}},
          {"motion-blur"},
          {"fxaa", {}, {{}}, glm::ivec2{420, 90}},
          {"sharpen",
           {{"blur.enabled", true}, {"blur.radius", 2}},
           {{{"sharpen.intensity", 2}}},
           glm::ivec2{420, 90}},
          {"chromatic-aberration", {}, {{{"chromatic-aberration.intensity", 0.015}}}, glm::ivec2{650, 40}},
          {"vignette", {}, {{{"vignette.intensity", 0.95}, {"vignette.radius", 0.1}}}},
          {"grain", {}, {{{"grain.intensity", 0.4}}}, glm::ivec2{420, 190}},
          {"dither", {}, {{{"dither.bits", 4}}}, glm::ivec2{480, 250}, 4}};
}

// Half the size of the picture: all of it, or a part magnified three times.
glm::u8vec4 panel_pixel(const Sheet& sheet, const std::vector<glm::u8vec4>& pixels, glm::ivec2 at) {
  glm::ivec4 sum{0};
  for (const glm::ivec2 corner : {glm::ivec2{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
    const glm::ivec2 from = sheet.close_up ? *sheet.close_up + at / 3 : 2 * at + corner;
    sum += glm::ivec4{pixels[from.y * size.x + from.x]} >> sheet.dropped_bits << sheet.dropped_bits;
  }
  return sum / 4;
}

void make_gallery(const std::filesystem::path& folder) {
  const auto gl = render::Context::headless();
  Engine engine{gl};
  const render::Texture color{gl, {.size = size, .format = render::Format::rgba32f}};
  const render::Texture depth{gl, {.size = size, .format = render::Format::depth32f}};
  const render::Texture output{gl, {.size = size, .format = render::Format::rgba8}};
  draw_scene(color, depth);

  PostChain& post = engine.post();
  post.replace({{"fog"},
                {"depth-of-field"},
                {"motion-blur"},
                {"exposure"},
                {"auto-exposure"},
                {"bloom"},
                {"grade"},
                {"tonemap"},
                {"lut", {{"file", "assets/luts/warm.cube"}}},
                {"fxaa"},
                {"blur"},
                {"chromatic-aberration"},
                {"sharpen"},
                {"vignette"},
                {"grain"},
                {"dither"}});
  const auto shoot = [&](const Changes& changes) {
    for (const auto& [path, value] : changes) post.set(path, value);
    for (const float turn : {0.35f, 0.0f})
      engine.frame({.camera = camera_turned(turn), .color = color, .depth = depth, .output = output});
    return output.read<glm::u8vec4>();
  };

  for (const Sheet& sheet : sheets()) {
    post.set("tonemap.curve", "pbr-neutral");
    for (const Block& effect : post.effects())
      post.set(effect.type + ".enabled",
               effect.type != sheet.effect && (effect.type == "tonemap" || effect.type == "fxaa"));
    std::vector panels(1, shoot(sheet.before));
    post.set(sheet.effect + ".enabled", true);
    for (const Changes& changes : sheet.after) panels.push_back(shoot(changes));

    const glm::ivec2 panel = size / 2;
    std::vector<glm::u8vec4> pixels;
    for (int y = 0; y < panel.y; ++y)
      for (const auto& picture : panels)
        for (int x = 0; x < panel.x; ++x) pixels.push_back(panel_pixel(sheet, picture, {x, y}));
    const render::Texture row{gl,
                              {.size = {panel.x * panels.size(), panel.y}, .format = render::Format::rgba8}};
    row.write(std::as_bytes(std::span{pixels}));
    viewer::write_image(folder / (sheet.effect + ".jpg"), row);
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    make_gallery(argc > 1 ? argv[1] : ".");
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
