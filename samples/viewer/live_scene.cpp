#include "live_scene.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton::viewer {
namespace {

// Two blocks of one name have no path, and the panel needs one for each.
void number_namesakes(const std::vector<std::vector<Block>*>& lists) {
  std::map<std::string, std::vector<Block*>> by_name;
  for (std::vector<Block>* list : lists)
    for (Block& block : *list) by_name[block.name.empty() ? block.type : block.name].push_back(&block);
  for (const auto& [name, blocks] : by_name)
    for (std::size_t i = 0; blocks.size() > 1 && i < blocks.size(); ++i)
      blocks[i]->name = fmt::format("{} ({})", name, i + 1);
}

Scene read_for_editing(const std::filesystem::path& file, const FileReader& read) {
  Scene scene = read_scene(file, read);
  number_namesakes({&scene.post});
  for (Emitter& emitter : scene.emitters)
    number_namesakes({&emitter.initializers, &emitter.forces, &emitter.colliders, &emitter.appearance});
  return scene;
}

}  // namespace

LiveScene::LiveScene(SceneOptions options)
    : options_{std::move(options)}, first_scene_{read_for_editing(options_.file, files_.reader())} {}

void LiveScene::open(const render::Context& gl, glm::uvec2 size) {
  load(gl, first_scene_, options_.particles, size);
}

// In an engine of its own, so that every kernel is built afresh and a failure touches nothing.
void LiveScene::load(const render::Context& gl, const Scene& scene, std::optional<double> particles,
                     glm::uvec2 size) {
  EngineOptions engine_options = options_.engine_options();
  engine_options.read_file = files_.reader();
  engine_options.timings = true;
  auto next = std::make_unique<Stage>(gl, engine_options, scene, particles, size, render::Format::rgba8);
  next->frame(next->timeline.camera(), 0);
  if (stage_) {
    if (paused) seek(time());
    if (stage_->scene.camera != scene.camera) own_camera.reset();
  }
  stage_ = std::move(next);
  settings_ = settings_of(stage_->scene);
  error_.clear();
}

bool LiveScene::has_outgrown_a_pool() {
  const std::optional<Statistics>& counts = stage_->engine.statistics(stage_->timeline.effect());
  for (std::size_t i = 0; was_edited_ && counts && i < counts->emitters.size(); ++i)
    if (counts->emitters[i].dropped != 0 && stage_->scene.emitters[i].capacity == 0) return true;
  return false;
}

void LiveScene::reload_if_due(bool is_editing) {
  const bool files_changed = files_.have_changed();
  if (!files_changed && (is_editing || !(awaiting_reload_ || has_outgrown_a_pool()))) return;
  const render::Context gl = stage_->picture.context();
  const Scene edited = std::exchange(awaiting_reload_, {}).value_or(stage_->scene);
  was_edited_ = false;
  try {
    if (files_changed) {
      files_.start_again();
      load(gl, read_for_editing(options_.file, files_.reader()), options_.particles, stage_->picture.size());
      fmt::print("Reloaded {}\n", options_.file.string());
      std::fflush(stdout);
    } else {
      load(gl, edited, {}, stage_->picture.size());
    }
  } catch (const Error& error) {
    error_ = error.what();
    settings_ = settings_of(stage_->scene);
    fmt::print(stderr, "baton: {}\n", error_);
  }
}

void LiveScene::edit(const Setting& setting, const Value& value) {
  const std::string path = setting.path();
  try {
    Scene changed = awaiting_reload_.value_or(stage_->scene);
    set(changed, path, value);
    if (changed.camera.position == changed.camera.target) return;
    try {
      if (!awaiting_reload_) stage_->timeline.set(path, value);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::unsupported) throw;
      awaiting_reload_.emplace();
    }
    settings_ = settings_of(changed);
    (awaiting_reload_ ? *awaiting_reload_ : stage_->scene) = std::move(changed);
    if (path.starts_with("camera.")) own_camera.reset();
    was_edited_ = true;
    error_.clear();
  } catch (const Error& error) {
    error_ = error.what();
  }
}

void LiveScene::step(int steps) {
  paused = true;
  seek((std::round(time() * 60) + steps) / 60);
}

void LiveScene::approach_goal() {
  constexpr double stride = 0.25;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds{200};
  while (goal_ && std::chrono::steady_clock::now() < deadline) {
    const double now = stage_->engine.time();
    const double next = std::min(*goal_, (*goal_ < now ? 0 : now) + stride);
    stage_->timeline.seek(next);
    if (next == *goal_) goal_.reset();
  }
}

void LiveScene::frame(glm::uvec2 size, double dt, bool is_editing) {
  reload_if_due(is_editing);
  const bool stands_still = paused || goal_;
  approach_goal();
  stage_->picture.resize(size);
  stage_->timeline.update();
  stage_->frame(camera(), stands_still ? 0 : dt * speed);
}

}  // namespace baton::viewer
