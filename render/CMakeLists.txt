if(WIN32)
  set(platform windows)
  set(platform_libraries opengl32 gdi32)
else()
  find_package(OpenGL REQUIRED COMPONENTS EGL GLOBAL)
  set(platform linux)
  set(platform_libraries OpenGL::EGL ${CMAKE_DL_LIBS})
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Glad.cmake)

# For Baton's own code that calls the driver: gives "opengl.hpp".
add_library(baton_opengl INTERFACE)
target_include_directories(baton_opengl INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/driver>)
target_link_libraries(baton_opengl INTERFACE baton_glad)

baton_library(render
  src/blit.cpp
  src/buffer.cpp
  src/context.cpp
  src/copy.cpp
  src/copy_shader.cpp
  src/format.cpp
  src/framebuffer.cpp
  src/mesh.cpp
  src/object.cpp
  src/pixel_transfer.cpp
  src/platform/${platform}_headless.cpp
  src/platform/${platform}_native.cpp
  src/shader.cpp
  src/texture.cpp
  src/texture_storage.cpp
  src/timestamp.cpp)
target_link_libraries(baton_render PUBLIC baton::core glm::glm PRIVATE baton_opengl ${platform_libraries})
target_precompile_headers(baton_render PRIVATE <algorithm> <functional> <map> <memory> <mutex> <fmt/core.h> <glm/glm.hpp>)
baton_embed(baton_render baton::render::shader_library ${PROJECT_SOURCE_DIR}/shaders)

add_subdirectory(window)
