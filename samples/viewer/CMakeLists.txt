find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED GLOBAL)

add_executable(baton image_files.cpp info.cpp main.cpp particle_csv.cpp play.cpp render.cpp scene_options.cpp)
baton_compile_settings(baton)
target_compile_definitions(baton PRIVATE BATON_VERSION="${PROJECT_VERSION}")
target_link_libraries(baton PRIVATE
  baton::engine baton::window CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::BATON_STB)
# These two parse flags and print JSON once, and take three times as long to build optimised.
set_source_files_properties(main.cpp info.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
