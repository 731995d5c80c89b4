#include "fixture.hpp"

namespace baton::test {
namespace {

using Images = ComputeTest;

constexpr ImageFormat rgba8{ChannelOrder::rgba, ChannelType::uint8};

TEST_F(Images, CopyToABufferAndToAnImageThatIsMapped) {
  const glm::vec4 red{1, 0, 0, 1};
  const glm::vec4 blue{0, 0, 1, 1};
  const Image picture{context, {.width = 1920, .height = 1080}};
  queue.fill(picture, blue);
  queue.fill(picture.region({.extent = {960, 1080}}), red);
  const Buffer<glm::vec4> left{context, {.count = std::size_t{500} * 1024}};
  queue.copy(picture.region({{10, 10}, {500, 1024}}), left);
  EXPECT_EQ(std::ranges::count(queue.read(left), red), 500 * 1024);

  const Image right{context, {.width = 512, .height = 512}};
  queue.copy(picture.region({{1000, 20}, {512, 512}}), right);
  const ImageMapping mapped = queue.map(right, MapAccess::read);
  for (std::size_t y = 0; y < 512; ++y) ASSERT_EQ(std::ranges::count(mapped.row<glm::vec4>(y), blue), 512);
  EXPECT_EQ(mapped.row<std::byte>(1).data(), mapped.bytes().data() + mapped.pitch().row.value);
  EXPECT_FAILS(out_of_range, mapped.row<float>(512));
}

struct Shape {
  ImageType type;
  glm::uvec3 size;
  const char* name;
  const char* coordinates;
};

void PrintTo(const Shape& shape, std::ostream* out) {
  *out << shape.name;
}

// Each pixel is one uint32 on the host, which is mirrored in `expected`.
struct ImageTypes : ComputeTest, testing::WithParamInterface<Shape> {
  const glm::uvec3 size = GetParam().size;
  const Box part{{2, size.y / 3, size.z / 3}, {3, (size.y + 1) / 2, (size.z + 1) / 2}};
  std::vector<std::uint32_t> expected = counting<std::uint32_t>(std::size_t{size.x} * size.y * size.z);

