#include "interruptions.hpp"

#include <array>
#include <atomic>
#include <csignal>

#include <baton/core/files.hpp>

namespace baton::viewer {
namespace {

constexpr std::array ending_signals{
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

std::array<void (*)(int), ending_signals.size()> earlier_handlers{};
std::atomic<int> waiting_signal = 0;
int holders = 0;

void note_signal(int number) {
  waiting_signal = number;
}

}  // namespace

HeldInterruptions::HeldInterruptions() : HeldInterruptions{std::filesystem::path{}} {}

HeldInterruptions::HeldInterruptions(const std::filesystem::path& file) {
  std::error_code ignored;
  holds_ = !std::filesystem::is_other(file, ignored);
  if (!holds_ || holders++ != 0) return;
  for (std::size_t i = 0; i < ending_signals.size(); ++i) {
    earlier_handlers.at(i) = std::signal(ending_signals.at(i), note_signal);
    if (earlier_handlers.at(i) == SIG_IGN) std::signal(ending_signals.at(i), SIG_IGN);  // as under nohup
  }
}

HeldInterruptions::~HeldInterruptions() {
  if (!holds_ || --holders != 0) return;
  for (std::size_t i = 0; i < ending_signals.size(); ++i)
    std::signal(ending_signals.at(i), earlier_handlers.at(i));
  if (const int number = waiting_signal.exchange(0)) {
    std::fflush(stdout);
    std::raise(number);
  }
}

bool HeldInterruptions::is_one_waiting() {
  return waiting_signal != 0;
}

void check_output(const std::filesystem::path& file) {
  const HeldInterruptions held;
  if (!file.empty()) require_writable(file);
}

}  // namespace baton::viewer
