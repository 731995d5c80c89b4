pkg_check_modules(BATON_STB REQUIRED IMPORTED_TARGET GLOBAL stb)

baton_library(testing src/drivers.cpp src/pictures.cpp)
target_link_libraries(baton_testing PUBLIC baton::interop PRIVATE baton::window PkgConfig::BATON_STB)
