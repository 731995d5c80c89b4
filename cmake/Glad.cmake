# Defines baton_glad: a GL loader with one function table per context, generated at build time.
find_program(BATON_GLAD glad DOC "The generator of glad 2" REQUIRED)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions GL_EXT_memory_object GL_EXT_memory_object_fd GL_EXT_semaphore GL_EXT_semaphore_fd
  GL_EXT_memory_object_win32 GL_EXT_semaphore_win32 GL_EXT_texture_sRGB_decode GL_NV_timeline_semaphore)
list(JOIN extensions , extensions)
add_custom_command(OUTPUT ${folder}/src/gl.c ${folder}/include/glad/gl.h
  COMMAND ${BATON_GLAD} --quiet --reproducible --api gl:core=4.5 --extensions ${extensions} --out-path ${folder} c --mx
  COMMENT "Generating the GL loader"
  VERBATIM)

add_library(baton_glad STATIC EXCLUDE_FROM_ALL ${folder}/src/gl.c)
set_target_properties(baton_glad PROPERTIES POSITION_INDEPENDENT_CODE ON COMPILE_WARNING_AS_ERROR OFF)
target_include_directories(baton_glad SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}/include>)
# A host that links its own glad must not meet our symbols or our table's type.
target_compile_definitions(baton_glad PUBLIC
  gladLoadGLContext=baton_load_gl gladLoadGLContextUserPtr=baton_load_gl_with GladGLContext=BatonGlTable)
add_dependencies(baton_generated_headers baton_glad)
