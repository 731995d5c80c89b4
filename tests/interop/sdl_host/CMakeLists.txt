find_package(SDL2 REQUIRED)

# The host's loader has the very names that Baton's would have if it did not rename them, and another table.
set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${glad}/src/gl.c ${glad}/include/glad/gl.h
  COMMAND ${BATON_GLAD} --quiet --reproducible --api gl:core=4.3 --extensions= --out-path ${glad} c --mx
  COMMENT "Generating the SDL host's GL loader"
  VERBATIM)
add_library(sdl_host_glad OBJECT ${glad}/src/gl.c)
target_include_directories(sdl_host_glad SYSTEM PUBLIC ${glad}/include)
target_compile_options(sdl_host_glad PRIVATE -O0)
add_dependencies(baton_generated_headers sdl_host_glad)

add_executable(baton-sdl-host host_test.cpp)
baton_compile_settings(baton-sdl-host)
target_link_libraries(baton-sdl-host PRIVATE sdl_host_glad baton::engine SDL2::SDL2 GTest::gtest_main)
target_compile_options(baton-sdl-host PRIVATE -O0)

add_test(NAME SdlHost.egl COMMAND baton-sdl-host)
set_tests_properties(SdlHost.egl PROPERTIES LABELS interop ENVIRONMENT "${private_cache};SDL_VIDEODRIVER=offscreen")
if(BATON_XVFB_RUN)
  add_test(NAME SdlHost.glx COMMAND ${BATON_XVFB_RUN} -a -s -noreset $<TARGET_FILE:baton-sdl-host>)
  set_tests_properties(SdlHost.glx PROPERTIES LABELS interop RESOURCE_LOCK xvfb
    ENVIRONMENT "${private_cache};SDL_VIDEODRIVER=x11")
endif()
