# A project that links every library of Baton's and finds nothing else itself.
cmake_minimum_required(VERSION 3.25)
project(host LANGUAGES CXX)

if(BATON_SOURCE_DIR)
  add_subdirectory(${BATON_SOURCE_DIR} baton)
else()
  find_package(baton ${WANTED} REQUIRED COMPONENTS engine stream testing window)
endif()

add_executable(host main.cpp)
target_link_libraries(host PRIVATE baton::engine baton::stream baton::testing baton::window)
