baton_tests(particles LABEL particles
  SOURCES ../support/heap_counter.cpp costs_test.cpp drawing_test.cpp emission_test.cpp events_test.cpp files_test.cpp changes_test.cpp kernels_test.cpp modifiers_test.cpp motion_test.cpp
    playing_test.cpp storage_test.cpp shipped_scenes_test.cpp timings_test.cpp views_test.cpp
  LIBRARIES baton::engine baton_test_contexts baton_test_intercept baton_opengl nlohmann_json::nlohmann_json PkgConfig::BATON_STB)
target_include_directories(baton-particles-tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)

# A CPU driver runs the GPU's form of the kernels too, in which pictures are images.
add_test(NAME particles.gpu-shape COMMAND baton-particles-tests --gtest_filter=Views.*:Storage.*:Drawing.*Splat*)
set_tests_properties(particles.gpu-shape PROPERTIES LABELS particles ENVIRONMENT BATON_KERNEL_SHAPE=gpu)

# Oclgrind cannot run the funnel shifts that its optimiser makes of the CPU's wide vectors, or what inlining leaves.
baton_oclgrind_test(particles PROGRAM baton-particles-tests LABEL particles FILTER Kernels.*
  OPTIONS --build-options "'-cl-opt-disable -DINLINE=static'")
