#include <stb_image.h>

#include <baton/render/framebuffer.hpp>

#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/glm_printing.hpp"
#include "support/scoped_variable.hpp"
#include "support/scratch_folder.hpp"

namespace baton::test {
namespace {

using render::Format;
using testing::ElementsAre;
using testing::HasSubstr;

class Golden : public GlTest {
 protected:
  // One column: `bottom`, and white above it.
  render::Texture picture(glm::vec4 bottom) {
    render::Texture texture{gl, {{1, 2}, Format::rgba32f}};
    texture.write(std::as_bytes(std::span<const glm::vec4>{std::array{bottom, glm::vec4{1}}}));
    return texture;
  }
  std::vector<int> file(std::string_view name) {
    int width = 0;
    int height = 0;
    stbi_uc* bytes = stbi_load((folder / name).c_str(), &width, &height, nullptr, 4);
    std::vector<int> values(bytes, bytes + std::ptrdiff_t{4} * width * height);
    stbi_image_free(bytes);
    return values;
  }

  const ScopedVariable not_updating{"BATON_UPDATE_GOLDEN", ""};
  const ScratchFolder folder;
  const std::filesystem::path golden = folder / "sky.png";
};

TEST_F(Golden, FailsWhileTheFileIsMissingAndWritesItOnRequest) {
  const render::Texture grey = picture({0.5, 0.18, 0, 0.5});
  EXPECT_THAT(matches_golden(grey, golden).message(), HasSubstr("does not exist"));
  EXPECT_FALSE(matches_golden(grey, golden));
  EXPECT_THAT(folder.names(), ElementsAre("sky.actual.png"));
  {
    const ScopedVariable updating{"BATON_UPDATE_GOLDEN", "1"};
    EXPECT_TRUE(matches_golden(grey, golden));
  }
  EXPECT_THAT(file("sky.png"), ElementsAre(255, 255, 255, 255, 188, 118, 0, 128));
  EXPECT_TRUE(matches_golden(grey, golden, {.tolerance = 0}));
}

TEST_F(Golden, AllowsItsToleranceAndPicturesTheRest) {
  ASSERT_TRUE(compare_with_golden(picture({0, 0, 0, 0}), golden, {.update = true}));
  EXPECT_TRUE(compare_with_golden(picture({0, 0, 0, 2 / 255.0}), golden));
  const render::Texture off = picture({0, 0, 0, 10 / 255.0});
  EXPECT_TRUE(compare_with_golden(off, golden, {.outliers = 0.5}));
  const Comparison comparison = compare_with_golden(off, golden);
  EXPECT_FALSE(comparison);
  EXPECT_EQ(comparison.differing_pixels, 1);
  EXPECT_EQ(comparison.largest_difference, 10);
  EXPECT_THAT(file("sky.difference.png"), ElementsAre(63, 63, 63, 255, 133, 0, 0, 255));
  EXPECT_EQ(file("sky.png").back(), 0);
  EXPECT_THAT(compare_with_golden(render::Texture{gl, {{2, 1}}}, golden).message, HasSubstr("is 1x2"));
}

TEST_F(Golden, NeverPassesWhatAPngCannotHold) {
  for (const float value : {4.0f, -1.0f, NAN})
    EXPECT_FALSE(compare_with_golden(picture({value, 0, 0, 1}), golden, {.update = true}));
  EXPECT_TRUE(fails_with(
      ErrorCode::malformed_file, [&] { compare_with_golden(picture({}), folder.write("sky.png", "no")); },
      "sky.png"));
}

TEST(Harness, RunsALambdaOnEachRouteAndReadsBack) {
  std::vector<interop::Route> routes;
  for_each_route([&](const render::Context& gl, const interop::Interop& interop) {
    const render::Texture picture{gl, {{1, 1}, Format::rgba16f, true}};
    const auto shared = interop.bind(picture);
    compute::Queue queue{interop.context()};
    queue.fill(interop.acquire(queue, shared)[shared], glm::vec4{8, 2, 0.5, 1});
    EXPECT_THAT(read_back(picture), ElementsAre(glm::vec4{8, 2, 0.5, 1}));
    routes.push_back(interop.route());
  });
  EXPECT_THAT(routes, testing::Contains(interop::Route::copy));
}

TEST(Harness, FailsForARequiredRouteThatIsAbsent) {
  const ScopedVariable required{"BATON_REQUIRE_ROUTES", "external-memory, gl-sharing,mapped"};
  EXPECT_TRUE(fails_with(
      ErrorCode::route_unavailable, [] { for_each_route([](auto&, auto&) {}); }, "BATON_REQUIRE_ROUTES"));
}

}  // namespace
}  // namespace baton::test
