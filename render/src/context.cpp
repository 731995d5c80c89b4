#include <algorithm>

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "native_context.hpp"
#include "opengl.hpp"

namespace baton::render {
namespace {

constexpr std::size_t longest_report = 4096;

void GLAD_API_PTR record_error(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                               GLsizei /*length*/, const GLchar* message, const void* user) {
  std::string& report = *static_cast<std::string*>(const_cast<void*>(user));
  if (report.size() < longest_report) report.append(report.empty() ? "" : "\n").append(message);
}

void collect_errors(const Gl& gl, std::string& report) {
  gl.DebugMessageCallback(record_error, &report);
  gl.DebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
  for (const GLenum type : {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR})
    gl.DebugMessageControl(GL_DEBUG_SOURCE_API, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  gl.Enable(GL_DEBUG_OUTPUT);
  gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

void leave_marker(Context::State& state) {
  state.marker_label = fmt::format("baton {}", static_cast<const void*>(&state));
  state.gl.CreateVertexArrays(1, &state.marker);
  state.gl.ObjectLabel(GL_VERTEX_ARRAY, state.marker, -1, state.marker_label.c_str());
}

bool finds_marker(const Context::State& state) {
  if (state.gl.IsVertexArray(state.marker) == GL_FALSE) return false;
  std::array<GLchar, 32> label{};
  state.gl.GetObjectLabel(GL_VERTEX_ARRAY, state.marker, label.size(), nullptr, label.data());
  return state.marker_label == label.data();
}

ContextInfo describe(const Gl& gl) {
  const auto text = [&](GLenum name) {
    return std::string{reinterpret_cast<const char*>(gl.GetString(name))};
  };
  ContextInfo info{.vendor = text(GL_VENDOR), .renderer = text(GL_RENDERER), .version = text(GL_VERSION)};
  info.is_software =
      std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader"},
                          [&](const char* name) { return info.renderer.find(name) != std::string::npos; });
  if (gl.EXT_memory_object != 0)
    gl.GetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, 0, info.device_uuid.emplace().data());
  GLint largest = 0;
  gl.GetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
  info.max_texture_size = largest;
  return info;
}

}  // namespace

Context::Context(const Loader& get_proc_address, std::unique_ptr<Owner> owner)
    : state_{std::make_shared<State>()} {
  State& state = *state_;
  state.owner = std::move(owner);
  state.native = current_native_context();
  if (!state.native.context)
    throw Error{ErrorCode::not_current, "OpenGL", "no context is current on this thread",
                "make the host's context current before borrowing it"};

  auto loader = get_proc_address;
  const auto load = [](void* user, const char* name) {
    const Procedure found = (*static_cast<decltype(loader)*>(user))(name);
    return found ? found : system_procedure(name);
  };
  if (gladLoadGLContextUserPtr(&state.gl, load, &loader) < GLAD_MAKE_VERSION(4, 5))
    throw Error{ErrorCode::no_driver, "OpenGL", "the context is older than version 4.5"};
  state.info = describe(state.gl);
  if (state.owner) {
    collect_errors(state.gl, state.reported_errors);
  } else {
    leave_marker(state);
  }
}

Context Context::borrow_with(const Loader& get_proc_address) {
  return {get_proc_address, nullptr};
}

const ContextInfo& Context::info() const {
  return state_->info;
}

const NativeContext& Context::native() const {
  return state_->native;
}

bool Context::is_current() const {
  return state_->is_current();
}

void Context::make_current() const {
  if (!state_->owner)
    throw Error{ErrorCode::invalid_argument, "OpenGL", "a borrowed context is made current by its host"};
  state_->owner->make_current();
  enter(*this, "OpenGL");
}

void Context::finish() const {
  enter(*this, "OpenGL").Finish();
  throw_reported_errors();
}

void Context::throw_reported_errors() const {
  check(*this, "OpenGL");
}

void Context::add_storage_provider(const std::shared_ptr<StorageProvider>& provider) const {
  std::erase_if(state_->storage_providers,
                [&](const auto& old) { return old.expired() || old.lock() == provider; });
  state_->storage_providers.push_back(provider);
}

Context::State::~State() {
  if (!is_current()) return;
  destroy_deferred();
  for (const auto& [kinds, program] : copy_programs) gl.DeleteProgram(program);
  if (copy_sampler != 0) gl.DeleteSamplers(1, &copy_sampler);
  if (marker != 0) gl.DeleteVertexArrays(1, &marker);
}

bool Context::State::is_current() const {
  return render::is_current(native) && (marker == 0 || finds_marker(*this));
}

void Context::State::destroy(GLuint name, Deleter deleter) {
  if (is_current()) {
    deleter(gl, name);
  } else {
    const std::scoped_lock lock{deferred_mutex};
    deferred.emplace_back(name, deleter);
  }
}

void Context::State::destroy_deferred() {
  const std::scoped_lock lock{deferred_mutex};
  for (const auto& [name, deleter] : deferred) deleter(gl, name);
  deferred.clear();
}

std::shared_ptr<StorageProvider> Context::State::storage_provider() {
  for (; !storage_providers.empty(); storage_providers.pop_back())
    if (auto provider = storage_providers.back().lock()) return provider;
  return nullptr;
}

const Gl& enter(const Context& context, std::string_view subject) {
  Context::State& state = context.state();
  if (!state.is_current())
    throw Error{ErrorCode::not_current, subject, "its GL context is not current on this thread"};
  state.destroy_deferred();
  return state.gl;
}

void check(const Context& context, std::string_view subject) {
  std::string& report = context.state().reported_errors;
  if (!report.empty()) throw Error{ErrorCode::gl_error, subject, std::exchange(report, {})};
}

}  // namespace baton::render
