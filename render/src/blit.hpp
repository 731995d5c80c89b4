#pragma once

#include <glm/vec4.hpp>

#include <baton/render/texture.hpp>

#include "opengl.hpp"

namespace baton::render {

/// Attaches a flat texture where its format belongs: as colour 0, or as depth.
void attach(GLuint framebuffer, const Texture& texture);
/// Throws `unsupported`, about `subject`, unless GL can draw to the framebuffer.
void require_complete(GLuint framebuffer, const Texture& subject);

/// Copies between flat textures of one size, resolving or repeating samples. Depth needs equal formats.
void blit(const Texture& from, const Texture& to);
void blit(const Texture& from, GLuint framebuffer, std::optional<glm::uvec4> part = {});

/// Whether only a blit reaches the pixels, which then go through `twin_of`.
bool needs_twin(const Texture& texture);
const Texture& twin_of(const Texture& texture);

}  // namespace baton::render
