#include "post/runner.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "particles/ticks.hpp"

namespace baton::post {
namespace {

using compute::Argument;

// Every kernel takes the constants, and then the buffer that it writes.
constexpr std::size_t written_argument = 1;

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
    code.defines.merge(runner.shape_.defines());
    return compute::Program::from_source(context, code.source,
                                         {.defines = code.defines, .label = "post chain"});
  };
  Kernels kernels;
  for (const Pass& pass : plan) {
    kernels.push_back({build(generate_code(pass)).kernel("write_pass"), {}});
    for (const Step& step : pass.steps) {
      const std::optional<Survey>& survey = step.type->survey;
      if (!survey) continue;
      auto& built = kernels.back().surveys.emplace_back();
      built.push_back(build(generate_code(pass, &step)).kernel(survey->kernels.front()));
      const compute::Program others =
          build({fmt::format("#include \"post/surveys/{}.cl\"", step.type->name), {}});
      for (const char* name : std::span{survey->kernels}.subspan(1)) built.push_back(others.kernel(name));
    }
    runner.warm_up(queue, pass, kernels.back());
  }
  queue.finish();
  return kernels;
}

Runner::Runner(const compute::Context& context)
    : shape_{context.device()}, no_input_{context}, no_output_{context} {}

compute::Range Runner::range(glm::ivec2 groups) const {
  const glm::ivec2 items = groups * shape_.group;
  return compute::Range(items.x, items.y).in_groups_of(shape_.group.x, shape_.group.y);
}

// PoCL compiles again at a kernel's first launch. The view is empty, so no picture is touched.
void Runner::warm_up(compute::Queue& queue, const Pass& pass, const PassKernels& kernels) {
  Bytes& zeros = pictures_.front();
  if (reserve(zeros, queue.context(), 1024) && zeros) queue.fill(*zeros, std::byte{});
  bind_pass(pass, {.color = no_input_.held(), .depth = no_input_.held(), .output = no_output_.held()},
            nullptr);
  for (const auto& survey : kernels.surveys)
    for (std::size_t kernel = 0; kernel < survey.size(); ++kernel)
      launch(queue, survey, {kernel, {1, 1}, {1, 0}}, zeros);
  write(queue, kernels.write, nullptr, no_output_.held());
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
  constants_.pixel_size[0] = 1 / static_cast<float>(view.constants.width);
  constants_.pixel_size[1] = 1 / static_cast<float>(view.constants.height);
  constants_.color = view.color.layout;
  constants_.output = view.output.layout;
  constants_.is_display = view.color.layout.format == device::PICTURE_RGBA8 ? 1 : 0;
  const auto is_wide = [](const HeldPicture& picture) {
    return picture.layout.format == device::PICTURE_RGBA32F;
  };
  constants_.is_wide = is_wide(view.color) || is_wide(view.output) ? 1 : 0;
  return history;
}

// The arguments that every kernel of a pass starts with. The surveys' memories come last, and start as null.
void Runner::bind_pass(const Pass& pass, const ViewInputs& view, const Bytes* stored) {
  std::ranges::copy(pass.pack.values(), std::begin(constants_.values));
  const SplatTarget* splats = stored ? nullptr : view.splats;
  arguments_ = {Argument::of(constants_),
                or_null(nullptr),
                or_null(stored),
                stored ? no_input_.held().memory : view.color.memory,
                splats ? Argument::of(splats->sums) : or_null(nullptr),
                splats ? Argument::of(splats->spill) : or_null(nullptr),
                view.depth.memory};
  for (const ArgumentPack::Input& input : pass.pack.inputs()) arguments_.push_back(input.resource.argument);
  arguments_.insert(arguments_.end(), std::ranges::count_if(pass.steps, has_survey), or_null(nullptr));
}

void Runner::launch(compute::Queue& queue, const std::vector<compute::Kernel>& survey,
                    const SurveyLaunch& launch, const Bytes& memory) {
  constants_.step[0] = launch.step.x;
  constants_.step[1] = launch.step.y;
  arguments_[written_argument] = or_null(&memory);
  const std::size_t count = launch.kernel == 0 ? arguments_.size() : written_argument + 1;
  queue.run(survey[launch.kernel], range(launch.groups), std::span{arguments_}.first(count));
}

void Runner::run_surveys(compute::Queue& queue, const Pass& pass, const PassKernels& kernels,
                         History& history) {
  std::size_t surveys = 0;
  for (const Step& step : pass.steps) {
    const std::optional<Survey>& survey = step.type->survey;
    if (!survey) continue;
    const std::size_t index = surveys++;
    const bool lacks_depth = step.type->reads_depth && constants_.view.depth.format == device::PICTURE_ABSENT;
    if (!pass.is_enabled(step) || lacks_depth) continue;

    for (std::size_t i = 1; i < step.arguments.size(); ++i)
      constants_.settings[i - 1] = pass.pack.values()[step.first_value + i].x;
    launches_.clear();
    const std::size_t bytes = survey->plan(shape_, {constants_.view.width, constants_.view.height},
                                           std::span{constants_.settings}, launches_);
    Bytes& memory = survey->persists ? history.memories[step.identity] : scratch_[index];
    if (reserve(memory, queue.context(), bytes) && memory && survey->persists)
      queue.fill(*memory, std::byte{});
    for (const SurveyLaunch& each : launches_) launch(queue, kernels.surveys[index], each, memory);
    arguments_[arguments_.size() - kernels.surveys.size() + index] = or_null(&memory);
  }
}

void Runner::write(compute::Queue& queue, const compute::Kernel& kernel, const Bytes* target,
                   const HeldPicture& output) {
  arguments_[written_argument] = or_null(target);
  arguments_.push_back(target ? no_output_.held().memory : output.memory);
  const glm::ivec2 size{constants_.view.width, constants_.view.height};
  queue.run(kernel, range(shape_.groups_for_spans(glm::max(size, 1))), arguments_);
}

void Runner::run(compute::Queue& queue, const Plan& plan, const Kernels& kernels, const PostFrame& frame) {
  const ViewInputs& view = frame.view;
  History& history = begin_view(frame);
  // One kernel cannot both read and write an image, so a single pass in place is stored and then copied.
  const bool needs_copy =
      plan.size() == 1 && view.color.memory.memory == view.output.memory.memory && !shape_.is_cpu;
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
