# A project of its own: copy this folder anywhere. It takes Baton from the first of these:
#   -DBATON_GIT_URL=URL       fetches and builds it; -DBATON_GIT_TAG picks a version
#   -DBATON_SOURCE_DIR=PATH   builds a checkout that you have
#   -DCMAKE_PREFIX_PATH=PATH  or nothing: an installed one
cmake_minimum_required(VERSION 3.25)
project(embed LANGUAGES CXX)

set(BATON_GIT_TAG HEAD CACHE STRING "The commit, tag or branch of Baton to fetch")
if(TARGET baton::engine)
  # This is Baton's own build.
elseif(BATON_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(baton GIT_REPOSITORY ${BATON_GIT_URL} GIT_TAG ${BATON_GIT_TAG})
  FetchContent_MakeAvailable(baton)
elseif(BATON_SOURCE_DIR)
  add_subdirectory(${BATON_SOURCE_DIR} baton)
else()
  find_package(baton 0.1 REQUIRED)
endif()

# The game's own needs.
find_package(glfw3 REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS EGL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

add_executable(embed main.cpp)
target_link_libraries(embed PRIVATE baton::engine glfw OpenGL::EGL PkgConfig::STB)
