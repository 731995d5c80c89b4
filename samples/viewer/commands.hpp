#pragma once

#include "scene_options.hpp"

namespace baton::viewer {

/// False if Baton cannot run here.
bool info(bool as_json);

struct PlayOptions {
  SceneOptions scene;
  std::optional<std::uint64_t> frames;
};
void play(const PlayOptions& options);

struct RenderOptions {
  SceneOptions scene{.size = {1920, 1080}};
  std::filesystem::path out;
  std::filesystem::path dump;
  std::optional<std::uint32_t> first_frame;  ///< Of a sequence.
  std::uint32_t last_frame = 60;
  double fps = 60;
};
/// Whether a name holds the #### that stands for a frame's number.
bool is_sequence(const std::filesystem::path& out);
void render(const RenderOptions& options);

struct PostOptions {
  SceneOptions scene;
  std::filesystem::path in;
  std::filesystem::path out;
};
void post(const PostOptions& options);

}  // namespace baton::viewer
