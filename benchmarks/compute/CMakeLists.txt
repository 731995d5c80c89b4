target_sources(baton-bench PRIVATE launch.cpp transfer.cpp)
