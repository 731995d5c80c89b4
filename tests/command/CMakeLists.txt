find_package(nlohmann_json REQUIRED)
find_package(X11 REQUIRED)

baton_tests(command LABEL command
  SOURCES desktop.cpp play_test.cpp process.cpp reference_test.cpp refusals_test.cpp render_test.cpp samples_test.cpp
    timeline_test.cpp
  LIBRARIES baton::engine baton_test_contexts nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::BATON_STB X11::X11)
target_include_directories(baton-command-tests PRIVATE ${PROJECT_SOURCE_DIR}/engine/src)
add_dependencies(baton-command-tests baton baton_samples)
# Xlib's macros take common words.
set_source_files_properties(desktop.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
