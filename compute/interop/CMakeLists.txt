find_path(BATON_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h REQUIRED)

baton_library(interop
  src/availability.cpp
  src/binding.cpp
  src/bridge.cpp
  src/device_match.cpp
  src/held.cpp
  src/image_shape.cpp
  src/interop.cpp
  src/platform/$<IF:$<PLATFORM_ID:Windows>,windows,linux>.cpp
  src/private_image.cpp
  src/probe.cpp
  src/route.cpp
  src/routes/copy.cpp
  src/routes/external_memory.cpp
  src/routes/gl_sharing.cpp
  src/routes/host_memory.cpp
  src/routes/mapped.cpp
  src/routes/relay.cpp
  src/routes/relayed_handoff.cpp
  src/routes/semaphore_handoff.cpp
  src/routes/vulkan_exporter.cpp
  src/selection.cpp)
target_include_directories(baton_interop SYSTEM PRIVATE ${BATON_VULKAN_INCLUDE_DIR})
target_link_libraries(baton_interop PUBLIC baton::compute baton::render PRIVATE baton_opencl baton_opengl ${CMAKE_DL_LIBS})
target_precompile_headers(baton_interop PRIVATE ../driver/opencl.hpp <fmt/core.h>)
