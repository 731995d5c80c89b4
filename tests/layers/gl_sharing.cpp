#include <map>

#include <baton/core/error.hpp>

#include "bridge.hpp"
#include "layers/layer.hpp"
#include "native_context.hpp"

// After glad.
#include <EGL/egl.h>

// A shared object is an ordinary OpenCL one. Its contents are moved from and to GL with `render`, on a
// context that is borrowed afresh and so knows nothing of what the program's own has acquired.
namespace baton::layers {
namespace {

using Bytes = std::vector<std::byte>;
using interop::GlObject;

constexpr std::byte poison{0x4D};
constexpr std::array<std::size_t, 3> origin{};

struct Loan {
  GlObject object;
  cl_mem_flags flags;
  std::optional<std::array<std::size_t, 3>> region;  // of an image
  Bytes from_gl, from_cl, poisoned;
  bool is_acquired = false;
  cl_command_queue released_on = nullptr;  // until the program waits for that queue
};

struct State {
  std::recursive_mutex mutex;
  std::map<cl_context, render::Context> contexts;
  std::map<cl_mem, Loan> loans;
  std::vector<std::string> violations;
  bool demands_finish = false;
  bool has_finished = false;
};
State& state = *new State;  // drivers' threads outlive static destructors

cl_int violate(const char* rule) {
  state.violations.emplace_back(rule);
  return CL_INVALID_OPERATION;
}

[[gnu::destructor]] void fail_on_violations() {
  for (const std::string& rule : state.violations)
    std::fprintf(stderr, "cl_khr_gl_sharing: %s\n", rule.c_str());
  if (!state.violations.empty()) std::_Exit(70);
}

void write_to_gl(const Loan& loan, const Bytes& bytes) {
  if (loan.region) std::get<render::Texture>(loan.object).write(bytes);
  if (!loan.region) std::get<render::RawBuffer>(loan.object).write_bytes(bytes);
}

// Reads or writes the whole object, by whichever of the two functions suits it.
template <class OfBuffer, class OfImage>
void transfer(OfBuffer of_buffer, OfImage of_image, cl_command_queue queue, cl_mem memory, const Loan& loan,
              Bytes& bytes) {
  if (loan.region)
    of_image(queue, memory, CL_FALSE, origin.data(), loan.region->data(), 0, 0, bytes.data(), 0, nullptr,
             nullptr);
  if (!loan.region) of_buffer(queue, memory, CL_FALSE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
}

cl_context create_context(const cl_context_properties* properties, cl_uint count, const cl_device_id* devices,
                          void (*notify)(const char*, const void*, std::size_t, void*), void* data,
                          cl_int* status) {
  std::map<cl_context_properties, cl_context_properties> given;
  for (const auto* at = properties; at && *at != 0; at += 2) given[at[0]] = at[1];
  const bool shares = given.contains(CL_GL_CONTEXT_KHR);
  const std::array<cl_context_properties, 3> plain{CL_CONTEXT_PLATFORM, given[CL_CONTEXT_PLATFORM], 0};
  const render::NativeContext current = render::current_native_context();
  const auto display =
      current.api == render::NativeContext::Api::egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR;
  if (shares &&
      (given.size() != 3 || given[display] != reinterpret_cast<cl_context_properties>(current.display) ||
       given[CL_GL_CONTEXT_KHR] != reinterpret_cast<cl_context_properties>(current.context))) {
    refuse(CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR, status);
    return nullptr;
  }
  cl_context context =
      next->clCreateContext(shares ? plain.data() : properties, count, devices, notify, data, status);
  const std::scoped_lock lock{state.mutex};
  state.contexts.erase(context);
  if (shares && context) state.contexts.emplace(context, render::Context::borrow(eglGetProcAddress));
  return context;
}

template <class Borrow>
cl_mem share(cl_context context, cl_mem_flags flags, cl_int* status, Borrow borrow) try {
  const std::scoped_lock lock{state.mutex};
  if (!state.contexts.contains(context)) return refuse(CL_INVALID_CONTEXT, status);
  Loan loan{borrow(state.contexts.at(context)), flags};
  loan.poisoned.assign(std::visit([](const auto& any) { return any.size_bytes(); }, loan.object), poison);
  cl_mem memory = nullptr;
  if (const auto* texture = std::get_if<render::Texture>(&loan.object)) {
    if (texture->format() != texture->plain_format() || texture->samples() != 1)
      return refuse(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, status);
    const compute::ImageDescriptor like =
        interop::image_like(*texture, texture->format(), Access::read_write);
    const cl_image_format format{static_cast<cl_channel_order>(like.format.order),
                                 static_cast<cl_channel_type>(like.format.type)};
    const cl_image_desc shape{static_cast<cl_mem_object_type>(like.type), like.width, texture->size().y,
                              texture->layers(), texture->layers()};
    loan.region = {like.width, like.height, like.depth};
    memory = next->clCreateImage(context, flags | CL_MEM_COPY_HOST_PTR, &format, &shape, loan.poisoned.data(),
                                 status);
  } else {
    memory = next->clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, loan.poisoned.size(),
                                  loan.poisoned.data(), status);
  }
  if (!memory) return nullptr;
  const auto forget = [](cl_mem gone, void* /*data*/) {
    const std::scoped_lock inner_lock{state.mutex};
    state.loans.erase(gone);
  };
  next->clSetMemObjectDestructorCallback(memory, forget, nullptr);
  state.loans.emplace(memory, std::move(loan));
  return memory;
} catch (const Error&) {
  return refuse(CL_INVALID_GL_OBJECT, status);
}

bool is_gl_busy(const render::Gl& gl) {
  GLsync fence = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  const bool is_busy = gl.ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED;
  gl.DeleteSync(fence);
  return is_busy || (state.demands_finish && !std::exchange(state.has_finished, false));
}

cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
               const cl_event* after, cl_event* done) {
  const std::scoped_lock lock{state.mutex};
  for (cl_mem memory : std::span{objects, count}) {
    if (!state.loans.contains(memory)) return CL_INVALID_GL_OBJECT;
    const Loan& loan = state.loans.at(memory);
    if (loan.is_acquired) return violate("acquired twice");
    if (loan.released_on) return violate("acquired again with no wait for its release");
    if (std::visit([](const auto& any) { return any.is_stale(); }, loan.object))
      return violate("acquired after GL deleted or respecified it");
  }
  if (is_gl_busy(interop::object_of(state.loans.at(*objects).object).context().state().gl))
    return violate("acquired before GL had finished");
  next->clEnqueueBarrierWithWaitList(queue, wait_count, after, nullptr);
  for (cl_mem memory : std::span{objects, count}) {
    Loan& loan = state.loans.at(memory);
    loan.from_gl.resize(loan.poisoned.size());
    if (loan.region) std::get<render::Texture>(loan.object).read(loan.from_gl);
    if (!loan.region) std::get<render::RawBuffer>(loan.object).read_bytes(loan.from_gl);
    write_to_gl(loan, loan.poisoned);
    if (loan.flags != CL_MEM_WRITE_ONLY)
      transfer(next->clEnqueueWriteBuffer, next->clEnqueueWriteImage, queue, memory, loan, loan.from_gl);
    loan.is_acquired = true;
  }
  return next->clEnqueueMarkerWithWaitList(queue, 0, nullptr, done);
}

cl_int release(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_uint wait_count,
               const cl_event* after, cl_event* done) {
  const std::scoped_lock lock{state.mutex};
  next->clEnqueueBarrierWithWaitList(queue, wait_count, after, nullptr);
  for (cl_mem memory : std::span{objects, count}) {
    if (!state.loans.contains(memory)) return CL_INVALID_GL_OBJECT;
    Loan& loan = state.loans.at(memory);
    if (!std::exchange(loan.is_acquired, false)) return violate("released while not acquired");
    loan.from_cl.resize(loan.poisoned.size());
    transfer(next->clEnqueueReadBuffer, next->clEnqueueReadImage, queue, memory, loan, loan.from_cl);
    transfer(next->clEnqueueWriteBuffer, next->clEnqueueWriteImage, queue, memory, loan, loan.poisoned);
    loan.released_on = queue;
  }
  return next->clEnqueueMarkerWithWaitList(queue, 0, nullptr, done);
}

cl_int finish(cl_command_queue queue) {
  const cl_int status = next->clFinish(queue);
  const std::scoped_lock lock{state.mutex};
  for (auto& [memory, loan] : state.loans) {
    if (loan.released_on != queue) continue;
    loan.released_on = nullptr;
    if (interop::object_of(loan.object).context().is_current())
      write_to_gl(loan, loan.flags == CL_MEM_READ_ONLY ? loan.from_gl : loan.from_cl);
  }
  return status;
}

cl_int release_memory(cl_mem memory) {
  std::unique_lock lock{state.mutex};
  if (const auto found = state.loans.find(memory);
      found != state.loans.end() &&
      std::visit([](const auto& any) { return any.context().is_current() && any.is_stale(); },
                 found->second.object))
    violate("GL's object was deleted before OpenCL's");
  lock.unlock();
  return next->clReleaseMemObject(memory);
}

// "No device" is success with no answer, as real drivers have it.
cl_int get_gl_context_info(const cl_context_properties* /*properties*/, cl_gl_context_info /*name*/,
                           std::size_t /*room*/, void* /*to*/, std::size_t* size_out) {
  if (size_out) *size_out = 0;
  return CL_SUCCESS;
}

}  // namespace

