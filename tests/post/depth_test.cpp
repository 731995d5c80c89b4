#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "post/post_test.hpp"

namespace baton::test {
namespace {

constexpr glm::ivec2 depth_size{48, 160};
constexpr double sky = HUGE_VAL;

class Depth : public FilterChainTest {
 protected:
  using Distances = std::function<double(glm::ivec2)>;

  static Camera camera_at(glm::vec3 eye, bool is_reversed = false) {
    const glm::mat4 view = glm::lookAt(eye, eye + glm::vec3{0, 0, -1}, {0, 1, 0});
    if (is_reversed)
      return {view, glm::perspectiveRH_ZO(fov, aspect, 1000.0f, nearest), DepthRange::zero_to_one, true};
    return {view, glm::perspective(fov, aspect, nearest, 1000.0f)};
  }
  /// From the eye through a pixel, one metre ahead.
  static glm::dvec3 ray(glm::ivec2 at) {
    return {(glm::dvec2{at} + 0.5 - glm::dvec2{depth_size} / 2.0) / focal_length, -1};
  }

  render::Texture depth_of(const Camera& camera, const Distances& distance) const {
    std::vector<float> depths;
    for (int i = 0; i < depth_size.x * depth_size.y; ++i) {
      const double ahead = distance({i % depth_size.x, i / depth_size.x});
      const glm::dvec4 clip = glm::dmat4{camera.projection} * glm::dvec4{0, 0, -std::min(ahead, 1e6), 1};
      depths.push_back(static_cast<float>(
          glm::clamp(camera.reversed_depth ? clip.z / clip.w : clip.z / clip.w / 2 + 0.5, 0.0, 1.0)));
    }
    render::Texture texture{gl, {.size = depth_size, .format = render::Format::depth32f}};
    texture.write(std::as_bytes(std::span{depths}));
    return texture;
  }
  Rgb apply_at(const Rgb& picture, const Distances& distance, const Camera& camera = camera_at({})) {
    const render::Texture depth = depth_of(camera, distance);
    return apply(picture, {.camera = camera, .depth = depth});
  }

