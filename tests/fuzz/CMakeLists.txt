# A project of its own, which builds only the readers under test, with Clang. `./dev fuzz` runs it.
cmake_minimum_required(VERSION 3.25)
project(baton_fuzz LANGUAGES CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(OpenCL REQUIRED)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
add_compile_options(-O1 -g1 -D_GLIBCXX_ASSERTIONS ${sanitizers})
add_link_options(${sanitizers})
link_libraries(fmt::fmt glm::glm)

function(baton_fuzzer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;FOLDERS")
  list(APPEND arg_SOURCES core/src/error.cpp)
  list(APPEND arg_FOLDERS core/include)
  list(TRANSFORM arg_SOURCES PREPEND ../../)
  list(TRANSFORM arg_FOLDERS PREPEND ../../)
  add_executable(${name} ${name}.cpp ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${arg_FOLDERS})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON)
endfunction()

baton_fuzzer(cube SOURCES engine/src/post/cube.cpp FOLDERS engine/src kernels)
baton_fuzzer(includes
  SOURCES compute/src/directives.cpp compute/src/expansion.cpp compute/src/source_files.cpp core/src/files.cpp
  FOLDERS compute/driver compute/include compute/src)
target_link_libraries(includes PRIVATE OpenCL::OpenCL)