  bool is_fragile() const {
    return GetParam().type == ImageType::image_1d_buffer && is_pocl(context.device().platform());
  }
  ImageDescriptor descriptor() const {
    return {.width = size.x, .height = size.y, .format = rgba8, .type = GetParam().type, .depth = size.z};
  }
  Image make() const {
    if (GetParam().type != ImageType::image_1d_buffer)
      return Image::copy_of(context, descriptor(), std::as_bytes(std::span{expected}));
    return Image::over(Buffer<std::uint32_t>::copy_of(context, expected), rgba8);
  }
  /// Calls `visit` with each expected pixel of `part` and its place in it.
  void for_part(const std::function<void(std::uint32_t&, Origin)>& visit) {
    for (std::size_t i = 0; i < part.extent.count(); ++i) {
      const Origin at{i % part.extent.x, i / part.extent.x % part.extent.y,
                      i / part.extent.x / part.extent.y};
      visit(
          expected[((part.origin.z + at.z) * size.y + part.origin.y + at.y) * size.x + part.origin.x + at.x],
          at);
    }
  }
  void expect_part_when_mapped(const Image& image) {
    const ImageMapping mapped = queue.map(image.region(part), MapAccess::read);
    std::vector<std::uint32_t> seen;
    for_part([&](std::uint32_t&, Origin at) { seen.push_back(mapped.row<std::uint32_t>(at.y, at.z)[at.x]); });
    EXPECT_EQ(seen, expected_part());
  }
  std::vector<std::uint32_t> expected_part() {
    std::vector<std::uint32_t> pixels;
    for_part([&](std::uint32_t& pixel, Origin) { pixels.push_back(pixel); });
    return pixels;
  }
};

TEST_P(ImageTypes, AreReadWrittenFilledCopiedAndMapped) {
  const Image image = make();
  const Image wrapped = Image::wrap(context, image.native(), Access::read_write, "wrapped");
  EXPECT_EQ(std::tuple(wrapped.type(), wrapped.size(), wrapped.format()),
            std::tuple(GetParam().type, size, rgba8));
  EXPECT_EQ(queue.read<std::uint32_t>(wrapped), expected);
  EXPECT_EQ(queue.read<std::uint32_t>(image.region(part)), expected_part());

  // Rows of 5 pixels and slices of 7 rows on the host.
  const Pitch pitch{Bytes{20}, Bytes{140}};
  const std::vector<std::uint32_t> padded = counting<std::uint32_t>(140, 1000);
  queue.write(image.region(part), padded, pitch);
  for_part([&](std::uint32_t& pixel, Origin at) { pixel = padded[at.z * 35 + at.y * 5 + at.x]; });
  EXPECT_EQ(queue.read<std::uint32_t>(image), expected);
  const auto back = queue.async().read(image.region(part), std::vector<std::uint32_t>(140), pitch).get();
  for_part([&](std::uint32_t& pixel, Origin at) { EXPECT_EQ(back[at.z * 35 + at.y * 5 + at.x], pixel); });

  const Image second = make();
  if (is_fragile()) {
    EXPECT_FAILS(unsupported, queue.fill(image, glm::uvec4{}), "buffer image");
  } else {
    queue.fill(image.region(part), glm::uvec4{1, 2, 3, 4});
    for_part([](std::uint32_t& pixel, Origin) { pixel = 0x04030201; });
  }
  queue.copy(image.region(part), second.region(part));
  EXPECT_EQ(queue.read<std::uint32_t>(second), expected);
  {
    const ImageMapping mapped = queue.async().map(second.region(part)).get();
    for_part([&](std::uint32_t& pixel, Origin at) {
      mapped.row<std::uint32_t>(at.y, at.z)[at.x] += static_cast<std::uint32_t>(at.x + 4 * at.y + 16 * at.z);
      pixel += static_cast<std::uint32_t>(at.x + 4 * at.y + 16 * at.z);
    });
  }
  const Buffer<std::uint32_t> between{context, {.count = part.extent.count() + 1}};
  queue.copy(second.region(part), between.slice(1));
  queue.copy(between.slice(1), image.region(part));
  EXPECT_EQ(queue.read<std::uint32_t>(image), expected);
}

TEST_P(ImageTypes, ReachKernels) {
  const Kernel gather = kernel(R"(
    kernel void k(read_only IMAGE image, global uchar4* out) {
      const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
      out[(z * get_global_size(1) + y) * get_global_size(0) + x] = convert_uchar4(read_imageui(image, AT));
    })",
                               {.defines = {{"IMAGE", GetParam().name}, {"AT", GetParam().coordinates}}});
  const Buffer<std::uint32_t> out{context, {.count = expected.size()}};
  const auto run = [&](const Image& image) {
    queue.run(gather, Range{size.x, size.y, size.z}, image, out.as<glm::u8vec4>());
    return queue.read(out);
  };
  if (is_fragile()) {
    EXPECT_FAILS(unsupported, run(make()), "image1d_buffer_t");
    return;
  }
  EXPECT_EQ(run(make()), expected);
  if (GetParam().type == ImageType::image_1d_buffer) return;

