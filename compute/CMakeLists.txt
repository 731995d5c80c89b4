find_package(OpenCL REQUIRED)
find_path(BATON_CLHPP_INCLUDE_DIR CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS} REQUIRED)

# For Baton's own code that calls the driver: gives "opencl.hpp".
add_library(baton_opencl INTERFACE)
target_include_directories(baton_opencl INTERFACE driver)
target_include_directories(baton_opencl SYSTEM INTERFACE ${BATON_CLHPP_INCLUDE_DIR})
target_link_libraries(baton_opencl INTERFACE OpenCL::OpenCL)

baton_library(compute
  driver/opencl.cpp
  src/context.cpp
  src/device.cpp
  src/event.cpp
  src/image.cpp
  src/launch.cpp
  src/memory.cpp
  src/program.cpp
  src/queue.cpp)
target_link_libraries(baton_compute PUBLIC baton::core glm::glm PRIVATE baton_opencl)
target_precompile_headers(baton_compute PRIVATE driver/opencl.hpp <fmt/core.h>)
baton_embed(baton_compute baton::compute::kernel_library ${PROJECT_SOURCE_DIR}/kernels)
