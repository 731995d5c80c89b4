baton_tests(render LABEL render SOURCES context_test.cpp draw_test.cpp objects_test.cpp
  LIBRARIES baton_test_contexts baton_opengl glfw OpenGL::EGL)
baton_tests_in_a_window(render render)
