#pragma once

#include <functional>
#include <string_view>

namespace baton {

/// Failures are thrown, so there is no level for them.
enum class LogLevel { info, warning };

/// Receives what Baton has to say that is not an error. Objects take one in their options: there is no
/// global logger.
using Log = std::function<void(LogLevel, std::string_view)>;

/// The default log: warnings go to standard error, the rest is dropped.
void log_warnings_to_stderr(LogLevel level, std::string_view message);

}  // namespace baton
