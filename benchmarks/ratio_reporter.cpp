#include "ratio_reporter.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "harness.hpp"

namespace baton::bench {
namespace {

// Google Benchmark 1.8 renamed the member.
template <class Run>
const std::string& complaint(const Run& run) {
  if constexpr (requires { run.skip_message; }) {
    return run.skip_message;
  } else {
    return run.error_message;
  }
}

}  // namespace

void RatioReporter::ReportRuns(const std::vector<Run>& runs) {
  std::vector<Run> shown;
  for (Run run : runs) {
    run.run_name.time_type.clear();
    run.run_name.iterations.clear();
    const std::string& name = run.run_name.function_name;
    if (complaint(run).starts_with(skip_prefix)) {
      fmt::print(stderr, "{} {}\n", name, complaint(run));
      continue;
    }
    shown.push_back(run);
    if (!complaint(run).empty()) {
      any_failed_ = true;
    } else if (run.repetitions <= 1 || run.aggregate_name == "median") {
      const std::size_t slash = name.rfind('/');
      results_.push_back({name.substr(0, slash), name.substr(slash + 1), run.GetAdjustedRealTime()});
    }
  }
  if (!shown.empty()) display_->ReportRuns(shown);
}

void RatioReporter::print_ratios() const {
  // Standard output may be JSON or CSV.
  std::fflush(stdout);
  fmt::print(stderr, "\n{:<32}{:>12}  {:<12}{:>12}{:>9}\n", "case", "baton us", "contender", "its us",
             "ratio");
  for (const Result& other : results_) {
    const auto ours = std::ranges::find_if(results_, [&](const Result& result) {
      return result.group == other.group && result.contender == "baton";
    });
    if (ours == results_.end() || &*ours == &other) continue;
    fmt::print(stderr, "{:<32}{:>12.1f}  {:<12}{:>12.1f}{:>8.2f}x\n", other.group, ours->microseconds,
               other.contender, other.microseconds, other.microseconds / ours->microseconds);
  }
}

}  // namespace baton::bench
