#pragma once

#include <baton/engine/engine.hpp>

namespace baton::viewer {

/// The particles that are alive now, under the header `emitter,x,y,z,vx,vy,vz,age`.
std::string particle_csv(Engine& engine, Effect effect, const Scene& scene);

}  // namespace baton::viewer
