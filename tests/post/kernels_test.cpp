#include "post/post_test.hpp"
#include "post/runner.hpp"

namespace baton::test {
namespace {

// Small enough for Oclgrind, which checks these for races and stray accesses. They use no GL, as llvmpipe's
// shader compiler crashes on the other LLVM that Oclgrind loads.
class PostKernels : public testing::Test {
 protected:
  Rgb run(const std::vector<Block>& effects, const Rgb& scene, const SplatTarget* splats = nullptr) {
    const post::Plan plan = post::make_plan(effects, {}, context, [](auto&) { return cube_of(crossed, 5); });
    std::vector<glm::vec4> pixels(scene.pixels.size());
    std::ranges::transform(scene.pixels, pixels.begin(), [](Color color) { return glm::vec4{color, 1}; });
    const auto through = [&](const auto& in, const auto& out) {
      const device::PictureLayout layout{0, 0, scene.size.x, device::PICTURE_RGBA32F};
      // The scene's red is its depth too.
      const HeldPicture source{compute::Argument::of(in), layout};
      ViewInputs view{0,      view_constants({}, scene.size),       source,
                      source, {compute::Argument::of(out), layout}, splats};
      view.constants.depth = layout;
      queue.write(in, std::as_bytes(std::span{pixels}));
      post::Runner runner{context};
      runner.run(queue, plan, post::compile(context, plan), {view, 0, 0});
      queue.read(out, std::as_writable_bytes(std::span{pixels}));
    };
    if (pictures_are_buffers(context.device())) {
      const compute::BufferDescriptor bytes{.count = std::span{pixels}.size_bytes()};
      through(compute::Buffer<std::byte>{context, bytes}, compute::Buffer<std::byte>{context, bytes});
    } else {
      const glm::uvec2 size{scene.size};
      through(compute::Image{context, {size.x, size.y}}, compute::Image{context, {size.x, size.y}});
    }
    return {scene.size, [&](glm::ivec2 at) { return Color{pixels[at.y * scene.size.x + at.x]}; }};
  }

  compute::Context context;
  compute::Queue queue{context};
};

TEST_F(PostKernels, OfBloomRunCleanlyOverSeveralTilesAndLevels) {
  for (const glm::ivec2 size : {glm::ivec2{263, 69}, {3, 280}}) {
    const Rgb scene = speckles(size);
    const SplatTarget no_light{queue, scene.pixels.size()};
    EXPECT_TRUE(is_close(run({{"bloom"}}, scene, &no_light), reference::bloom(scene), 2e-3));
  }
}

TEST_F(PostKernels, OfEveryOtherEffectRunCleanly) {
  const Rgb scene = speckles({19, 7}, -3, 0);
  const Rgb colored = run({{"exposure"},
                           {"auto-exposure"},
                           {"tonemap"},
                           {"lut", {{"file", "a.cube"}}},
                           {"vignette"},
                           {"grain"},
                           {"dither"}},
                          scene);
  EXPECT_NEAR(colored.mean().b, 0.7, 0.15);
  const Rgb filtered = run({{"grade"},
                            {"fog"},
                            {"depth-of-field", {{"radius", 64}}},
                            {"motion-blur"},
                            {"fxaa"},
                            {"sharpen"},
                            {"chromatic-aberration"}},
                           scene);
  EXPECT_THAT(filtered.mean(), IsNear(scene.mean(), 0.05));
  const Rgb wide = speckles({131, 3}, -3, 0);
  EXPECT_TRUE(
      is_close(run({{"blur", {{"radius", 7 * 1080 / 3}}}}, wide), reference::gaussian(wide, 7), 0.03));
}

}  // namespace
}  // namespace baton::test
