target_sources(baton_compute PRIVATE
  src/checks.cpp
  src/compact.cpp
  src/histogram.cpp
  src/kernel_shape.cpp
  src/scan.cpp
  src/sort.cpp
  src/tiling.cpp)
target_include_directories(baton_compute PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
