#pragma once

#include <gmock/gmock.h>

#include <baton/core/error.hpp>

namespace baton::test {

/// Succeeds if `action` throws an `Error` with `code` whose message holds every one of `phrases`.
template <class Action, class... Phrases>
testing::AssertionResult fails_with(ErrorCode code, const Action& action, const Phrases&... phrases) {
  try {
    action();
  } catch (const Error& error) {
    [[maybe_unused]] const std::string_view message = error.what();
    if (error.code() == code && (... && (message.find(phrases) != std::string_view::npos)))
      return testing::AssertionSuccess();
    return testing::AssertionFailure()
           << "threw code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "threw nothing";
}

}  // namespace baton::test
