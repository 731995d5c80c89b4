#include <cstdio>

#include <baton/core/log.hpp>

namespace baton {

void log_warnings_to_stderr(LogLevel level, std::string_view message) {
  if (level == LogLevel::warning)
    std::fprintf(stderr, "baton: warning: %.*s\n", static_cast<int>(message.size()), message.data());
}

}  // namespace baton
