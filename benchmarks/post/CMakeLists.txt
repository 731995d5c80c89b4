target_sources(baton-bench PRIVATE gl_post.cpp post.cpp post_glsl.cpp strong_post.cpp typical_post.cpp)
target_link_libraries(baton-bench PRIVATE baton::engine)
