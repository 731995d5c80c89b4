#include "command/process.hpp"

#include <array>
#include <csignal>
#include <thread>

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace baton::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  for (std::size_t i = 0; i < texts.size(); ++i) pointers[i] = texts[i].data();
  return pointers;
}

std::string written_to(std::FILE* file) {
  std::string text;
  std::array<char, 4096> chunk{};
  for (ssize_t count = 0; (count = pread(fileno(file), chunk.data(), chunk.size(), std::ssize(text))) > 0;)
    text.append(chunk.data(), count);
  return text;
}

}  // namespace

std::filesystem::path sibling(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path() / name;
}

bool eventually(const std::function<bool()>& condition) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 60s;
  for (auto pause = 1ms; !condition(); pause = std::min(2 * pause, 32ms)) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(pause);
  }
  return true;
}

Process::Process(std::vector<std::string> command, const Launch& launch) {
  std::vector<std::string> environment;
  for (char** entry = environ; *entry; ++entry)
    if (const std::string text = *entry; !launch.variables.contains(text.substr(0, text.find('='))))
      environment.push_back(text);
  for (const auto& [name, value] : launch.variables)
    if (value) environment.push_back(name + '=' + *value);
  const std::vector<char*> arguments = pointers_to(command);
  const std::vector<char*> variables = pointers_to(environment);

  id_ = fork();
  if (id_ < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (id_ > 0) return;
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::signal(SIGINT, SIG_DFL);  // a shell ignores it for what it runs in the background
  dup2(fileno(out_.get()), STDOUT_FILENO);
  dup2(launch.error_file >= 0 ? launch.error_file : fileno(err_.get()), STDERR_FILENO);
  for (const auto& [resource, most] : launch.limits) {
    const rlimit limit{most, most};
    setrlimit(resource, &limit);
  }
  if (chdir(launch.folder.c_str()) == 0) execvpe(arguments[0], arguments.data(), variables.data());
  _exit(127);
}

Process::~Process() {
  if (has_ended()) return;
  signal(SIGTERM);
  wait();
}

std::string Process::out() const {
  return written_to(out_.get());
}

std::string Process::err() const {
  return written_to(err_.get());
}

void Process::signal(int number) const {
  if (!status_) kill(id_, number);
}

bool Process::has_ended() {
  if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_)
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return status_.has_value();
}

Outcome Process::wait() {
  while (!eventually([&] { return has_ended(); })) signal(SIGKILL);
  return {status_.value_or(0), out(), err()};
}

}  // namespace baton::test
