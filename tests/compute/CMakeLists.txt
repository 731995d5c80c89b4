baton_tests(compute LABEL compute
  SOURCES algorithm_devices_test.cpp buffers_test.cpp cache_test.cpp devices_test.cpp images_test.cpp launch_test.cpp
    programs_test.cpp
  LIBRARIES baton_test_intercept)
# Apart, so that the ThreadSanitizer build is short.
baton_tests(compute-threads LABEL compute SOURCES events_test.cpp threads_test.cpp ../support/heap_counter.cpp
  LIBRARIES baton_test_intercept)

add_library(baton_test_intercept OBJECT intercept.cpp)
baton_compile_settings(baton_test_intercept)
target_link_libraries(baton_test_intercept PUBLIC baton_test_support baton::compute baton_opencl ${CMAKE_DL_LIBS})
