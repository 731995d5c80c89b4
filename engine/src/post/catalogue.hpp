#pragma once

#include <memory>
#include <optional>

#include <baton/engine/post_effect.hpp>

#include "post/surveys.hpp"

namespace baton::post {

/// A type as the catalogue keeps it: its first parameter is `enabled`.
struct EffectType : PostEffectType {
  /// The function takes `Lanes color[3]` and the span's first pixel, and changes the colours in place.
  bool takes_spans = false;
  std::optional<Survey> survey = {};
  /// Pairs of parameters, by index, of which the first must not be the greater.
  std::vector<std::pair<std::size_t, std::size_t>> ranges = {};

  std::string function_name() const;
};

/// The types of effect that a chain can name.
class Catalogue {
 public:
  Catalogue();

  /// Throws `invalid_argument` for a type that cannot be fused, or whose name is taken.
  void add(EffectType type);
  std::shared_ptr<const EffectType> find(const Block& block) const;

 private:
  std::vector<std::shared_ptr<const EffectType>> types_;
};

}  // namespace baton::post
