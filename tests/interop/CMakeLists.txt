baton_tests(interop LABEL interop
  SOURCES buffers_test.cpp matrix_test.cpp ownership_test.cpp rebinding_test.cpp selection_test.cpp soak_test.cpp
    sync_test.cpp targets_test.cpp textures_test.cpp engines_test.cpp ../support/heap_counter.cpp ../support/leak_check.cpp
  LIBRARIES baton_test_contexts baton_test_intercept baton::engine baton_opengl OpenGL::EGL)
baton_tests_in_a_window(interop interop)

# Apart, so that the ThreadSanitizer build is short.
baton_tests(relay LABEL interop SOURCES relay_test.cpp ../support/heap_counter.cpp LIBRARIES baton::interop)
target_include_directories(baton-relay-tests PRIVATE ${PROJECT_SOURCE_DIR}/compute/interop/src)

add_subdirectory(sdl_host)

# A host that asks for no profile gets the compatibility one. Mesa takes this variable for the same.
add_test(NAME InACompatibilityProfile.interop COMMAND baton-interop-tests --gtest_filter=Routes/HostTargets.*/copy:Routes/Engines.*/copy)
set_tests_properties(InACompatibilityProfile.interop PROPERTIES LABELS interop
  ENVIRONMENT "${private_cache};MESA_GL_VERSION_OVERRIDE=4.5COMPAT")
