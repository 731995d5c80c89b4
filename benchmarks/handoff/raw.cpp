#include <list>

#include "handoff/workload.hpp"
#include "routes/external_functions.hpp"
#include "routes/vulkan_exporter.hpp"

namespace baton::bench::handoff {
namespace {

using interop::Route;
using render::Gl;

void check(cl_int status) {
  compute::check(status, "handoff", "a hand-written call");
}

constexpr cl_image_format half_rgba{CL_RGBA, CL_HALF_FLOAT};
constexpr cl_image_desc picture_shape{CL_MEM_OBJECT_IMAGE2D, picture_size.x, picture_size.y};
constexpr std::size_t buffers = 3;

// The five objects on both sides. GL's go with their context.
struct Rig {
  Rig(const render::Context& gl_context, const compute::Context& compute_context)
      : context{gl_context},
        gl{render::enter(context, "handoff")},
        cl{compute_context.native()},
        kernel{make_kernel(compute_context)},
        queue{clCreateCommandQueue(cl, compute_context.device().native(), 0, nullptr)} {
    gl.CreateBuffers(buffers, names.data());
    gl.CreateTextures(GL_TEXTURE_2D, 2, &names[buffers]);
  }

  void give_ordinary_storage(std::size_t i) const {
    if (i < buffers) gl.NamedBufferStorage(names[i], buffer_bytes, nullptr, GL_DYNAMIC_STORAGE_BIT);
    if (i >= buffers) gl.TextureStorage2D(names[i], 1, GL_RGBA16F, picture_size.x, picture_size.y);
  }

  void keep(std::size_t i, cl_mem made) {
    check(made ? CL_SUCCESS : CL_INVALID_MEM_OBJECT);
    owned[i] = memory[i] = made;
    check(clSetKernelArg(kernel.native(), static_cast<cl_uint>(i), sizeof(cl_mem), &made));
  }

  void launch() const {
    constexpr std::size_t one = 1;
    check(clEnqueueNDRangeKernel(queue(), kernel.native(), 1, nullptr, &one, nullptr, 0, nullptr, nullptr));
  }

