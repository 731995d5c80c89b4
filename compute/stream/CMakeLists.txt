baton_library(stream src/bus.cpp src/ring.cpp src/stream.cpp)
target_link_libraries(baton_stream PUBLIC baton::compute PRIVATE baton_opencl)
