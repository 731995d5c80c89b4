#include "command/command_test.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <stb_image_write.h>

#include "post/post_test.hpp"

namespace baton::test {
namespace {

using Planes = std::map<std::string, std::vector<float>>;

class PostCommand : public CommandTest {
 protected:
  PostCommand() {
    folder.write("crossed.cube", cube_of(crossed, 5));
    scene("plain.toml", "", "enabled = false");
    scene("darker.toml", "stops = -1", "enabled = false");
    scene("look.toml", "", "");
    // Dark red above, and light green and less opaque below.
    std::vector<glm::u8vec4> pixels(512, {100, 20, 30, 255});
    std::fill(pixels.begin() + 256, pixels.end(), glm::u8vec4{40, 200, 90, 77});
    stbi_write_png((folder / "in.png").c_str(), 16, 32, 4, pixels.data(), 0);
    stbi_write_jpg((folder / "in.jpg").c_str(), 16, 32, 4, pixels.data(), 100);
  }

  // All have one chain, which is compiled once. The particles are no part of the picture.
  void scene(std::string_view name, std::string_view exposure, std::string_view lut,
             std::string_view fog = "enabled = false") const {
    folder.write(
        name,
        fmt::format("{}\n[[post]]\ntype = 'exposure'\n{}\n[[post]]\ntype = 'lut'\nfile = 'crossed.cube'\n{}\n"
                    "[[post]]\ntype = 'fog'\n{}\n",
                    ball_scene, exposure, lut, fog));
  }

  static Imf::FrameBuffer slices_of(Planes& planes, const Imath::Box2i& window) {
    Imf::FrameBuffer slices;
    for (auto& [name, values] : planes)
      slices.insert(name, Imf::Slice::Make(Imf::FLOAT, values.data(), window));
    return slices;
  }
  void write_exr(std::string_view name, Imf::Header header, Planes planes) const {
    for (const auto& [channel, values] : planes) header.channels().insert(channel, Imf::Channel{Imf::FLOAT});
    Imf::OutputFile file{(folder / name).c_str(), header};
    file.setFrameBuffer(slices_of(planes, header.dataWindow()));
    file.writePixels(header.dataWindow().size().y + 1);
  }
  Planes read_exr(std::string_view name) const {
    Imf::InputFile file{(folder / name).c_str()};
    const Imath::Box2i window = file.header().dataWindow();
    Planes planes;
    for (const char* channel : {"R", "G", "B", "A"}) {
      EXPECT_EQ(file.header().channels()[channel].type, Imf::FLOAT);
      planes[channel].resize(static_cast<std::size_t>(window.max.x + 1) * (window.max.y + 1));
    }
    file.setFrameBuffer(slices_of(planes, window));
    file.readPixels(0, window.max.y);
    return planes;
  }

