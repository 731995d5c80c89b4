target_sources(baton_engine PRIVATE post_chain.cpp)