void install(cl_icd_dispatch& table) {
  using render::Texture;
  table.clCreateContext = create_context;
  table.clCreateFromGLBuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name, cl_int* status) {
    return share(context, flags, status, [&](const auto& gl) { return render::RawBuffer::borrow(gl, name); });
  };
  table.clCreateFromGLRenderbuffer = [](cl_context context, cl_mem_flags flags, cl_GLuint name,
                                        cl_int* status) {
    return share(context, flags, status,
                 [&](const auto& gl) { return Texture::borrow_renderbuffer(gl, name); });
  };
  table.clCreateFromGLTexture = [](cl_context context, cl_mem_flags flags, cl_GLenum target, cl_GLint level,
                                   cl_GLuint name, cl_int* status) {
    return share(context, flags, status, [&](const auto& gl) {
      Texture part = Texture::borrow(gl, name).level(level);
      const GLenum face = target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
      if (face < 6) return part.face(static_cast<render::CubeFace>(face));
      if (target != render::gl_target(part.kind()) || target == GL_TEXTURE_CUBE_MAP)
        violate("the target is not the texture's");
      return part;
    });
  };
  table.clEnqueueAcquireGLObjects = acquire;
  table.clEnqueueReleaseGLObjects = release;
  table.clFinish = finish;
  table.clReleaseMemObject = release_memory;
  add_extension(table, "cl_khr_gl_sharing", [](std::string_view name) {
    return name == "clGetGLContextInfoKHR" ? reinterpret_cast<void*>(get_gl_context_info) : nullptr;
  });
}

bool gl_sharing::is_active() {
  return next != nullptr;
}

std::vector<std::string> gl_sharing::take_violations() {
  const std::scoped_lock lock{state.mutex};
  return std::exchange(state.violations, {});
}

void gl_sharing::demand_gl_finish(bool demanded) {
  state.demands_finish = demanded;
  state.has_finished = false;
}

void gl_sharing::note_gl_finish() {
  state.has_finished = true;
}

}  // namespace baton::layers
