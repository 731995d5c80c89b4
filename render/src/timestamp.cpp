#include <baton/render/timestamp.hpp>

#include "opengl.hpp"

namespace baton::render {

Timestamp::Timestamp(const Context& context)
    : query_{std::make_unique<Name>(
          create_name<&Gl::CreateQueries, &Gl::DeleteQueries>(context, "timestamp", GLenum{GL_TIMESTAMP}))} {}
Timestamp::Timestamp(Timestamp&&) noexcept = default;
Timestamp& Timestamp::operator=(Timestamp&&) noexcept = default;
Timestamp::~Timestamp() = default;

void Timestamp::record() {
  enter(query_->context(), "timestamp").QueryCounter(query_->get(), GL_TIMESTAMP);
  is_recorded_ = true;
}

std::optional<std::chrono::nanoseconds> Timestamp::time() const {
  if (!is_recorded_) return std::nullopt;
  const Gl& gl = enter(query_->context(), "timestamp");
  // With the host's query buffer bound, GL would take the pointers below for offsets into it.
  GLint hosts_buffer = 0;
  gl.GetIntegerv(GL_QUERY_BUFFER_BINDING, &hosts_buffer);
  gl.BindBuffer(GL_QUERY_BUFFER, 0);
  GLint64 is_available = 0;
  GLint64 nanoseconds = 0;
  gl.GetQueryObjecti64v(query_->get(), GL_QUERY_RESULT_AVAILABLE, &is_available);
  if (is_available != 0) gl.GetQueryObjecti64v(query_->get(), GL_QUERY_RESULT, &nanoseconds);
  gl.BindBuffer(GL_QUERY_BUFFER, static_cast<GLuint>(hosts_buffer));
  return is_available != 0 ? std::optional{std::chrono::nanoseconds{nanoseconds}} : std::nullopt;
}

std::chrono::nanoseconds Timestamp::now(const Context& context) {
  GLint64 nanoseconds = 0;
  enter(context, "timestamp").GetInteger64v(GL_TIMESTAMP, &nanoseconds);
  return std::chrono::nanoseconds{nanoseconds};
}

}  // namespace baton::render
