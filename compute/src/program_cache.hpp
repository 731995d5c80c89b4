#pragma once

#include "program_state.hpp"

namespace baton::compute {

/// The place of one program in its context's cache. Whatever goes wrong here only costs a rebuild.
class CacheEntry {
 public:
  CacheEntry(const BuildTarget& target, const TranslationUnit& unit);

  std::optional<Program::State> load(const std::string& label) const;
  void store(const Program::State& program) const;

 private:
  void report(const std::exception& error) const;

  const BuildTarget& target_;
  std::string key_;
  std::filesystem::path file_;  ///< Empty if there is no cache.
};

}  // namespace baton::compute
