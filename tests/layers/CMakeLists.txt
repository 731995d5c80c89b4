add_library(baton_layer_base OBJECT layer.cpp)
foreach(name amd_bus faults gl_sharing)
  add_library(baton_layer_${name} SHARED ${name}.cpp $<TARGET_OBJECTS:baton_layer_base>)
  target_link_options(baton_layer_${name} PRIVATE LINKER:--exclude-libs,ALL LINKER:--gc-sections)
endforeach()
foreach(name base amd_bus faults gl_sharing)
  baton_compile_settings(baton_layer_${name})
  set_target_properties(baton_layer_${name} PROPERTIES CXX_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_compile_options(baton_layer_${name} PRIVATE -O0)
  target_include_directories(baton_layer_${name} PRIVATE ..)
  target_link_libraries(baton_layer_${name} PRIVATE baton::core baton_opencl)
endforeach()
target_include_directories(baton_layer_gl_sharing PRIVATE ${PROJECT_SOURCE_DIR}/compute/interop/src)
target_link_libraries(baton_layer_gl_sharing PRIVATE baton::interop baton_opengl OpenGL::EGL)

# The last layer named is the nearest to the program.
set(sharing $<TARGET_FILE:baton_layer_gl_sharing>)
baton_tests(layered LABEL interop SOURCES fault_test.cpp strict_sharing_test.cpp ../support/leak_check.cpp
  LAYERS ${sharing}:$<TARGET_FILE:baton_layer_faults>
  LIBRARIES baton_test_contexts baton::engine baton::stream baton_layer_faults baton_layer_gl_sharing baton_opencl
    baton_opengl OpenGL::EGL)
target_include_directories(baton-layered-tests PRIVATE ${PROJECT_SOURCE_DIR}/compute/interop/src)

# The whole suite once more, on the route that no CPU driver has.
add_test(NAME OnStrictGlSharing.interop COMMAND baton-interop-tests --gtest_filter=*/gl_sharing:RouteChoice.*)
set_tests_properties(OnStrictGlSharing.interop PROPERTIES LABELS interop
  ENVIRONMENT "${private_cache};OPENCL_LAYERS=${sharing};BATON_REQUIRE_ROUTES=gl-sharing")