  static Color halved_codes(Color codes) {
    return reference::encoded(reference::decoded(codes / 255.0) / 2.0) * 255.0;
  }
};

TEST_F(PostCommand, KeepsAPngTheRightWayUpWithItsAlphaAndConvertsItsColoursOnce) {
  succeed("baton post in.png same.png --scene plain.toml");
  EXPECT_EQ(png("same.png"), png("in.png"));
  succeed("baton post in.png dark.PNG --scene darker.toml");
  EXPECT_THAT(png("dark.PNG").at({3, 0}), IsNear(glm::dvec4(halved_codes({100, 20, 30}), 255), 0.51f));
  EXPECT_THAT(png("dark.PNG").at({3, 31}), IsNear(glm::dvec4(halved_codes({40, 200, 90}), 77), 0.51f));

  succeed("baton post in.png linear.exr --scene plain.toml");
  EXPECT_NEAR(read_exr("linear.exr")["G"].back(), reference::decoded(Color{200 / 255.0}).g, 1e-5);
  succeed("baton post linear.exr light.hdr --scene plain.toml");
  succeed("baton post light.hdr back.jpeg --scene darker.toml");
  EXPECT_THAT(png("back.jpeg").at({3, 0}), IsNear(glm::dvec4(halved_codes({100, 20, 30}), 255), 3.0f));
}

TEST_F(PostCommand, TurnsAJpegAsItsCameraAsked) {
  using namespace std::string_literals;
  // Where the stored top row is shown, for each of Exif's orientations.
  for (const auto& [orientation, top] :
       {std::pair{1, glm::ivec2{8, 2}}, {3, {8, 29}}, {6, {29, 8}}, {8, {2, 8}}}) {
    const std::string exif =
        "\xFF\xE1\0\x22"
        "Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s +
        static_cast<char>(orientation) + std::string(6, '\0');
    folder.write("photo.jpg", text("in.jpg").insert(2, exif));
    succeed("baton post photo.jpg out.png --scene plain.toml");
    EXPECT_THAT(png("out.png").at(top), IsNear(glm::vec4(100, 20, 30, 255), 2.0f)) << orientation;
  }
}

TEST_F(PostCommand, GivesAPictureOf16BitsTheLookThatOneOf8Gets) {
  using namespace std::string_literals;
  // One pixel of (0x6464, 0x1414, 0x1E1E), in a stored block. Nothing reads the checksums.
  folder.write("deep.png",
               "\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\0\x01\0\0\0\x01\x10\x02\0\0\0sums"
               "\0\0\0\x12IDAT\x78\x01\x01\x07\0\xF8\xFF\0\x64\x64\x14\x14\x1E\x1Esumssums\0\0\0\0IENDsums"s);
  for (const std::string name : {"in.png", "deep.png"}) {
    succeed("baton post " + name + " out.png --scene look.toml");
    EXPECT_THAT(
        png("out.png").at({0, 0}),
        IsNear(glm::dvec4(reference::tetrahedral(crossed, 5, Color{100, 20, 30} / 255.0) * 255.0, 255),
               0.51f));
  }
}

TEST_F(PostCommand, KeepsAnExrsFloatsAndReadsItsWindowAndDepth) {
  const Planes planes{{"R", {1e-9f, 1e20f}}, {"G", {-3, 1.0000001f}}, {"B", {0, 70000}}, {"A", {0.3f, 1}}};
  write_exr("in.exr", {1, 2}, planes);
  EXPECT_THAT(succeed("baton post in.exr out.exr --scene plain.toml").err, HasSubstr("no Z channel"));
  EXPECT_EQ(read_exr("out.exr"), planes);

  write_exr("grey.exr", {3, 2, Imath::Box2i{{1, -1}, {1, 0}}}, {{"Y", {5, 7}}});
  succeed("baton post grey.exr out.exr --scene plain.toml");
  EXPECT_THAT(read_exr("out.exr")["R"], ElementsAre(0, 7, 0, 0, 0, 0));

  scene("fog.toml", "", "enabled = false", "color = [1, 1, 1]\ndensity = 0.01\nbackground = 0.25");
  write_exr("deep.exr", {1, 3}, {{"R", {0, 0, 0}}, {"Z", {1e10f, 300, 30}}});
  succeed("baton post deep.exr out.exr --scene fog.toml");
  const auto fogged = [](double metres) {
    return testing::FloatNear(static_cast<float>(1 - std::exp(-0.01 * metres)), 1e-4f);
  };
  EXPECT_THAT(read_exr("out.exr")["B"],
              ElementsAre(testing::FloatNear(0.25f, 1e-4f), fogged(300), fogged(std::hypot(30, 20))));
}

TEST_F(PostCommand, RefusesBadInputAndWritesNothing) {
  const std::vector<float> ramp(std::size_t{3} * 64 * 64, 0.3f);
  stbi_write_hdr((folder / "in.hdr").c_str(), 64, 64, 3, ramp.data());
  write_exr("in.exr", {64, 64}, {{"R", ramp}});
  for (const std::string extension : {"png", "jpg", "hdr", "exr"}) {
    const std::string whole = text("in." + extension);
    folder.write("short." + extension, whole.substr(0, whole.size() - 20));
    expect_refusal("baton post short." + extension + " out.png --scene plain.toml", 1, "short." + extension);
  }
  write_exr("layers.exr", {1, 1}, {{"view.R", {1}}});
  folder.write("huge.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 20000\n");
  folder.write("typo.toml", "[[post]]\ntype = 'blom'");
  expect_refusal("baton post layers.exr out.png --scene plain.toml", 1, "only view.R");
  expect_refusal("baton post huge.hdr out.png --scene plain.toml", 1, "past the limit");
  expect_refusal("baton post plain.toml out.png --scene plain.toml", 1, "not a PNG");
  expect_refusal("baton post missing.png out.png --scene plain.toml", 1, "missing.png");
  expect_refusal("baton post in.png out.png --scene typo.toml", 1, "typo.toml:2");
  expect_refusal("baton post in.png no/out.png --scene plain.toml", 1, "no/out.png");
  expect_refusal("baton post in.png ./in.png --scene plain.toml", 2, "overwrite");
  expect_refusal("baton post in.png out.gif --scene plain.toml", 2, ".exr");
  expect_refusal("baton post in.png out.png", 2, "--scene");
}

}  // namespace
}  // namespace baton::test
