#include <condition_variable>
#include <thread>
#include <variant>

#include <baton/compute/live_program.hpp>

#include "expansion.hpp"
#include "handles.hpp"

namespace baton::compute {
namespace {

// What the files expand to, or why they do not.
using Reading = std::variant<TranslationUnit, std::string>;
// A new program, or why there is none.
using Outcome = std::variant<Program, std::string>;

Reading read_source(const ProgramSource& source, const ProgramOptions& options) {
  try {
    return expand(source, options);
  } catch (const std::exception& error) {
    return error.what();
  }
}

Outcome rebuild(const Context& context, const Reading& reading, const ProgramOptions& options) {
  if (const auto* problem = std::get_if<std::string>(&reading)) return *problem;
  try {
    return build_unit(context, std::get<TranslationUnit>(reading), options);
  } catch (const std::exception& error) {
    return error.what();
  }
}

// Whatever the host passed to the old kernel must still pass the new one's checks.
bool accepts_the_same(const ParameterInfo& old, const ParameterInfo& fresh) {
  return old.kind == fresh.kind && old.type == fresh.type && old.access == fresh.access &&
         (old.kind != ParameterKind::image || old.type_name == fresh.type_name);
}

}  // namespace

struct LiveProgram::State {
  Program program;
  std::map<std::string, Kernel> kernels;
  std::string error;

  std::mutex mutex;
  std::optional<Outcome> outcome;
  std::jthread watcher;  // Last, so that it is joined first.

  void watch(const std::stop_token& stop, const Context& context, const ProgramSource& source,
             const ProgramOptions& options, std::chrono::milliseconds interval, Reading built) {
    std::condition_variable_any never;
    Reading previous = built;
    while (true) {
      {
        std::unique_lock lock{mutex};
        never.wait_for(lock, stop, interval, [] { return false; });
      }
      if (stop.stop_requested()) return;
      // Editors save in steps, so a change counts once it has been read twice.
      const Reading reading = read_source(source, options);
      if (std::exchange(previous, reading) != reading || reading == built) continue;
      built = reading;
      Outcome fresh = rebuild(context, built, options);
      const std::scoped_lock lock{mutex};
      outcome = std::move(fresh);
    }
  }

  void adopt(const Program& fresh) {
    std::vector<Kernel> replacements;
    for (const auto& [name, old] : kernels) {
      const Kernel& kernel = replacements.emplace_back(fresh.kernel(name));
      if (!std::ranges::equal(old.parameters(), kernel.parameters(), accepts_the_same) ||
          old.limits().required_group != kernel.limits().required_group)
        throw Error{ErrorCode::kernel_argument, name, "its signature has changed",
                    "restart to take the edit"};
    }
    for (Kernel& kernel : replacements) std::swap(kernels.at(kernel.name()), kernel);
    program = fresh;
  }
};

LiveProgram::LiveProgram(const Context& context, ProgramSource source, ProgramOptions options,
                         std::chrono::milliseconds interval) {
  if (interval.count() <= 0)
    throw Error{ErrorCode::invalid_argument, options.label, "the interval must be positive"};
  TranslationUnit unit = expand(source, options);
  state_ = std::make_unique<State>(build_unit(context, unit, options));
  state_->watcher =
      std::jthread{[state = state_.get(), context, source = std::move(source), options = std::move(options),
                    interval, unit = std::move(unit)](const std::stop_token& stop) {
        state->watch(stop, context, source, options, interval, unit);
      }};
}

LiveProgram::LiveProgram(LiveProgram&&) noexcept = default;
LiveProgram& LiveProgram::operator=(LiveProgram&&) noexcept = default;
LiveProgram::~LiveProgram() = default;

const Kernel& LiveProgram::kernel(const std::string& name) {
  if (const auto found = state_->kernels.find(name); found != state_->kernels.end()) return found->second;
  return state_->kernels.emplace(name, state_->program.kernel(name)).first->second;
}

const Program& LiveProgram::program() const {
  return state_->program;
}

bool LiveProgram::update() {
  std::unique_lock lock{state_->mutex};
  const std::optional<Outcome> outcome = std::exchange(state_->outcome, std::nullopt);
  lock.unlock();
  if (!outcome) return false;
  if (const auto* fresh = std::get_if<Program>(&*outcome)) {
    try {
      state_->adopt(*fresh);
      state_->error.clear();
      return true;
    } catch (const Error& error) {
      state_->error = error.what();
    }
  } else {
    state_->error = std::get<std::string>(*outcome);
  }
  log_to(state_->program.context(), LogLevel::warning, state_->error);
  return false;
}

const std::string& LiveProgram::error() const {
  return state_->error;
}

}  // namespace baton::compute
