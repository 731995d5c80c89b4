target_sources(baton-bench PRIVATE handoff.cpp raw.cpp)
# `raw` allocates through Baton's Vulkan exporter.
target_include_directories(baton-bench PRIVATE ${PROJECT_SOURCE_DIR}/compute/interop/src)
target_include_directories(baton-bench SYSTEM PRIVATE ${BATON_VULKAN_INCLUDE_DIR})
