add_subdirectory(viewer)

add_library(baton_sample_support STATIC support/sample.cpp)
baton_compile_settings(baton_sample_support)
target_include_directories(baton_sample_support PUBLIC support)
target_link_libraries(baton_sample_support PUBLIC baton::engine baton::stream baton::window PRIVATE baton_image_files)
target_precompile_headers(baton_sample_support PRIVATE
  <iostream> <random> <thread> <baton/engine/engine.hpp> <baton/render/mesh.hpp> <glm/glm.hpp>)

# Their work is in their kernels, and they build three times as fast unoptimised.
set(unoptimised $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_options(baton_sample_support PUBLIC ${unoptimised})

add_custom_target(baton_samples)
function(baton_sample name)
  add_executable(sample-${name} ${name}/main.cpp)
  baton_compile_settings(sample-${name})
  target_compile_options(sample-${name} PRIVATE ${unoptimised})
  target_link_libraries(sample-${name} PRIVATE ${ARGN})
  add_dependencies(baton_samples sample-${name})
endfunction()

foreach(name custom fluid julia nbody ripple video)
  baton_sample(${name} baton_sample_support)
  target_precompile_headers(sample-${name} REUSE_FROM baton_sample_support)
endforeach()
baton_sample(gallery baton::engine baton_image_files)
baton_sample(kernel baton::compute)
baton_sample(minimal baton::engine glfw)
if(BATON_BUILD_TESTS)
  find_package(GTest REQUIRED)
  baton_sample(own-test baton::testing GTest::gtest_main)
endif()

add_subdirectory(embed)
baton_compile_settings(embed)
target_compile_options(embed PRIVATE ${unoptimised})
add_dependencies(baton_samples embed)
