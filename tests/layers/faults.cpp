#include <atomic>

#include "layers/layer.hpp"

namespace baton::layers {
namespace {

std::atomic<long> calls_until_failure = 0;
std::atomic<const char*> failed = nullptr;
std::atomic<long> references = 0;

template <class T, class... Any>
constexpr bool is_one_of = (std::is_same_v<T, Any> || ...);

template <auto Entry, class Result, class... Arguments>
void make_fallible(cl_icd_dispatch& table, const char* function, Result (* /*signature*/)(Arguments...)) {
  static const char* const name = function;
  table.*Entry = [](Arguments... arguments) -> Result {
    // A status or an event comes back through the last argument.
    const auto last = std::get<sizeof...(Arguments) - 1>(std::tuple{arguments...});
    if (--calls_until_failure == 0) {
      failed = name;
      if constexpr (std::is_same_v<Result, cl_int>) {
        return CL_OUT_OF_RESOURCES;
      } else {
        if (last) *last = CL_OUT_OF_RESOURCES;
        return nullptr;
      }
    }
    const Result result = (next->*Entry)(arguments...);
    if constexpr (is_one_of<Result, cl_context, cl_command_queue, cl_mem, cl_sampler, cl_program, cl_kernel,
                            cl_event>) {
      references += result ? 1 : 0;
    } else if constexpr (std::is_same_v<decltype(last), cl_event* const>) {
      references += last && result == CL_SUCCESS ? 1 : 0;
    } else if constexpr (std::is_same_v<Result, void*>) {
      references += std::get<sizeof...(Arguments) - 2>(std::tuple{arguments...}) && result ? 1 : 0;
    }
    return result;
  };
}

template <auto Entry, long Change, class Handle>
void make_counted(cl_icd_dispatch& table, cl_int (* /*signature*/)(Handle)) {
  table.*Entry = [](Handle handle) {
    const cl_int status = (next->*Entry)(handle);
    if (status == CL_SUCCESS) references += Change;
    return status;
  };
}

}  // namespace

// clang-format off
#define FALLIBLE(name) (make_fallible<&cl_icd_dispatch::cl##name>(table, "cl" #name, table.cl##name))
#define COUNTED(name)                                                      \
  make_counted<&cl_icd_dispatch::clRetain##name, 1>(table, table.clRetain##name); \
  make_counted<&cl_icd_dispatch::clRelease##name, -1>(table, table.clRelease##name)

void install(cl_icd_dispatch& table) {
  COUNTED(Context); COUNTED(CommandQueue); COUNTED(MemObject); COUNTED(Sampler); COUNTED(Program);
  COUNTED(Kernel); COUNTED(Event);

  FALLIBLE(GetPlatformIDs); FALLIBLE(GetPlatformInfo); FALLIBLE(GetDeviceIDs); FALLIBLE(GetDeviceInfo);
  FALLIBLE(GetContextInfo); FALLIBLE(GetCommandQueueInfo); FALLIBLE(GetMemObjectInfo); FALLIBLE(GetImageInfo);
  FALLIBLE(GetSupportedImageFormats); FALLIBLE(GetSamplerInfo); FALLIBLE(GetProgramInfo);
  FALLIBLE(GetProgramBuildInfo); FALLIBLE(GetKernelInfo); FALLIBLE(GetKernelArgInfo);
  FALLIBLE(GetKernelWorkGroupInfo); FALLIBLE(GetEventInfo); FALLIBLE(GetEventProfilingInfo);

  FALLIBLE(CreateContext); FALLIBLE(CreateCommandQueue); FALLIBLE(CreateBuffer); FALLIBLE(CreateSubBuffer);
  FALLIBLE(CreateBufferWithProperties); FALLIBLE(CreateImageWithProperties);
  FALLIBLE(CreateImage); FALLIBLE(CreateSampler); FALLIBLE(CreateProgramWithSource);
  FALLIBLE(CreateProgramWithBinary); FALLIBLE(CreateProgramWithBuiltInKernels); FALLIBLE(CreateKernel);
  FALLIBLE(CreateUserEvent); FALLIBLE(CreateFromGLBuffer); FALLIBLE(CreateFromGLTexture);
  FALLIBLE(CreateFromGLRenderbuffer); FALLIBLE(BuildProgram); FALLIBLE(CompileProgram); FALLIBLE(LinkProgram);

  FALLIBLE(SetKernelArg); FALLIBLE(SetEventCallback); FALLIBLE(SetMemObjectDestructorCallback);
  FALLIBLE(SetUserEventStatus); FALLIBLE(WaitForEvents); FALLIBLE(Flush); FALLIBLE(Finish);

  FALLIBLE(EnqueueNDRangeKernel); FALLIBLE(EnqueueReadBuffer); FALLIBLE(EnqueueWriteBuffer);
  FALLIBLE(EnqueueCopyBuffer); FALLIBLE(EnqueueFillBuffer); FALLIBLE(EnqueueReadBufferRect);
  FALLIBLE(EnqueueWriteBufferRect); FALLIBLE(EnqueueCopyBufferRect); FALLIBLE(EnqueueReadImage);
  FALLIBLE(EnqueueWriteImage); FALLIBLE(EnqueueCopyImage); FALLIBLE(EnqueueFillImage);
  FALLIBLE(EnqueueCopyImageToBuffer); FALLIBLE(EnqueueCopyBufferToImage); FALLIBLE(EnqueueMapBuffer);
  FALLIBLE(EnqueueMapImage); FALLIBLE(EnqueueUnmapMemObject); FALLIBLE(EnqueueMigrateMemObjects);
  FALLIBLE(EnqueueMarkerWithWaitList); FALLIBLE(EnqueueBarrierWithWaitList);
  FALLIBLE(EnqueueAcquireGLObjects); FALLIBLE(EnqueueReleaseGLObjects);
}
// clang-format on

bool faults::is_active() {
  return next != nullptr;
}

void faults::fail_call(std::size_t n) {
  failed = nullptr;
  calls_until_failure = static_cast<long>(n);
}

const char* faults::failed_call() {
  return failed;
}

long faults::live_handles() {
  return references;
}

}  // namespace baton::layers
