find_package(GTest REQUIRED)
include(GoogleTest)
include(${PROJECT_SOURCE_DIR}/cmake/Oclgrind.cmake)

# clang-tidy looks for its settings above the unity source.
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_library(baton_test_support STATIC support/scratch_folder.cpp)
baton_compile_settings(baton_test_support)
target_include_directories(baton_test_support PUBLIC .)
target_link_libraries(baton_test_support PUBLIC baton::core glm::glm GTest::gmock)
# Tests wait on drivers, not on their own code, and build three times as fast unoptimised.
target_compile_options(baton_test_support PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_precompile_headers(baton_test_support PRIVATE <gmock/gmock.h> <filesystem> <random> <glm/glm.hpp>)

set(private_cache BATON_CACHE_DIR=${PROJECT_BINARY_DIR}/program-cache)

# Defines the program baton-<name>-tests. Its cases get the ctest label LABEL, and run in the checkout's root.
# LAYERS is their OPENCL_LAYERS.
function(baton_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL;LAYERS" "SOURCES;LIBRARIES")
  set(target baton-${name}-tests)
  add_executable(${target} ${arg_SOURCES})
  baton_compile_settings(${target})
  target_link_libraries(${target} PRIVATE baton_test_support GTest::gtest_main ${arg_LIBRARIES})
  target_precompile_headers(${target} REUSE_FROM baton_test_support)
  if(arg_LAYERS)
    set(layers ENVIRONMENT_MODIFICATION OPENCL_LAYERS=set:${arg_LAYERS})
  endif()
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES LABELS ${arg_LABEL} ENVIRONMENT ${private_cache} ${layers})
endfunction()

# Runs a test program once more on a private X server, where its GL context is a window's.
find_program(BATON_XVFB_RUN xvfb-run)
function(baton_tests_in_a_window name label)
  if(BATON_XVFB_RUN)
    add_test(NAME InAWindow.${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
      COMMAND ${BATON_XVFB_RUN} -a -s "-screen 0 1920x1080x24 -noreset" $<TARGET_FILE:baton-${name}-tests> ${ARGN})
    set_tests_properties(InAWindow.${name} PROPERTIES LABELS ${label} RESOURCE_LOCK xvfb ENVIRONMENT ${private_cache})
  endif()
endfunction()

add_library(baton_test_contexts INTERFACE)
target_link_libraries(baton_test_contexts INTERFACE baton_test_support baton::testing baton::window)

add_subdirectory(core)
add_subdirectory(render)
add_subdirectory(interop)
add_subdirectory(particles)
add_subdirectory(post)
add_subdirectory(layers)
add_subdirectory(stream)
add_subdirectory(harness)
add_subdirectory(compute)
add_subdirectory(algorithms)
if(BATON_BUILD_SAMPLES)
  add_subdirectory(command)
  if(BATON_INSTALL)
    add_subdirectory(package)
  endif()
endif()
