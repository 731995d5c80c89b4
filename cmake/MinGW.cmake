# A toolchain that compiles Baton's libraries for Windows on Debian, to show that they do compile.
# Debian has no Windows builds of the dependencies, so their Linux packages lend their headers, and nothing
# can be linked into a program.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER /usr/bin/x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER /usr/bin/x86_64-w64-mingw32-g++-posix)

# After MinGW's own headers, so that none of glibc's takes their place.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
file(GLOB debian_libraries /usr/lib/*-linux-gnu)
list(TRANSFORM debian_libraries APPEND /cmake OUTPUT_VARIABLE debian_packages)
set(CMAKE_PREFIX_PATH /usr ${debian_packages})
find_file(OpenCL_LIBRARY libOpenCL.so PATHS ${debian_libraries})

# Those packages name no import libraries. CMake's rules for Windows ask for them, so this file is read once
# more after those rules.
set(CMAKE_IMPORT_LIBRARY_SUFFIX "")
set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_FILE})
