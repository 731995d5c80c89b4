target_sources(baton-bench PRIVATE
  features.cpp floor.cpp frame.cpp gl_emitter.cpp players.cpp sorted.cpp start.cpp typical_particles.cpp)
