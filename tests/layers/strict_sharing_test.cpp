#include <gmock/gmock.h>

#include <baton/render/copy.hpp>

#include "layers/layers.hpp"
#include "opencl.hpp"
#include "opengl.hpp"
#include "support/contexts.hpp"
#include "support/flat_shader.hpp"

// Shows that the strict layer fails a program that breaks each rule, and that Baton keeps them.
namespace baton::test {
namespace {

namespace layer = layers::gl_sharing;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr int poison = 0x4D4D4D4D;

class StrictSharing : public GlTest {
 protected:
  StrictSharing() {
    buffer->write(std::array{7});
    gl.finish();
    queue.finish();
  }
  void SetUp() override { ASSERT_TRUE(layer::is_active()); }
  void TearDown() override { EXPECT_THAT(layer::take_violations(), IsEmpty()); }

  cl_int acquire() { return clEnqueueAcquireGLObjects(queue.native(), 1, &shared(), 0, nullptr, nullptr); }
  cl_int release() { return clEnqueueReleaseGLObjects(queue.native(), 1, &shared(), 0, nullptr, nullptr); }
  compute::Buffer<int> view() {
    return compute::Buffer<int>::wrap(interop.context(), shared(), Access::read_write, "");
  }

  const interop::Interop interop{gl, {.route = interop::Route::gl_sharing}};
  std::unique_ptr<render::Buffer<int>> buffer =
      std::make_unique<render::Buffer<int>>(gl, render::BufferDescriptor{1});
  cl::Memory shared{
      clCreateFromGLBuffer(interop.context().native(), CL_MEM_READ_WRITE, buffer->name(), nullptr), false};
  compute::Queue queue{interop.context()};
};

TEST_F(StrictSharing, PoisonsTheSideWhoseTurnItIsNot) {
  EXPECT_THAT(queue.read(view()), ElementsAre(poison));
  ASSERT_EQ(acquire(), CL_SUCCESS);
  EXPECT_THAT(queue.read(view()), ElementsAre(7));
  EXPECT_THAT(buffer->read(), ElementsAre(poison));
  queue.fill(view(), 8);
  ASSERT_EQ(release(), CL_SUCCESS);
  queue.flush();
  EXPECT_THAT(buffer->read(), ElementsAre(poison)) << "a flush is no wait";
  queue.finish();
  EXPECT_THAT(buffer->read(), ElementsAre(8));
  EXPECT_THAT(queue.read(view()), ElementsAre(poison));
}

TEST_F(StrictSharing, CatchesTurnsOutOfOrder) {
  release();
  acquire();
  acquire();
  release();
  acquire();
  queue.finish();
  buffer.reset();
  shared = cl::Memory{};
  EXPECT_THAT(layer::take_violations(), ElementsAre(HasSubstr("not acquired"), HasSubstr("twice"),
                                                    HasSubstr("no wait"), HasSubstr("deleted before")));
}

TEST_F(StrictSharing, CatchesAnAcquireWhileGlDraws) {
  const render::Texture picture{gl, {.size = {2048, 2048}, .format = render::Format::rgba32f}};
  const render::Buffer<Vertex> vertices{gl, {.count = 6}};
  vertices.write(band(1));
  const render::Framebuffer target{picture};
  const render::Shader shader = flat_shader(gl);
  const render::Mesh<Vertex> mesh{gl, render::Primitive::triangles, &Vertex::position};
  for (int i = 0; i < 20; ++i) mesh.draw(target, shader, vertices, {.blend = render::Blend::additive});
  EXPECT_NE(acquire(), CL_SUCCESS);
  EXPECT_THAT(layer::take_violations(), ElementsAre(HasSubstr("before GL had finished")));
}

TEST_F(StrictSharing, SeesBatonCallGlFinishBeforeEachAcquire) {
  static PFNGLFINISHPROC real_finish = nullptr;
  const render::Buffer<int> other{gl, {.count = 1}};
  const auto bound = interop.bind(other);
  real_finish = std::exchange(gl.state().gl.Finish, [] {
    real_finish();
    layer::note_gl_finish();
  });
  layer::demand_gl_finish(true);
  for (int frame = 0; frame < 3; ++frame) EXPECT_NO_THROW(interop.acquire(queue, bound).release());
  EXPECT_THAT(layer::take_violations(), IsEmpty());
  acquire();
  EXPECT_THAT(layer::take_violations(), ElementsAre(HasSubstr("before GL had finished")));
  layer::demand_gl_finish(false);
  gl.state().gl.Finish = real_finish;
}

}  // namespace
}  // namespace baton::test