  for (const std::size_t spare_rows : {0, 1}) {
    const std::size_t row = size.x + 9;
    const std::size_t slice = row * (size.y + spare_rows);
    std::vector<std::uint32_t> host(slice * size.z, 0xDEAD);
    for (std::size_t i = 0; i < expected.size(); ++i)
      host[i / size.x / size.y * slice + i / size.x % size.y * row + i % size.x] = expected[i];
    const auto bytes = std::as_writable_bytes(std::span{host});
    const Pitch pitch{Bytes{4 * row}, Bytes{4 * slice}};
    EXPECT_EQ(run(Image::copy_of(context, descriptor(), bytes, pitch)), expected);
    EXPECT_FAILS(out_of_range, Image::copy_of(context, descriptor(), bytes.first(bytes.size() - 1), pitch));
    if (spare_rows != 0 && size.z > 1 && context.device().info().vendor.starts_with("NVIDIA")) {
      EXPECT_FAILS(unsupported, Image::over(context, descriptor(), bytes, pitch), "slices");
      continue;
    }
    const Image over = Image::over(context, descriptor(), bytes, pitch);
    EXPECT_EQ(run(over), expected);
    expect_part_when_mapped(over);
    queue.finish();
  }
}

INSTANTIATE_TEST_SUITE_P(
    Six, ImageTypes,
    testing::Values(Shape{ImageType::image_1d, {7, 1, 1}, "image1d_t", "x"},
                    Shape{ImageType::image_1d_buffer, {7, 1, 1}, "image1d_buffer_t", "x"},
                    Shape{ImageType::image_1d_array, {7, 5, 1}, "image1d_array_t", "(int2)(x, y)"},
                    Shape{ImageType::image_2d, {7, 5, 1}, "image2d_t", "(int2)(x, y)"},
                    Shape{ImageType::image_2d_array, {7, 5, 3}, "image2d_array_t", "(int4)(x, y, z, 0)"},
                    Shape{ImageType::image_3d, {7, 5, 3}, "image3d_t", "(int4)(x, y, z, 0)"}),
    [](const auto& each) { return each.param.name; });

// A format is listed only if a kernel reads back what a fill, and what another kernel, wrote.
TEST_F(Images, HoldTheirValuesInEveryFormatThatIsListed) {
  constexpr std::string_view source = R"(
    kernel void get(read_only image2d_t image, global float4* out) { *out = convert_float4(READ(image, (int2)(1, 1))); }
    kernel void put(write_only image2d_t image, COLOR color) { WRITE(image, (int2)(1, 1), color); })";
  const Buffer<glm::vec4> out{context, {.count = 1}};
  const auto check = [&](auto color, const std::string& suffix, const char* type, auto is_mine) {
    const Program program = Program::from_source(
        context, source,
        {.defines = {{"READ", "read_image" + suffix}, {"WRITE", "write_image" + suffix}, {"COLOR", type}}});
    const std::map<ChannelOrder, std::vector<int>> channels{{ChannelOrder::r, {0}},
                                                            {ChannelOrder::a, {3}},
                                                            {ChannelOrder::rg, {0, 1}},
                                                            {ChannelOrder::ra, {0, 3}},
                                                            {ChannelOrder::rgba, {0, 1, 2, 3}},
                                                            {ChannelOrder::bgra, {0, 1, 2, 3}},
                                                            {ChannelOrder::argb, {0, 1, 2, 3}}};
    for (const ImageFormat format : supported_formats(context)) {
      if (!is_mine(format.type) || !channels.contains(format.order)) continue;
      const Image image{context, {.width = 3, .height = 2, .format = format}};
      EXPECT_EQ(image.pixel_bytes(), Image::wrap(context, image.native(), image.access(), "").pixel_bytes());
      for (const bool by_kernel : {false, true}) {
        queue.fill(image, by_kernel ? decltype(color){} : color);
        if (by_kernel) queue.run(program.kernel("put"), Range{1}, image, color);
        queue.run(program.kernel("get"), Range{1}, image, out);
        for (const int channel : channels.at(format.order))
          EXPECT_NEAR(queue.read(out)[0][channel], color[channel], 0.01)
              << std::hex << static_cast<unsigned>(format.order) << ' ' << static_cast<unsigned>(format.type)
              << (by_kernel ? " by kernel" : " by fill");
      }
    }
  };
  using enum ChannelType;
  check(glm::vec4{0.25, 0.5, 0.75, 0.125}, "f", "float4",
        [](auto type) { return type <= unorm16 || type >= float16; });
  check(glm::ivec4{-1, 2, -3, 4}, "i", "int4", [](auto type) { return type >= int8 && type <= int32; });
  check(glm::uvec4{1, 2, 3, 200}, "ui", "uint4", [](auto type) { return type >= uint8 && type <= uint32; });
  EXPECT_THAT(supported_formats(context, ImageType::image_3d, Access::read_only), testing::Contains(rgba8));
}

