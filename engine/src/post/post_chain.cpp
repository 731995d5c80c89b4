#include <baton/engine/post.hpp>

#include "frame/view_inputs.hpp"
#include "scene/place.hpp"

namespace baton {

struct PostChain::State {
  compute::Kernel gather;
  compute::Kernel deliver;
  std::optional<compute::Buffer<glm::vec4>> scene;
};

PostChain::PostChain(const compute::Context& context, FileReader /*read_file*/, bool /*allow_code*/) {
  const auto program = compute::Program::from_library(
      context, "post/resolve.cl",
      {.defines = {{"PICTURES_ARE_BUFFERS", pictures_are_buffers(context.device()) ? 1 : 0}}});
  state_ = std::make_unique<State>(State{program.kernel("gather"), program.kernel("deliver")});
}

PostChain::PostChain(PostChain&&) noexcept = default;
PostChain& PostChain::operator=(PostChain&&) noexcept = default;
PostChain::~PostChain() = default;

void PostChain::replace(const std::vector<Block>& effects) {
  for (const Block& effect : effects) Place{effect.origin, "type"}.choose(effect.type, {});
}

void PostChain::run(compute::Queue& queue, const PostFrame& frame) {
  const ViewInputs& view = frame.view;
  const glm::ivec2 size{view.constants.width, view.constants.height};
  const std::size_t pixels = static_cast<std::size_t>(size.x) * size.y;
  auto& scene = state_->scene;
  if (!scene || scene->size() < pixels)
    scene.emplace(queue.context(), compute::BufferDescriptor{.count = pixels});
  const auto range = compute::Range(size.x, size.y).in_groups_of(32, 8);
  using compute::Argument;
  queue.run(state_->gather, range, size, view.color.memory, view.color.layout,
            view.splats ? Argument::of(view.splats->sums) : Argument::of(nullptr),
            view.splats ? Argument::of(view.splats->spill) : Argument::of(nullptr), *scene);
  queue.run(state_->deliver, range, size, *scene, view.output.memory, view.output.layout);
}

void PostChain::forget_view(unsigned /*id*/) {}

bool PostChain::reads_depth() const {
  return false;
}

}  // namespace baton
