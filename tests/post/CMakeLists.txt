baton_tests(post LABEL post
  SOURCES ../support/heap_counter.cpp chain_test.cpp color_test.cpp cube_test.cpp depth_test.cpp filters_test.cpp
    kernels_test.cpp light_test.cpp reference.cpp
  LIBRARIES baton::engine baton_test_contexts baton_test_intercept fmt::fmt)
target_include_directories(baton-post-tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src ${PROJECT_SOURCE_DIR}/kernels)

if(TARGET baton)
  target_sources(baton-post-tests PRIVATE ../command/process.cpp command_test.cpp)
  target_link_libraries(baton-post-tests PRIVATE OpenEXR::OpenEXR PkgConfig::BATON_STB)
  add_dependencies(baton-post-tests baton)
endif()

# A CPU driver runs the GPU's form of the kernels too.
add_test(NAME post.gpu-shape WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND baton-post-tests --gtest_filter=Light.*:Colors.*:Filters.*:Depth.*-*.Large*)
set_tests_properties(post.gpu-shape PROPERTIES LABELS post ENVIRONMENT "BATON_KERNEL_SHAPE=gpu;${private_cache}")

baton_oclgrind_test(post PROGRAM baton-post-tests LABEL post FILTER PostKernels.*)
