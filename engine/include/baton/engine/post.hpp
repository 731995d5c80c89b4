#pragma once

#include <baton/compute/queue.hpp>
#include <baton/engine/scene.hpp>

namespace baton {

struct PostFrame;

/// The effects that turn each view's scene and splats into its picture.
class PostChain {
 public:
  PostChain(const compute::Context& context, FileReader read_file, bool allow_code);
  PostChain(PostChain&&) noexcept;
  PostChain& operator=(PostChain&&) noexcept;
  ~PostChain();

  /// Checks and compiles a chain. If this throws, the old one stays.
  void replace(const std::vector<Block>& effects);

 private:
  friend class Engine;
  void run(compute::Queue& queue, const PostFrame& frame);
  void forget_view(unsigned id);
  bool reads_depth() const;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace baton
