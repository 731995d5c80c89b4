#include <atomic>
#include <map>
#include <memory>
#include <thread>

#include "layers/layer.hpp"

namespace baton::layers {
namespace {

constexpr cl_mem_flags bus_addressable = cl_mem_flags{1} << 30;
constexpr cl_mem_flags external_physical = cl_mem_flags{1} << 31;
constexpr cl_command_type wait_command = 0x4080;
constexpr cl_command_type write_command = 0x4081;
constexpr cl_command_type resident_command = 0x4082;

struct Address {
  std::byte* surface;
  std::uint32_t* marker;
};

struct alignas(4096) Page {
  std::array<std::uint32_t, 1024> words;
};

struct Surface {
  bool is_external = false;
  bool is_resident = false;
  std::size_t size = 0;
  Address address{};
  std::vector<Page> pages;  // the marker's, then the surface's
};

struct State {
  std::mutex mutex;
  std::map<cl_mem, std::shared_ptr<Surface>> surfaces;
  std::map<cl_event, cl_command_type> commands;
  std::size_t aperture = SIZE_MAX;
};
State& state = *new State;  // drivers' threads outlive static destructors

std::shared_ptr<Surface> find(cl_mem memory) {
  const std::scoped_lock lock{state.mutex};
  const auto found = state.surfaces.find(memory);
  return found == state.surfaces.end() ? nullptr : found->second;
}

// The event is kept for good, so that no other comes to have its address.
cl_int as_command(cl_command_type type, cl_int status, const cl_event* done) {
  if (status != CL_SUCCESS || !done) return status;
  next->clRetainEvent(*done);
  const std::scoped_lock lock{state.mutex};
  state.commands[*done] = type;
  return status;
}

cl_context context_of(cl_command_queue queue) {
  cl_context context = nullptr;
  next->clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, nullptr);
  return context;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host, cl_int* status) {
  if ((flags & (bus_addressable | external_physical)) == 0)
    return next->clCreateBuffer(context, flags, size, host, status);
  const auto surface =
      std::make_shared<Surface>(Surface{.is_external = (flags & external_physical) != 0, .size = size});
  if ((flags & (CL_MEM_ALLOC_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0) return refuse(CL_INVALID_VALUE, status);
  if (surface->is_external) {
    if (flags != (external_physical | CL_MEM_WRITE_ONLY) || !host) return refuse(CL_INVALID_VALUE, status);
    surface->address = *static_cast<const Address*>(host);
  } else {
    surface->pages.resize(size / sizeof(Page) + 2);
    surface->address = {reinterpret_cast<std::byte*>(&surface->pages[1]), surface->pages[0].words.data()};
  }
  cl_mem memory =
      next->clCreateBuffer(context, (flags & ~(bus_addressable | external_physical)) | CL_MEM_USE_HOST_PTR,
                           size, surface->address.surface, status);
  if (!memory) return nullptr;
  const auto forget = [](cl_mem gone, void* /*data*/) {
    const std::scoped_lock lock{state.mutex};
    state.surfaces.erase(gone);
  };
  next->clSetMemObjectDestructorCallback(memory, forget, nullptr);
  const std::scoped_lock lock{state.mutex};
  state.surfaces[memory] = surface;
  return memory;
}

cl_int make_resident(cl_command_queue queue, cl_uint count, const cl_mem* objects, cl_bool blocking,
                     Address* addresses, cl_uint wait_count, const cl_event* after, cl_event* done) {
  if (!objects || !addresses) return CL_INVALID_OPERATION;
  for (cl_uint i = 0; i < count; ++i) {
    const auto surface = find(objects[i]);
    if (!surface || surface->is_external) return CL_INVALID_OPERATION;
    const std::scoped_lock lock{state.mutex};
    std::size_t needed = surface->size;
    for (const auto& [memory, other] : state.surfaces)
      needed += other->is_resident && other != surface ? other->size : 0;
    surface->is_resident = needed <= state.aperture;
    addresses[i] = surface->is_resident ? surface->address : Address{};
    if (!surface->is_resident) return CL_OUT_OF_HOST_MEMORY;
  }
  const cl_int status = next->clEnqueueMarkerWithWaitList(queue, wait_count, after, done);
  if (blocking == CL_TRUE) next->clFinish(queue);
  return as_command(resident_command, status, done);
}

cl_int wait_signal(cl_command_queue queue, cl_mem memory, cl_uint value, cl_uint wait_count,
                   const cl_event* after, cl_event* done) {
  const auto surface = find(memory);
  if (!surface || surface->is_external) return CL_INVALID_MEM_OBJECT;
  if (!surface->is_resident) return CL_INVALID_VALUE;
  std::vector<cl_event> events{after, after + wait_count};
  cl_event signalled = events.emplace_back(next->clCreateUserEvent(context_of(queue), nullptr));
  const cl_int status = next->clEnqueueBarrierWithWaitList(queue, wait_count + 1, events.data(), done);
  std::thread{[=] {
    while (std::atomic_ref{*surface->address.marker} < value)
      std::this_thread::sleep_for(std::chrono::microseconds{100});
    next->clSetUserEventStatus(signalled, CL_COMPLETE);
    next->clReleaseEvent(signalled);
  }}.detach();
  return as_command(wait_command, status, done);
}

cl_int write_signal(cl_command_queue queue, cl_mem memory, cl_uint value, cl_ulong offset, cl_uint wait_count,
                    const cl_event* after, cl_event* done) {
  const auto surface = find(memory);
  if (!surface || !surface->is_external) return CL_INVALID_MEM_OBJECT;
  if (offset + sizeof value > surface->size) return CL_INVALID_BUFFER_SIZE;
  if (!surface->address.marker) return CL_INVALID_VALUE;
  cl_mem marker = next->clCreateBuffer(context_of(queue), CL_MEM_USE_HOST_PTR, offset + sizeof value,
                                       surface->address.marker, nullptr);
  const cl_int status = next->clEnqueueFillBuffer(queue, marker, &value, sizeof value, offset, sizeof value,
                                                  wait_count, after, done);
  next->clReleaseMemObject(marker);
  return as_command(write_command, status, done);
}

cl_int get_event_info(cl_event event, cl_event_info name, std::size_t room, void* to, std::size_t* size_out) {
  if (name == CL_EVENT_COMMAND_TYPE) {
    const std::scoped_lock lock{state.mutex};
    if (const auto found = state.commands.find(event); found != state.commands.end())
      return answer(&found->second, sizeof found->second, room, to, size_out);
  }
  return next->clGetEventInfo(event, name, room, to, size_out);
}

}  // namespace

void install(cl_icd_dispatch& table) {
  table.clCreateBuffer = create_buffer;
  table.clGetEventInfo = get_event_info;
  add_extension(table, "cl_amd_bus_addressable_memory", [](std::string_view name) -> void* {
    if (name == "clEnqueueMakeBuffersResidentAMD") return reinterpret_cast<void*>(make_resident);
    if (name == "clEnqueueWaitSignalAMD") return reinterpret_cast<void*>(wait_signal);
    return name == "clEnqueueWriteSignalAMD" ? reinterpret_cast<void*>(write_signal) : nullptr;
  });
}

bool amd_bus::is_active() {
  return next != nullptr;
}

void amd_bus::set_aperture(std::size_t bytes) {
  const std::scoped_lock lock{state.mutex};
  state.aperture = bytes;
}

}  // namespace baton::layers
