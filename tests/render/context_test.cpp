#include <thread>

#include <baton/render/copy.hpp>
#include <baton/render/window.hpp>

#include "opengl.hpp"
#include "support/contexts.hpp"
#include "support/errors.hpp"

// After glad.
#include <EGL/egl.h>
#include <GLFW/glfw3.h>

namespace baton::test {
namespace {

using namespace render;
using Contexts = GlTest;

Context borrow_current() {
  return has_display() ? Context::borrow(glfwGetProcAddress) : Context::borrow(eglGetProcAddress);
}

TEST_F(Contexts, TurnDebugOutputIntoAnErrorOnce) {
  enter(gl, "test").BindBuffer(0xDEAD, 0);
  EXPECT_TRUE(fails_with(ErrorCode::gl_error, [&] { gl.throw_reported_errors(); }, "GL_INVALID_ENUM"));
  gl.throw_reported_errors();
  enter(gl, "test").GetError();
}

TEST_F(Contexts, ABorrowedOneWorksAndLeavesTheHostsCallbackAndErrorFlag) {
  const Gl& host = enter(gl, "test");
  while (host.GetError() != GL_NO_ERROR) {
  }
  host.BindBuffer(0xDEAD, 0);
  {
    const Context guest = borrow_current();
    EXPECT_EQ(guest, gl);
    const Buffer<int> buffer{guest, {.count = 2}};
    buffer.write(std::array{7, 8});
    EXPECT_THAT(buffer.read(), testing::ElementsAre(7, 8));
  }
  EXPECT_EQ(host.GetError(), GL_INVALID_ENUM);
  EXPECT_TRUE(fails_with(ErrorCode::gl_error, [&] { gl.throw_reported_errors(); }));
  host.BindBuffer(0xDEAD, 0);
  EXPECT_TRUE(fails_with(ErrorCode::gl_error, [&] { gl.throw_reported_errors(); }));
}

TEST_F(Contexts, RefuseAThreadWhereTheyAreNotCurrent) {
  const Buffer<int> buffer{gl, {.count = 1, .label = "lonely"}};
  std::thread{[&] {
    EXPECT_TRUE(fails_with(ErrorCode::not_current, [&] { buffer.read(); }, "lonely"));
    EXPECT_TRUE(fails_with(ErrorCode::not_current, [] { Context::borrow(eglGetProcAddress); }));
  }}.join();
}

TEST_F(Contexts, NeverDeleteAnotherContextsObjectOfTheSameName) {
  const Context first = new_context();
  auto doomed = std::make_unique<Buffer<int>>(first, BufferDescriptor{.count = 1});
  const Context second = new_context();
  const Buffer<int> survivor{second, {.count = 1}};
  const unsigned name = doomed->name();
  ASSERT_EQ(survivor.name(), name);
  doomed.reset();
  EXPECT_EQ(enter(second, "test").IsBuffer(name), GL_TRUE);
  first.make_current();
  EXPECT_EQ(enter(first, "test").IsBuffer(name), GL_FALSE);
}

TEST_F(Contexts, NeverTakeAHostsNewContextForTheOneThatItDestroyed) {
  std::optional<Context> first = new_context();
  auto doomed = std::make_unique<Buffer<int>>(borrow_current(), BufferDescriptor{.count = 1});
  first.reset();
  const Context second = new_context();
  // Drivers often do hand out the same address again; this makes it certain.
  doomed->context().state().native = second.native();
  const Buffer<int> survivor{borrow_current(), {.count = 1}};
  ASSERT_EQ(survivor.name(), doomed->name());

  EXPECT_TRUE(fails_with(ErrorCode::not_current, [&] { doomed->write(std::array{1}); }));
  doomed.reset();
  EXPECT_THAT(survivor.read(), testing::ElementsAre(0));
  second.finish();
}

TEST_F(Contexts, LiveAsLongAsTheirObjects) {
  const Buffer<int> buffer{new_context(), {.count = 1}};
  buffer.write(std::array{42});
  EXPECT_THAT(buffer.read(), testing::ElementsAre(42));
}

TEST(Window, ShowsWhatIsCopiedToTheScreenUntilItIsClosed) {
  if (!has_display()) GTEST_SKIP() << "there is no display";
  Window window{{.size = {96, 64}, .vsync = false}};
  ASSERT_TRUE(window.next_frame());
  const Texture picture{window.context(), {.size = window.size(), .format = Format::rgba8}};
  Framebuffer{picture}.clear({1, 0.2, 0, 1});
  copy(picture, Framebuffer::screen(window.context(), window.size()));
  std::array<std::uint8_t, 4> pixel{};
  enter(window.context(), "test").ReadPixels(40, 30, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
  EXPECT_THAT(pixel, testing::ElementsAre(255, 51, 0, 255));
  window.close();
  EXPECT_FALSE(window.next_frame());
}

}  // namespace
}  // namespace baton::test