TEST_F(Images, AreSampledAsTheSamplerSays) {
  const std::array<glm::vec4, 2> pixels{glm::vec4{10}, glm::vec4{20}};
  const Image image = Image::copy_of(context, {.width = 2}, std::as_bytes(std::span{pixels}));
  const Kernel sample =
      kernel(R"(kernel void k(read_only image2d_t image, sampler_t how, float x, global float* out) {
                                    *out = read_imagef(image, how, (float2)(x, 0.5f)).x; })");
  const Buffer<float> out{context, {.count = 1}};
  const auto at = [&](float x, const SamplerDescriptor& how) {
    queue.run(sample, Range{1}, image, Sampler::wrap(context, Sampler{context, how}.native()), x, out);
    return queue.read(out).front();
  };
  EXPECT_EQ(at(5, {}), 20);
  EXPECT_EQ(at(5, {.addressing = Addressing::clamp_to_border}), 0);
  EXPECT_EQ(at(0.75, {.filter = Filter::linear}), 12.5);
  EXPECT_EQ(at(1.25, {true, Addressing::repeat}), 10);
  EXPECT_EQ(at(1.25, {true, Addressing::mirrored_repeat}), 20);
  EXPECT_FAILS(invalid_argument, at(0, {.addressing = Addressing::repeat}), "normalized");
  EXPECT_FAILS(wrong_context, queue.run(sample, Range{1}, image, Sampler{uncached_context()}, 0.f, out));
}

TEST_F(Images, RefuseBadInputAndStayUsable) {
  Image image{context, {.width = 4, .height = 4, .format = rgba8, .label = "tile"}};
  const Image floats{context, {.width = 4, .height = 4}};
  const Buffer<std::uint32_t> small{context, {.count = 15}};
  queue.write(image, counting<std::uint32_t>(16));
  EXPECT_FAILS(invalid_argument, (Image{context, {.width = 0}}));
  EXPECT_FAILS(out_of_range, (Image{context, {.width = 1u << 30}}), "limit");
  EXPECT_FAILS(out_of_range, (Image{context, {.width = 2, .height = 2, .type = ImageType::image_1d}}));
  EXPECT_FAILS(unsupported,
               (Image{context, {.width = 1, .format = {ChannelOrder::rgb, ChannelType::float32}}}));
  EXPECT_FAILS(out_of_range, image.region({{3}, {2}}), "tile");
  EXPECT_FAILS(out_of_range, image.region({{0, ~std::size_t{0}}, {1, 2}}), "overflows");
  EXPECT_FAILS(invalid_argument, image.region({}));
  EXPECT_FAILS(out_of_range, queue.write(image, counting<std::uint32_t>(17)));
  EXPECT_FAILS(out_of_range, queue.write(image, counting<std::uint32_t>(99), {Bytes{12}}), "pitch");
  EXPECT_FAILS(out_of_range, queue.copy(small, image));
  EXPECT_FAILS(out_of_range, queue.copy(image, small));
  EXPECT_FAILS(invalid_argument, queue.copy(floats, image), "format");
  EXPECT_FAILS(invalid_argument, queue.copy(image.region({{}, {2, 2}}), image.region({{1, 1}, {2, 2}})),
               "overlap");
  EXPECT_FAILS(invalid_argument, queue.fill(image, glm::vec4{1}), "uvec4");
  image.set_acquired(false);
  EXPECT_FAILS(not_acquired, queue.fill(image, glm::uvec4{1}));
  EXPECT_FAILS(not_acquired, queue.map(image.region({{}, {1}})));
  image.set_acquired(true);
  EXPECT_EQ(queue.read<std::uint32_t>(image), counting<std::uint32_t>(16));
}

}  // namespace
}  // namespace baton::test
