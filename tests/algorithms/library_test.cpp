// The kernel library: random numbers against published vectors and their distributions, algebra against glm.

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include "device_test.hpp"

namespace baton::test {
namespace {

using namespace compute;

class Random : public DeviceTest {
 protected:
  std::size_t samples() const { return is_simulated() ? 2000 : 400'000; }

  /// `body` fills `out`, with `i` and its own stream `random`.
  template <class T>
  std::vector<T> draw(std::size_t count, const std::string& type, const std::string& body) {
    const std::string source =
        "#include \"baton/random.cl\"\nkernel void draw(global " + type +
        "* out) { const uint i = get_global_id(0); Random random = random_stream(5, i);" + body + "; }";
    const Buffer<T> out{context, {.count = count}};
    queue.run(Program::from_source(context, source).kernel("draw"), Range{count}, out);
    return queue.read(out);
  }

  /// Kolmogorov and Smirnov's test at the level 0.001.
  static void expect_distribution(std::vector<double> values, double (*cumulative)(double)) {
    std::sort(values.data(), values.data() + values.size());
    const auto count = static_cast<double>(values.size());
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
      worst = std::max(worst, std::abs(cumulative(values[i]) - (static_cast<double>(i) + 0.5) / count));
    EXPECT_LT(worst, 1.95 / std::sqrt(count));
  }
};

TEST_F(Random, GivesPhiloxsPublishedVectors) {
  const auto blocks = draw<glm::uvec4>(3, "uint4", R"(
    out[i] = i == 0   ? philox((uint4)(0), (uint2)(0))
             : i == 1 ? philox((uint4)(UINT_MAX), (uint2)(UINT_MAX))
                      : philox((uint4)(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344),
                               (uint2)(0xa4093822, 0x299f31d0)))");
  EXPECT_EQ(blocks[0], glm::uvec4(0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8));
  EXPECT_EQ(blocks[1], glm::uvec4(0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd));
  EXPECT_EQ(blocks[2], glm::uvec4(0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1));
}

TEST_F(Random, StreamsAreConsecutivePhiloxBlocks) {
  const auto pairs = draw<glm::uvec2>(12, "uint2", R"(
    random = random_stream(0x100000002, 0x300000004);
    for (uint k = 0; k <= i; ++k) out[i].x = random_uint(&random);
    out[i].y = shuffle(philox((uint4)(i / 4, 0, 4, 3), (uint2)(2, 1)), (uint2)(i)).x)");
  for (const glm::uvec2 pair : pairs) EXPECT_EQ(pair.x, pair.y);
}

TEST_F(Random, FloatsAreUniformAndNeverReachTheirUpperBound) {
  std::vector<double> units;
  std::vector<double> ranged;
  for (const glm::vec4 drawn : draw<glm::vec4>(samples(), "float4", R"(
    out[i].x = random_float(&random);
    out[i].y = random_between(&random, -3, 5);
    out[i].z = random_between(&random, 1, 1 + FLT_EPSILON);
    out[i].w = random_between(&random, 2, 2))")) {
    ASSERT_TRUE(drawn.x >= 0 && drawn.x < 1 && drawn.y >= -3 && drawn.y < 5 && drawn.z == 1 && drawn.w == 2);
    units.push_back(drawn.x);
    ranged.push_back(drawn.y);
  }
  expect_distribution(units, [](double x) { return x; });
  expect_distribution(ranged, [](double x) { return (x + 3) / 8; });
}

// Below 3 x 2^30, a remainder favours the first third and a bare multiplication every third number.
TEST_F(Random, BoundedIntegersHaveNoBias) {
  std::vector<double> values;
  double multiples = 0;
  for (const glm::uvec2 drawn : draw<glm::uvec2>(samples(), "uint2", R"(
    out[i].x = random_below(&random, 0xc0000000);
    out[i].y = random_below(&random, i % 4))")) {
    ASSERT_LT(drawn.x, 0xc0000000);
    ASSERT_LT(drawn.y, std::max<std::size_t>(values.size() % 4, 1));
    values.push_back(drawn.x);
    multiples += drawn.x % 3 == 0 ? 1 : 0;
  }
  expect_distribution(values, [](double x) { return x / 0xc0000000; });
  const auto count = static_cast<double>(values.size());
  EXPECT_NEAR(multiples / count, 1.0 / 3, 2 / std::sqrt(count));
}

TEST_F(Random, GaussiansAreNormalAndIndependent) {
  std::array<std::vector<double>, 4> series;
  for (const glm::vec4 drawn : draw<glm::vec4>(samples(), "float4", R"(
    out[i].xy = random_gaussian2(&random);
    out[i].z = random_gaussian(&random);
    out[i].w = (out[i].x + out[i].y + out[i].z) / sqrt(3.0f))"))
    for (int i = 0; i < 4; ++i) series[i].push_back(drawn[i]);
  for (const std::vector<double>& values : series)
    expect_distribution(values, [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; });
}

/// Laid out as the kernel's struct of the same name only if the library's types are laid out as glm's.
struct Operands {
  float t;
  glm::mat3 a, b;
  glm::mat4 c, d;
  glm::quat p, q;
};

class Algebra : public DeviceTest {
 protected:
  static constexpr glm::vec3 v{1, 2, 3};

  Algebra() {
    const auto number = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    const auto matrix = [&] {
      glm::mat4 strong_diagonal{4};
      for (int i = 0; i < 16; ++i) strong_diagonal[i / 4][i % 4] += number();
      return strong_diagonal;
    };
    const auto turn = [&] { return glm::normalize(glm::quat{number(), number(), number(), number()}); };
    for (Operands& x : cases)
      x = {std::abs(number()), matrix(), matrix(), matrix(), matrix(), turn(), turn()};
    cases[0].q = cases[0].p;
    cases[1].q = -cases[1].p;
  }

  /// Notes that `expression`, of the operands `x` and the vector `v`, should equal `reference(x)`.
  template <class Reference>
  void expect(const std::string& expression, Reference reference) {
    constexpr std::size_t width = sizeof(decltype(reference(cases[0]))) / 4;
    std::vector<float> values(cases.size() * width);
    for (std::size_t i = 0; i < cases.size(); ++i)
      std::ranges::copy(std::bit_cast<std::array<float, width>>(reference(cases[i])), &values[i * width]);
    const std::string floats = std::to_string(width);
    body += "{ const __typeof__(" + expression + ") result = " + expression + ";\nfor (int k = 0; k < " +
            floats + "; ++k) out[" + std::to_string(expected.size()) + " + i * " + floats +
            " + k] = ((const float*)&result)[k]; }\n";
    expected.insert(expected.end(), values.begin(), values.end());
    expressions.resize(expected.size(), expression);
  }

  /// Computes them all in one kernel.
  void verify(float tolerance) {
    const std::string source = R"(
#include "baton/mat4.cl"
#include "baton/quat.cl"
typedef struct { float t; mat3 a, b; mat4 c, d; quat p, q; } Operands;
kernel void compute(global const Operands* cases, global float* out, mat3 a, mat4 c, quat p) {
  const int i = get_global_id(0);
  Operands x = cases[i];
  if (i == 0) x.a = a, x.c = c, x.p = p;
  const float3 v = (float3)(1, 2, 3);
)" + body + "}";
    const Buffer<float> out{context, {.count = expected.size()}};
    queue.run(Program::from_source(context, source).kernel("compute"), Range{cases.size()}, upload(cases),
              out, cases[0].a, cases[0].c, cases[0].p);
    const std::vector<float> actual = queue.read(out);
    for (std::size_t i = 0; i < actual.size(); ++i)
      ASSERT_NEAR(actual[i], expected[i], tolerance * std::max(1.0f, std::abs(expected[i])))
          << expressions[i];
  }

  std::vector<Operands> cases = std::vector<Operands>(50);
  std::string body;
  std::vector<float> expected;
  std::vector<std::string> expressions;
};

using X = const Operands&;

TEST_F(Algebra, GivesTheKnownValuesOfAMat3Argument) {
  cases = {{.a = glm::transpose(glm::mat3{23, -3, 10.4f, 5, -8, 2.22f, -1, 0, 34})}};
  expect("mat3_determinant(a)", [](X) { return -5822.54f; });
  expect("mat3_mul(a, mat3_inverse(a))", [](X) { return glm::mat3{1}; });
  expect("mat3_mul_vector(a, v)", [](X) { return glm::vec3{48.2f, -4.34f, 101}; });
  verify(1e-6f);
}

TEST_F(Algebra, MatricesAgreeWithGlm) {
  expect("mat3_identity()", [](X) { return glm::mat3{1}; });
  expect("mat3_scaling(v)", [](X) { return glm::mat3{glm::scale(glm::mat4{1}, v)}; });
  expect("mat3_transpose(x.a)", [](X x) { return glm::transpose(x.a); });
  expect("mat3_add(x.a, mat3_mul_scalar(x.b, x.t))", [](X x) { return x.a + x.b * x.t; });
  expect("mat3_mul(x.a, x.b)", [](X x) { return x.a * x.b; });
  expect("mat3_mul_vector(x.a, v)", [](X x) { return x.a * v; });
  expect("mat3_determinant(x.a)", [](X x) { return glm::determinant(x.a); });
  expect("mat3_inverse(x.a)", [](X x) { return glm::inverse(x.a); });
  expect("mat3_from_mat4(x.c)", [](X x) { return glm::mat3{x.c}; });
  expect("mat4_identity()", [](X) { return glm::mat4{1}; });
  expect("mat4_affine(x.a, v)", [](X x) { return glm::translate(glm::mat4{1}, v) * glm::mat4{x.a}; });
  expect("mat4_transpose(x.c)", [](X x) { return glm::transpose(x.c); });
  expect("mat4_add(x.c, mat4_mul_scalar(x.d, x.t))", [](X x) { return x.c + x.d * x.t; });
  expect("mat4_mul(x.c, x.d)", [](X x) { return x.c * x.d; });
  expect("mat4_mul_vector(x.c, (float4)(v, x.t))", [](X x) { return x.c * glm::vec4{v, x.t}; });
  expect("mat4_transform_point(x.c, v)", [](X x) { return glm::vec3{x.c * glm::vec4{v, 1}}; });
  expect("mat4_transform_direction(x.c, v)", [](X x) { return glm::vec3{x.c * glm::vec4{v, 0}}; });
  expect("mat4_project_point(x.c, v / 4)", [](X x) {
    return glm::projectNO(v / 4.0f, glm::mat4{1}, x.c, glm::vec4{-1, -1, 2, 2}) * glm::vec3{1, 1, 2} -
           glm::vec3{0, 0, 1};
  });
  expect("mat4_determinant(x.c)", [](X x) { return glm::determinant(x.c); });
  expect("mat4_inverse(x.c)", [](X x) { return glm::inverse(x.c); });
  verify(1e-5f);
}

TEST_F(Algebra, QuaternionsAgreeWithGlm) {
  expect("quat_identity()", [](X) { return glm::identity<glm::quat>(); });
  expect("quat_from_angle_axis(7 * x.t, normalize(v))",
         [](X x) { return glm::angleAxis(7 * x.t, glm::normalize(v)); });
  expect("quat_dot(x.p, x.q)", [](X x) { return glm::dot(x.p, x.q); });
  expect("quat_normalize(quat_from_xyzw(3 * quat_xyzw(x.p)))", [](X x) { return x.p; });
  expect("quat_normalize(quat_from_xyzw((float4)(0)))",
         [](X) { return glm::normalize(glm::quat{0, 0, 0, 0}); });
  expect("quat_conjugate(x.p)", [](X x) { return glm::conjugate(x.p); });
  expect("quat_inverse(quat_from_xyzw(3 * quat_xyzw(x.p)))", [](X x) { return glm::inverse(3.0f * x.p); });
  expect("quat_mul(x.p, x.q)", [](X x) { return x.p * x.q; });
  expect("quat_rotate(x.p, v)", [](X x) { return x.p * v; });
  expect("quat_slerp(x.p, x.q, x.t)", [](X x) { return glm::slerp(x.p, x.q, x.t); });
  expect("mat3_from_quat(x.p)", [](X x) { return glm::mat3_cast(x.p); });
  expect("quat_from_mat3(mat3_from_quat(x.p))", [](X x) { return glm::quat_cast(glm::mat3_cast(x.p)); });
  verify(1e-5f);
}

}  // namespace
}  // namespace baton::test