  const render::Context& context;
  const Gl& gl;
  cl_context cl;
  compute::Kernel kernel;
  cl::CommandQueue queue;
  Names names{};
  std::array<cl_mem, 5> memory{};
  std::array<cl::Memory, 5> owned;
};

// Vulkan's allocations, which are not timed, are made by Baton's exporter.
void run_external_memory(benchmark::State& state, Rig& rig, const compute::Device& device) {
  using namespace interop;
  const Gl& gl = rig.gl;
  const ExternalFunctions cl{device};
  const VulkanExporter vulkan{rig.context.info().device_uuid.value_or(std::array<std::uint8_t, 16>{})};
  const auto device_id = reinterpret_cast<cl_mem_properties>(device.native());
  std::list<std::unique_ptr<Exportable>> exported;
  for (std::size_t i = 0; i < rig.names.size(); ++i) {
    const Exportable& memory =
        *exported.emplace_back(i < buffers ? vulkan.buffer_memory(buffer_bytes)
                                           : vulkan.image_memory(picture_size, render::Format::rgba16f));
    GLuint in_gl = 0;
    gl.CreateMemoryObjectsEXT(1, &in_gl);
    platform::import_memory(gl, in_gl, memory.size_bytes, memory.export_handle());
    ExportedHandle handle = memory.export_handle();
    const std::array<cl_mem_properties, 6> from{platform::handle_names().opencl_memory,
                                                static_cast<cl_mem_properties>(handle.value),
                                                memory_device_list, device_id};
    const cl_mem_flags flags = compute::memory_flags(accesses[i]);
    if (i < buffers) {
      gl.NamedBufferStorageMemEXT(rig.names[i], buffer_bytes, in_gl, 0);
      rig.keep(i, cl.import_buffer(rig.cl, from.data(), flags, buffer_bytes, nullptr, nullptr));
    } else {
      gl.TextureStorageMem2DEXT(rig.names[i], 1, GL_RGBA16F, picture_size.x, picture_size.y, in_gl, 0);
      rig.keep(i, cl.import_image(rig.cl, from.data(), flags, &half_rgba, &picture_shape, nullptr, nullptr));
    }
    handle.imported();
  }
  std::array<GLuint, 2> in_gl{};
  std::array<cl_semaphore_khr, 2> in_cl{};
  gl.GenSemaphoresEXT(2, in_gl.data());
  for (std::size_t i = 0; i < 2; ++i) {
    const Exportable& semaphore = *exported.emplace_back(vulkan.semaphore());
    platform::import_semaphore(gl, in_gl[i], semaphore.export_handle());
    ExportedHandle handle = semaphore.export_handle();
    const std::array<cl_semaphore_properties_khr, 8> from{
        CL_SEMAPHORE_TYPE_KHR,
        CL_SEMAPHORE_TYPE_BINARY_KHR,
        platform::handle_names().opencl_semaphore,
        static_cast<cl_semaphore_properties_khr>(handle.value),
        semaphore_device_list,
        device_id};
    in_cl[i] = cl.import_semaphore(rig.cl, from.data(), nullptr);
    handle.imported();
  }
  constexpr std::array<GLenum, 2> layouts{GL_LAYOUT_GENERAL_EXT, GL_LAYOUT_GENERAL_EXT};
  measure_trips(state, rig.context, rig.names, [&] {
    gl.SignalSemaphoreEXT(in_gl[0], buffers, rig.names.data(), 2, &rig.names[buffers], layouts.data());
    gl.Flush();
    check(cl.wait(rig.queue(), 1, in_cl.data(), nullptr, 0, nullptr, nullptr));
    check(cl.acquire(rig.queue(), 5, rig.memory.data(), 0, nullptr, nullptr));
    rig.launch();
    check(cl.release(rig.queue(), 5, rig.memory.data(), 0, nullptr, nullptr));
    check(cl.signal(rig.queue(), 1, &in_cl[1], nullptr, 0, nullptr, nullptr));
    check(clFlush(rig.queue()));
    gl.WaitSemaphoreEXT(in_gl[1], buffers, rig.names.data(), 2, &rig.names[buffers], layouts.data());
  });
  check(rig.queue.finish());
  for (cl_semaphore_khr semaphore : in_cl) cl.release_semaphore(semaphore);
}

void run_gl_sharing(benchmark::State& state, Rig& rig, const compute::Device& device, cl_uint batch) {
  for (std::size_t i = 0; i < rig.names.size(); ++i) {
    rig.give_ordinary_storage(i);
    rig.gl.Finish();
    const cl_mem_flags flags = compute::memory_flags(accesses[i]);
    rig.keep(i, i < buffers ? clCreateFromGLBuffer(rig.cl, flags, rig.names[i], nullptr)
                            : clCreateFromGLTexture(rig.cl, flags, GL_TEXTURE_2D, 0, rig.names[i], nullptr));
  }
  const bool implicit_sync = device.has_extension("cl_khr_gl_event");
  measure_trips(state, rig.context, rig.names, [&] {
    if (!implicit_sync) rig.gl.Finish();
    for (std::size_t i = 0; i < rig.memory.size(); i += batch)
      check(clEnqueueAcquireGLObjects(rig.queue(), batch, &rig.memory[i], 0, nullptr, nullptr));
    rig.launch();
    for (std::size_t i = 0; i < rig.memory.size(); i += batch)
      check(clEnqueueReleaseGLObjects(rig.queue(), batch, &rig.memory[i], 0, nullptr, nullptr));
    if (!implicit_sync) check(clFinish(rig.queue()));
  });
}

// `mapped` if `in_place`, where OpenCL works in GL's mapped memory and needs no transfer; else `copy`.
void run_host_memory(benchmark::State& state, Rig& rig, bool in_place) {
  const Gl& gl = rig.gl;
  constexpr GLbitfield mapping =
      GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  Names pinned = rig.names;
  std::array<void*, 5> host{};
  for (std::size_t i = 0; i < host.size(); ++i) {
    if (i >= buffers || !in_place) {
      rig.give_ordinary_storage(i);
      gl.CreateBuffers(1, &pinned[i]);
    }
    const auto bytes = static_cast<GLsizeiptr>(i < buffers ? buffer_bytes : picture_bytes);
    gl.NamedBufferStorage(pinned[i], bytes, nullptr, mapping | GL_CLIENT_STORAGE_BIT);
    host[i] = gl.MapNamedBufferRange(pinned[i], 0, bytes, mapping);
    const cl_mem_flags flags = compute::memory_flags(accesses[i]) | (in_place ? CL_MEM_USE_HOST_PTR : 0);
    void* at = in_place ? host[i] : nullptr;
    rig.keep(i, i < buffers ? clCreateBuffer(rig.cl, flags, buffer_bytes, at, nullptr)
                            : clCreateImage(rig.cl, flags, &half_rgba, &picture_shape, at, nullptr));
  }
  constexpr std::array<std::size_t, 3> origin{};
  constexpr std::array<std::size_t, 3> region{picture_size.x, picture_size.y, 1};
  const std::size_t copied = in_place ? 0 : buffers;
  gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, pinned[4]);
  measure_trips(state, rig.context, rig.names, [&] {
    for (std::size_t i = 0; i < copied; ++i)
      gl.CopyNamedBufferSubData(rig.names[i], pinned[i], 0, 0, buffer_bytes);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, pinned[3]);
    gl.GetTextureImage(rig.names[3], 0, GL_RGBA, GL_HALF_FLOAT, picture_bytes, nullptr);
    gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl.Finish();
    for (std::size_t i = 0; i < copied; ++i)
      check(clEnqueueWriteBuffer(rig.queue(), rig.memory[i], CL_FALSE, 0, buffer_bytes, host[i], 0, nullptr,
                                 nullptr));
    if (!in_place)
      check(clEnqueueWriteImage(rig.queue(), rig.memory[3], CL_FALSE, origin.data(), region.data(), 0, 0,
                                host[3], 0, nullptr, nullptr));
    rig.launch();
    for (std::size_t i = 0; i < copied; ++i)
      check(clEnqueueReadBuffer(rig.queue(), rig.memory[i], CL_FALSE, 0, buffer_bytes, host[i], 0, nullptr,
                                nullptr));
    if (!in_place)
      check(clEnqueueReadImage(rig.queue(), rig.memory[4], CL_FALSE, origin.data(), region.data(), 0, 0,
                               host[4], 0, nullptr, nullptr));
    check(clFinish(rig.queue()));
    for (std::size_t i = 0; i < copied; ++i)
      gl.CopyNamedBufferSubData(pinned[i], rig.names[i], 0, 0, buffer_bytes);
    gl.TextureSubImage2D(rig.names[4], 0, 0, 0, picture_size.x, picture_size.y, GL_RGBA, GL_HALF_FLOAT,
                         nullptr);
  });
}

}  // namespace

void run_raw(benchmark::State& state, const render::Context& gl, const compute::Context& cl, Route route) {
  Rig rig{gl, cl};
  if (route == Route::external_memory) {
    run_external_memory(state, rig, cl.device());
  } else if (route == Route::gl_sharing) {
    run_gl_sharing(state, rig, cl.device(), 5);
  } else {
    run_host_memory(state, rig, route == Route::mapped);
  }
}

void run_one_by_one(benchmark::State& state, const render::Context& gl, const compute::Context& cl) {
  Rig rig{gl, cl};
  run_gl_sharing(state, rig, cl.device(), 1);
}

}  // namespace baton::bench::handoff
