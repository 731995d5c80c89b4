cmake_minimum_required(VERSION 3.25)
project(baton VERSION 0.1.0 DESCRIPTION "OpenCL compute for OpenGL engines" LANGUAGES C CXX)

option(BATON_BUILD_SAMPLES "Build the baton command and the samples" ${PROJECT_IS_TOP_LEVEL})
option(BATON_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(BATON_BUILD_BENCHMARKS "Build baton-bench" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
endif()

include(cmake/Targets.cmake)
include(cmake/Embed.cmake)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)

add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(compute)
add_subdirectory(compute/interop)

if(BATON_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BATON_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
