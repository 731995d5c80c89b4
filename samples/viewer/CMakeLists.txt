find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED GLOBAL)
pkg_check_modules(BATON_EXIF REQUIRED IMPORTED_TARGET libexif)
pkg_check_modules(BATON_IMGUI REQUIRED IMPORTED_TARGET imgui)

# The small samples write their pictures with this too.
add_library(baton_image_files STATIC image_files.cpp image_reading.cpp)
baton_compile_settings(baton_image_files)
target_include_directories(baton_image_files INTERFACE .)
target_link_libraries(baton_image_files PUBLIC baton::render PRIVATE fmt::fmt OpenEXR::OpenEXR PkgConfig::BATON_EXIF
  PkgConfig::BATON_STB)

# These two parse flags and print JSON once, and take three times as long to build optimised.
add_library(baton_command_line OBJECT info.cpp main.cpp)
baton_compile_settings(baton_command_line)
target_compile_options(baton_command_line PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(baton_command_line PRIVATE BATON_VERSION="${PROJECT_VERSION}")
target_link_libraries(baton_command_line PRIVATE baton::engine CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

add_executable(baton
  editors.cpp
  interruptions.cpp
  live_scene.cpp
  overlay.cpp
  panels.cpp
  particle_csv.cpp
  play.cpp
  post.cpp
  render.cpp
  stage.cpp
  timing_graph.cpp
  watched_files.cpp)
baton_compile_settings(baton)
target_link_libraries(baton PRIVATE baton_command_line baton_image_files baton::engine baton::window fmt::fmt
  PkgConfig::BATON_IMGUI glfw ${CMAKE_DL_LIBS})
set_target_properties(baton PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
