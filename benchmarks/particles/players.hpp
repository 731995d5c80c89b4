#pragma once

#include <memory>

#include <baton/render/texture.hpp>

#include "particles/fountain.hpp"

namespace baton::bench {

inline constexpr glm::uvec2 full_hd{1920, 1080};

/// Fountains, where they are, and the camera. All contenders end with bloom and tone mapping.
struct Show {
  std::vector<Fountain> fountains;
  std::vector<Placement> placements;
  SceneCamera camera = {};

  double population() const { return fountains.front().population * static_cast<double>(placements.size()); }
};

/// One contender's way to play a show, which must outlive it. Placements may move between calls.
class Player {
 public:
  virtual ~Player() = default;
  /// One step with no picture.
  virtual void skip() = 0;
  /// Draws the present, and makes one step.
  virtual void frame() = 0;
  /// RGBA8, sRGB-encoded.
  virtual const render::Texture& picture() const = 0;
};

/// "baton", "typical", "strong" or "fused". The last two play one fountain that stands still.
std::unique_ptr<Player> make_player(std::string_view contender, const render::Context& gl, const Show& show);

}  // namespace baton::bench
