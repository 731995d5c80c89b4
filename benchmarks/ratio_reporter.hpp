#pragma once

#include <string>
#include <vector>

#include <benchmark/benchmark.h>

namespace baton::bench {

/// Passes results on to the usual reporter, and keeps them for a table of ratios.
class RatioReporter : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override { return display_->ReportContext(context); }
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override { display_->Finalize(); }

  /// Prints each contender's time over Baton's. Repeated runs count by their median.
  void print_ratios() const;
  bool any_failed() const { return any_failed_; }

 private:
  struct Result {
    std::string group;
    std::string contender;
    double microseconds = 0;
  };

  benchmark::BenchmarkReporter* display_ = benchmark::CreateDefaultDisplayReporter();
  std::vector<Result> results_;
  bool any_failed_ = false;
};

}  // namespace baton::bench
