#pragma once

#include <baton/engine/scene.hpp>

namespace baton {

/// Gives each emitter without a name the name "emitter N", counting from 1.
void name_emitters(Scene& scene);

/// Each throws at the first value that is wrong, with its place. Blocks are checked by whoever knows their
/// types.
void validate(const SceneCamera& camera, const Origin& origin);
void validate(const Scene& scene);

/// A key that would have no effect is a mistake that the picture does not explain.
void check_keys_apply(const Emitter& emitter);

/// Of an emitter's parent, in a valid scene.
std::optional<std::size_t> parent_of(const Scene& scene, const Emitter& emitter);
/// Throws `invalid_argument` if there is none.
std::size_t emitter_named(const Scene& scene, std::string_view name);

}  // namespace baton
