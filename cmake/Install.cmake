# cmake --install, find_package(baton) and CPack.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(libraries GLOBAL PROPERTY baton_libraries)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/baton)
get_target_property(library_type baton_core TYPE)

if(library_type STREQUAL STATIC_LIBRARY)
  # What a static library links in private, its user must link too.
  install(TARGETS baton_glad baton_opencl baton_opengl EXPORT baton)
else()
  set_target_properties(${libraries} PROPERTIES INSTALL_RPATH $ORIGIN)
endif()
install(TARGETS ${libraries} EXPORT baton INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
foreach(library IN LISTS libraries)
  get_target_property(folders ${library} INTERFACE_INCLUDE_DIRECTORIES)
  list(TRANSFORM folders REPLACE "^\\$<BUILD_INTERFACE:(.*)>$" "\\1/")
  install(DIRECTORY ${folders} TYPE INCLUDE)
endforeach()

install(EXPORT baton NAMESPACE baton:: FILE baton-targets.cmake DESTINATION ${package_folder})
configure_package_config_file(cmake/baton-config.cmake.in baton-config.cmake INSTALL_DESTINATION ${package_folder})
# Until 1.0, a minor version may change the API.
write_basic_package_version_file(baton-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/baton-config.cmake ${PROJECT_BINARY_DIR}/baton-config-version.cmake
  DESTINATION ${package_folder})

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/baton)
if(BATON_BUILD_SAMPLES)
  if(library_type STREQUAL SHARED_LIBRARY)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(baton PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries})
  endif()
  install(TARGETS baton)
  install(DIRECTORY assets/ DESTINATION ${CMAKE_INSTALL_DATADIR}/baton)
  install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/baton)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /\\.git/ ${PROJECT_SOURCE_DIR}/build/)
  set(CPACK_VERBATIM_VARIABLES ON)
  set(CPACK_PACKAGE_CONTACT "The Baton authors")
  set(CPACK_PACKAGE_DESCRIPTION "Libraries for sharing OpenGL's objects with OpenCL, particles and post-processing
built on them, and the baton command, which plays and renders scene files.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What baton-config.cmake looks for.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libglm-dev")
  if(library_type STREQUAL STATIC_LIBRARY)
    string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libegl-dev, libfmt-dev, libgl-dev, libglfw3-dev, libstb-dev, "
      "libtinyobjloader-dev, libtomlplusplus-dev, libxxhash-dev, ocl-icd-opencl-dev, pkgconf")
  endif()
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, libgl1-mesa-dri")
  include(CPack)
endif()
