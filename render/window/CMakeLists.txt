if(NOT TARGET glfw)
  find_package(glfw3 3.3 REQUIRED GLOBAL)
endif()

baton_library(window src/window.cpp)
target_link_libraries(baton_window PUBLIC baton::render PRIVATE baton_opengl glfw)
