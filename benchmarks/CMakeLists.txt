find_package(benchmark REQUIRED)

add_executable(baton-bench harness.cpp main.cpp ratio_reporter.cpp)
baton_compile_settings(baton-bench)
target_include_directories(baton-bench PRIVATE . ${PROJECT_SOURCE_DIR}/render/src)
target_link_libraries(baton-bench PRIVATE baton::testing baton_opencl baton_opengl benchmark::benchmark fmt::fmt)
# clang-tidy looks for its settings above the unity source.
configure_file(.clang-tidy .clang-tidy COPYONLY)
add_subdirectory(handoff)
add_subdirectory(algorithms)
add_subdirectory(compute)
add_subdirectory(post)
add_subdirectory(particles)
baton_embed(baton-bench baton::bench::contender_shaders ${CMAKE_CURRENT_SOURCE_DIR}/shaders)
