#pragma once

#include <algorithm>

#include <baton/compute/context.hpp>
#include <baton/core/files.hpp>

#include "scene/place.hpp"

namespace baton {

/// Collects what a generated kernel takes, and gives the OpenCL expression that reads each thing. Values go
/// in one array, `constant float4* values`, so the source depends only on their kinds and never on the
/// scene's text.
class ArgumentPack {
 public:
  /// A buffer or image: a kernel argument of its own.
  struct Input {
    std::string declaration;
    std::string name;
    Value::Resource resource;  ///< Empty until `load_tables`, for one that comes from a file.
    std::filesystem::path file;
    TableLoader load;
    Origin origin;
    std::string key;
  };

  std::string add(float value);
  std::string add(glm::vec3 value);
  std::string add(glm::vec4 value);
  /// The expression needs a `Particle* particle` in scope.
  std::string add(Interval value);
  /// Both give a pointer for `sample_keys`.
  std::string add(const Curve& curve);
  std::string add(const Gradient& gradient);

  /// Checks a block against its type's parameters, and gives an expression for each of those.
  std::vector<std::string> add(const Block& block, std::span<const Parameter> parameters);

  /// While this is on, and until `most` are, single values are read from `hot->values` in place of `values`.
  void keep_hot(std::size_t most) { most_hot_ = most; }
  const std::vector<glm::vec4>& hot_values() const { return hot_values_; }

  /// Reads and uploads the files that the blocks name.
  void load_tables(const compute::Context& context, const FileReader& read);
  bool names_same_files(const ArgumentPack& other) const;
  /// Shares the tables of a pack that names the same files.
  void reuse_tables(const ArgumentPack& loaded);

  /// Replaces the values from `first` on with those of a like block.
  void overwrite(std::size_t first, std::span<const glm::vec4> values) {
    std::ranges::copy(values, std::span{values_}.subspan(first).begin());
  }

  const std::vector<glm::vec4>& values() const { return values_; }
  const std::vector<Input>& inputs() const { return inputs_; }
  /// ", global const float4* input0, ..." and ", input0, ...".
  std::string input_declarations() const;
  std::string input_names() const;

 private:
  std::string add(const Parameter& parameter, const Value& value, const Place& place);
  std::string add_input(const Parameter& parameter, const Value& value, const Place& place);

  std::vector<glm::vec4> values_;
  std::vector<glm::vec4> hot_values_;
  std::size_t most_hot_ = 0;
  std::vector<Input> inputs_;
};

/// Whether `name` can stand in OpenCL C as the name of a function or member.
bool is_identifier(std::string_view name);

}  // namespace baton
