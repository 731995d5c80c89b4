#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton {

Error::Error(ErrorCode code, std::string_view subject, std::string_view problem, std::string_view advice)
    : std::runtime_error{fmt::format("{}: {}{}{}", subject, problem, advice.empty() ? "" : "; ", advice)},
      code_{code},
      subject_length_{subject.size()} {}

}  // namespace baton
