# Settings for Baton's own targets. None of the warning flags reaches a project that links them.

# Builds what clang-tidy needs before it can parse the sources.
add_custom_target(baton_generated_headers)

function(baton_compile_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Descriptor structs are meant to be initialised in part.
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    # In a unity build GCC takes every source for a header.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
endfunction()

# Defines baton::<name>, with include/ public and src/ private. A project that includes Baton builds only
# those that it links.
function(baton_library name)
  add_library(baton_${name} ${ARGN})
  add_library(baton::${name} ALIAS baton_${name})
  baton_compile_settings(baton_${name})
  set_target_properties(baton_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON WINDOWS_EXPORT_ALL_SYMBOLS ON
    EXPORT_NAME ${name} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT BATON_INSTALL)
    set_target_properties(baton_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  set_property(GLOBAL APPEND PROPERTY baton_libraries baton_${name})
  target_include_directories(baton_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE src)
  target_link_libraries(baton_${name} PRIVATE fmt::fmt)
endfunction()
