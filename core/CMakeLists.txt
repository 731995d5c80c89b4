baton_library(core src/error.cpp src/files.cpp src/log.cpp src/spelling.cpp)
