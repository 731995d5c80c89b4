find_package(benchmark REQUIRED)

add_executable(baton-bench harness.cpp main.cpp ratio_reporter.cpp)
baton_compile_settings(baton-bench)
target_include_directories(baton-bench PRIVATE .)
target_link_libraries(baton-bench PRIVATE baton::interop baton::window baton_opencl baton_opengl benchmark::benchmark fmt::fmt)
add_subdirectory(handoff)
add_subdirectory(algorithms)
add_subdirectory(compute)
