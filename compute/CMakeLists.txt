find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(BATON_XXHASH REQUIRED IMPORTED_TARGET libxxhash)
find_path(BATON_CLHPP_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)

# For Baton's own code that calls the driver: gives "opencl.hpp".
add_library(baton_opencl INTERFACE)
target_include_directories(baton_opencl INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/driver>)
target_include_directories(baton_opencl SYSTEM INTERFACE $<BUILD_INTERFACE:${BATON_CLHPP_INCLUDE_DIR}>)
target_link_libraries(baton_opencl INTERFACE OpenCL::OpenCL)

baton_library(compute
  driver/opencl.cpp
  src/arguments.cpp
  src/buffer.cpp
  src/compiler.cpp
  src/context.cpp
  src/copy.cpp
  src/defines.cpp
  src/device.cpp
  src/device_info.cpp
  src/directives.cpp
  src/event.cpp
  src/expansion.cpp
  src/fill.cpp
  src/flush.cpp
  src/image.cpp
  src/kernel.cpp
  src/launch.cpp
  src/layout.cpp
  src/live_program.cpp
  src/mapping.cpp
  src/memory.cpp
  src/package.cpp
  src/platform.cpp
  src/program.cpp
  src/program_cache.cpp
  src/queue.cpp
  src/reflection.cpp
  src/sampler.cpp
  src/signatures.cpp
  src/source_files.cpp
  src/transfer.cpp
  src/type_names.cpp)
target_link_libraries(baton_compute PUBLIC baton::core glm::glm Threads::Threads
  PRIVATE baton_opencl PkgConfig::BATON_XXHASH)
target_precompile_headers(baton_compute PRIVATE driver/opencl.hpp <filesystem> <future> <map> <fmt/core.h>)
baton_embed(baton_compute baton::compute::kernel_library ${PROJECT_SOURCE_DIR}/kernels)
add_subdirectory(algorithms)
