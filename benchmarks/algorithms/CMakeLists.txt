find_path(BATON_BOOST_COMPUTE_INCLUDE_DIR boost/compute/core.hpp REQUIRED)

target_sources(baton-bench PRIVATE algorithms.cpp boost_peer.cpp)
target_include_directories(baton-bench SYSTEM PRIVATE ${BATON_BOOST_COMPUTE_INCLUDE_DIR})
# Boost.Compute picks its own OpenCL version.
set_source_files_properties(boost_peer.cpp TARGET_DIRECTORY baton-bench PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