  static constexpr float fov = 1;
  static constexpr float aspect = 48.0f / 160;
  static constexpr float nearest = 0.5;
  static inline const double focal_length = 80 / std::tan(0.5);  // in pixels
  const Rgb scene = speckles(depth_size, -2, 0);
};

TEST_F(Depth, FogIsTheIntegralOfItsDensityAlongEachRayInEitherDepthConvention) {
  const Distances distance = [](glm::ivec2 at) { return at.y > 140 ? sky : 1 + at.x * 0.6; };
  const Color fog{0.2, 0.5, 0.9};
  for (const double falloff : {0.0, 0.3}) {
    only("fog", {{"color", glm::vec3{fog}},
                 {"density", 0.08},
                 {"start", 2},
                 {"height", 1},
                 {"falloff", falloff},
                 {"background", 0.6}});
    const Rgb expected{
        depth_size, [&](glm::ivec2 at) {
          const double length = glm::length(ray(at));
          const double first = nearest * length + 2;
          const double step = std::max(std::min(distance(at), 200.0) * length - first, 0.0) / 400;
          const double climb = ray(at).y / length;
          double optical = 0;
          for (int i = 0; i < 400; ++i)
            optical += 0.08 * step * std::exp(-falloff * (3 + climb * (first + (i + 0.5) * step) - 1));
          return glm::mix(scene.at(at), fog, (1 - std::exp(-optical)) * (distance(at) == sky ? 0.6 : 1));
        }};
    for (const bool is_reversed : {false, true})
      EXPECT_TRUE(is_close(apply_at(scene, distance, camera_at({5, 3, 1}, is_reversed)), expected, 0, 5e-4))
          << falloff;
  }
}

TEST_F(Depth, OfFieldSpreadsEachPointOverItsCircleOfConfusion) {
  // In pixels, for a point at infinity.
  constexpr double radius = 9;
  only("depth-of-field", {{"focus", 8}, {"radius", radius * 1080 / depth_size.y}});
  EXPECT_TRUE(is_close(apply_at(scene, [](glm::ivec2) { return 8; }), scene, 1e-6));

  const Rgb waves{depth_size,
                  [](glm::ivec2 at) { return 1.0 + glm::sin(Color{at.x, at.y, at.x + at.y} * 0.25); }};
  for (const double distance : {sky, 24.0, 4.4}) {
    const double circle = radius * std::abs(1 - 8 / distance);
    const Rgb disc{depth_size, [&](glm::ivec2 at) {
                     glm::dvec4 sum{0};
                     for (int i = 0; i < 64; ++i)
                       if (const glm::dvec2 offset = (glm::dvec2{i % 8, i / 8} - 3.5) / 4.0;
                           glm::length(offset) < 1)
                         sum += glm::dvec4{waves.between(glm::dvec2{at} + offset * circle), 1};
                     return Color{sum} / sum.w;
                   }};
    // It is gathered at half size, which blurs a little more.
    const Rgb blurred = apply_at(waves, [&](glm::ivec2) { return distance; });
    EXPECT_TRUE(is_close(inner(blurred, 10), inner(disc, 10), 0, 0.08)) << distance;
    EXPECT_FALSE(is_close(inner(waves, 10), inner(disc, 10), 0, 0.4));
  }
}

TEST_F(Depth, OfFieldLetsABlurredForegroundSpillButNotABlurredBackground) {
  only("depth-of-field", {{"focus", 8}, {"radius", 64}});
  const Rgb halves{depth_size, [](glm::ivec2 at) { return at.x < 36 ? Color{1, 0, 0} : Color{0, 1, 0}; }};
  const Rgb kept = apply_at(halves, [](glm::ivec2 at) { return at.x < 36 ? 8 : sky; });
  EXPECT_THAT(kept.at({35, 20}), IsNear(Color(1, 0, 0), 1e-6));
  EXPECT_THAT(kept.at({38, 20}), IsNear(Color(0, 1, 0), 1e-6));
  const Rgb spilled = apply_at(halves, [](glm::ivec2 at) { return at.x < 36 ? 8 : 2; });
  EXPECT_GT(spilled.at({33, 20}).g, 0.2);
  EXPECT_EQ(spilled.at({22, 20}).g, 0);
}

TEST_F(Depth, MotionBlurSmearsEachPointAlongItsWaySinceTheViewsLastFrame) {
  const Distances distance = [](glm::ivec2 at) { return at.y < 20 ? 4 : 10; };
  only("motion-blur", {{"shutter", 0.8}, {"limit", 1000}});
  EXPECT_TRUE(is_close(apply_at(scene, distance), scene, 1e-6));

  const glm::dvec2 move{0.2, -0.1};
  const auto smeared = [&](double limit) {
    return Rgb{depth_size, [&](glm::ivec2 at) {
                 glm::dvec2 way = 0.8 * focal_length * move / distance(at);
                 way *= std::min(limit / glm::length(way), 1.0);
                 Color sum{0};
                 for (int i = 0; i < 16; ++i) sum += scene.between(glm::dvec2{at} + way * ((i - 7.5) / 16));
                 return sum / 16.0;
               }};
  };
  // Another view in between must not disturb this one's history.
  const render::Texture other = texture_of(scene);
  const View view{.camera = camera_at({9, 9, 9}), .color = other, .id = 7};
  engine.finish({&view, 1}, 0);
  EXPECT_TRUE(is_close(apply_at(scene, distance, camera_at({move, 0})), smeared(50), 1e-3));
  post.set("motion-blur.limit", 3 * 1080.0 / depth_size.y);
  EXPECT_TRUE(is_close(apply_at(scene, distance), smeared(3), 1e-3));
  post.forget_view(0);
  EXPECT_TRUE(is_close(apply_at(scene, distance, camera_at({move, 0})), scene, 1e-6));
}

TEST_F(Depth, WithoutOneFogAndDepthOfFieldLeaveThePictureAlone) {
  only("fog");
  switch_on("depth-of-field");
  EXPECT_TRUE(is_close(apply(scene, {.camera = camera_at({})}), scene, 0, 0));
}

}  // namespace
}  // namespace baton::test
