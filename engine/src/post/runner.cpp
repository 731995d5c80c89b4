#include "post/runner.hpp"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "particles/ticks.hpp"

namespace baton::post {
namespace {

using compute::Argument;

// True if the buffer is new.
bool reserve(std::optional<compute::Buffer<std::byte>>& buffer, const compute::Context& context,
             std::size_t bytes) {
  if (buffer && buffer->size() >= bytes) return false;
  buffer.reset();
  buffer.emplace(context, compute::BufferDescriptor{.count = bytes, .label = "post-processing"});
  return true;
}

Argument or_null(const std::optional<compute::Buffer<std::byte>>* buffer) {
  return buffer && *buffer ? Argument{.memory = &**buffer, .type = {compute::ScalarType::untyped}}
                           : Argument::of(nullptr);
}

bool has_survey(const Step& step) {
  return step.type->survey.has_value();
}

}  // namespace

Kernels compile(const compute::Context& context, const Plan& plan) {
  Runner runner{context};
  compute::Queue queue{context};
  const auto build = [&](Code code) {
    code.defines.insert({{"PICTURES_ARE_BUFFERS", pictures_are_buffers(context.device()) ? 1 : 0},
                         {"GROUP_WIDTH", runner.group_.x},
                         {"GROUP_HEIGHT", runner.group_.y},
                         {"ITEM_WIDTH", runner.item_.x},
                         {"ITEM_HEIGHT", runner.item_.y}});
    return compute::Program::from_source(context, code.source, {.defines = code.defines, .label = "post chain"});
  };
  Kernels kernels;
  for (const Pass& pass : plan) {
    kernels.push_back({build(generate_code(pass)).kernel("write_pass"), {}});
    for (const Step& step : pass.steps) {
      const std::optional<Survey>& survey = step.type->survey;
      if (!survey) continue;
      const compute::Program program = build(generate_code(pass, &step));
      auto& built = kernels.back().surveys.emplace_back();
      for (const char* name : survey->kernels) built.push_back(program.kernel(name));
    }
    runner.warm_up(queue, pass, kernels.back());
  }
  queue.finish();
  return kernels;
}

// A CPU thread takes a block of pixels in plain loops, and a GPU thread takes one.
Runner::Runner(const compute::Context& context)
    : group_{1}, item_{256, 8}, no_input_{context}, no_output_{context} {
  if (pictures_are_buffers(context.device())) return;
  const int items = static_cast<int>(std::min<std::size_t>(context.device().info().max_group_size, 256));
  group_ = {std::min(items, 32), std::max(items / 32, 1)};
  item_ = {1, 1};
}

compute::Range Runner::range(glm::ivec2 size, glm::ivec2 tile) const {
  if (tile.x == 0) tile = group_ * item_;
  const glm::ivec2 items = (size + tile - 1) / tile * group_;
  return compute::Range(items.x, items.y).in_groups_of(group_.x, group_.y);
}

// PoCL compiles again at a kernel's first launch. The view is empty, so no picture is touched.
void Runner::warm_up(compute::Queue& queue, const Pass& pass, const PassKernels& kernels) {
  Bytes& zeros = pictures_.front();
  if (reserve(zeros, queue.context(), 1024) && zeros) queue.fill(*zeros, std::byte{});
  bind_pass(pass, {.color = no_input_.held(), .depth = no_input_.held(), .output = no_output_.held()}, nullptr);
  std::fill(arguments_.end() - std::ssize(kernels.surveys), arguments_.end(), or_null(&zeros));
  constants_.step[0] = 1;
  for (const auto& survey : kernels.surveys)
    for (const compute::Kernel& kernel : survey) queue.run(kernel, range({1, 1}), arguments_);
  arguments_.insert(arguments_.end(), {or_null(nullptr), no_output_.held().memory});
  queue.run(kernels.write, range({1, 1}), arguments_);
}

Runner::History& Runner::begin_view(const PostFrame& frame) {
  const ViewInputs& view = frame.view;
  const glm::dmat4 to_clip{glm::make_mat4(&view.constants.to_clip[0].x)};
  History& history = views_.try_emplace(view.id, History{to_clip, frame.tick}).first->second;
  const glm::dmat4 to_last_clip = std::exchange(history.to_clip, to_clip) * glm::inverse(to_clip);
  for (int column = 0; column < 4; ++column) constants_.to_last_clip[column] = to_last_clip[column];
  // Not the frame's dt, which is 0 for a host that calls `advance` itself.
  const std::int64_t ticks = std::abs(frame.tick - std::exchange(history.tick, frame.tick));
  constants_.elapsed = static_cast<float>(static_cast<double>(ticks) / ticks_per_second);
  constants_.seed = static_cast<std::uint32_t>(frame.tick - first_tick);
  constants_.view = view.constants;
  constants_.color = view.color.layout;
  constants_.output = view.output.layout;
  constants_.is_display = view.color.layout.format == device::PICTURE_RGBA8 ? 1 : 0;
  const auto is_wide = [](const HeldPicture& picture) { return picture.layout.format == device::PICTURE_RGBA32F; };
  constants_.is_wide = is_wide(view.color) || is_wide(view.output) ? 1 : 0;
  return history;
}

// The arguments that every kernel of a pass starts with. The surveys' memories come last, and start as null.
void Runner::bind_pass(const Pass& pass, const ViewInputs& view, const Bytes* stored) {
  std::ranges::copy(pass.pack.values(), std::begin(constants_.values));
  const SplatTarget* splats = stored ? nullptr : view.splats;
  arguments_ = {Argument::of(constants_),
                or_null(stored),
                stored ? no_input_.held().memory : view.color.memory,
                splats ? Argument::of(splats->sums) : or_null(nullptr),
                splats ? Argument::of(splats->spill) : or_null(nullptr),
                view.depth.memory};
  for (const ArgumentPack::Input& input : pass.pack.inputs()) arguments_.push_back(input.resource.argument);
  arguments_.insert(arguments_.end(), std::ranges::count_if(pass.steps, has_survey), or_null(nullptr));
}

void Runner::run_surveys(compute::Queue& queue, const Pass& pass, const PassKernels& kernels, History& history) {
  std::size_t surveys = 0;
  for (const Step& step : pass.steps) {
    const std::optional<Survey>& survey = step.type->survey;
    if (!survey) continue;
    const std::size_t index = surveys++;
    const bool lacks_depth = step.type->reads_depth && constants_.view.depth.format == device::PICTURE_ABSENT;
    if (!pass.is_enabled(step) || lacks_depth) continue;

    launches_.clear();
    const std::size_t bytes = survey->plan({constants_.view.width, constants_.view.height},
                                           &pass.pack.values()[step.first_value + 1], launches_);
    Bytes& memory = survey->persists ? history.memories[step.identity] : scratch_[index];
    if (reserve(memory, queue.context(), bytes) && memory && survey->persists) queue.fill(*memory, std::byte{});
    arguments_[arguments_.size() - kernels.surveys.size() + index] = or_null(&memory);
    for (const SurveyLaunch& launch : launches_) {
      constants_.step[0] = launch.step.x;
      constants_.step[1] = launch.step.y;
      queue.run(kernels.surveys[index][launch.kernel], range(launch.size, launch.tile), arguments_);
    }
  }
}

void Runner::write(compute::Queue& queue, const compute::Kernel& kernel, const Bytes* target,
                   const HeldPicture& output) {
  arguments_.insert(arguments_.end(), {or_null(target), target ? no_output_.held().memory : output.memory});
  queue.run(kernel, range({constants_.view.width, constants_.view.height}), arguments_);
}

void Runner::run(compute::Queue& queue, const Plan& plan, const Kernels& kernels, const PostFrame& frame) {
  const ViewInputs& view = frame.view;
  History& history = begin_view(frame);
  // One kernel cannot both read and write an image, so a single pass in place is stored and then copied.
  const bool needs_copy =
      plan.size() == 1 && view.color.memory.memory == view.output.memory.memory && item_ == glm::ivec2{1};
  const std::size_t picture_bytes =
      sizeof(glm::vec4) / (constants_.is_wide != 0 ? 1 : 2) * view.constants.width * view.constants.height;

  const Bytes* stored = nullptr;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    const Pass& pass = plan[i];
    const bool is_last = i + 1 == plan.size();
    Bytes* target = is_last && !needs_copy ? nullptr : &pictures_[i % 2];
    if (target) reserve(*target, queue.context(), picture_bytes);
    bind_pass(pass, view, stored);
    run_surveys(queue, pass, kernels[i], history);
    constants_.step[0] = is_last ? 0 : 1;
    write(queue, kernels[i].write, target, view.output);
    for (const Step& step : pass.steps)
      if (step.type->tone_maps && pass.is_enabled(step)) constants_.is_display = 1;
    stored = target;
  }
  if (!needs_copy) return;
  bind_pass(plan.front(), view, stored);
  std::ranges::fill(constants_.values, glm::vec4{0});  // which switches every effect off
  write(queue, kernels.front().write, nullptr, view.output);
}

}  // namespace baton::post
