#include <algorithm>

#include "session.hpp"

namespace baton::interop {
namespace {

void require_free(const Session& session, const Batch& batch, Binding& binding) {
  const render::Object& object = binding.gl_object();
  if (binding.session.get() != &session)
    throw Error{ErrorCode::wrong_context, object.label(), "was bound by another Interop"};
  const bool is_repeated = std::ranges::any_of(
      batch.bindings, [&](const auto& other) { return other->gl_object().is_alias_of(object); });
  if (object.is_held_by_compute() || is_repeated)
    throw Error{ErrorCode::already_acquired, object.label(), "is acquired already"};
  const auto* texture = std::get_if<render::Texture>(&binding.object);
  if (texture && texture->is_borrowed() && texture->is_stale())
    throw Error{ErrorCode::invalid_argument, object.label(), "was deleted or respecified after it was bound",
                "borrow and bind it again"};
}

std::unique_ptr<Batch> take_batch(Session& session) {
  if (session.idle_batches.empty())
    return std::make_unique<Batch>(Batch{.handoff = session.driver->make_handoff()});
  std::unique_ptr<Batch> batch = std::move(session.idle_batches.back());
  session.idle_batches.pop_back();
  return batch;
}

void recycle(Session& session, std::unique_ptr<Batch> batch) {
  batch->bindings.clear();
  batch->links.clear();
  batch->queue = cl::CommandQueue{};
  session.idle_batches.push_back(std::move(batch));
}

}  // namespace

Held Interop::acquire(compute::Queue& queue, std::span<const Shared* const> objects) const {
  Session& session = *session_;
  if (session.failed_release) std::rethrow_exception(std::exchange(session.failed_release, nullptr));
  const render::Gl& gl = render::enter(session.driver->gl, "acquire");
  if (queue.context() != context())
    throw Error{ErrorCode::wrong_context, "acquire", "the queue is not of this Interop's context",
                "make it from Interop::context()"};
  if (objects.empty()) return {session_, nullptr};

  std::unique_ptr<Batch> batch = take_batch(session);
  batch->queue = cl::CommandQueue{queue.native(), true};
  if ((batch->queue.getInfo<CL_QUEUE_PROPERTIES>() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0)
    throw Error{ErrorCode::invalid_argument, "acquire",
                "an out-of-order queue could run kernels outside the scope", "use an in-order queue"};
  for (const Shared* object : objects) {
    require_free(session, *batch, *object->binding_);
    batch->bindings.push_back(object->binding_);
    batch->links.push_back(object->binding_->link.get());
  }
  gl.MemoryBarrier(GL_ALL_BARRIER_BITS);  // shaders' stores are not ordered otherwise
  for (const auto& binding : batch->bindings) binding->copy_to_stage();
  batch->handoff->acquire(queue.native(), batch->links);
  for (const auto& binding : batch->bindings) binding->set_held(true);
  return {session_, std::move(batch)};
}

Held::Held(std::shared_ptr<Session> session, std::unique_ptr<Batch> batch)
    : session_{std::move(session)}, batch_{std::move(batch)} {}

Held::Held(Held&&) noexcept = default;

Held::~Held() {
  try {
    release();
  } catch (...) {
    session_->failed_release = std::current_exception();
  }
}

void Held::release() {
  if (!batch_) return;
  std::unique_ptr<Batch> batch = std::move(batch_);
  for (const auto& binding : batch->bindings) binding->set_held(false);
  try {
    render::enter(session_->driver->gl, "release");
    batch->handoff->release(batch->queue(), batch->links);
  } catch (const Error&) {
    batch->queue.finish();  // its kernels must not outlive the objects
    throw;
  }
  for (const auto& binding : batch->bindings) binding->copy_from_stage();
  recycle(*session_, std::move(batch));
  render::check(session_->driver->gl, "release");
}

const compute::Image& Held::operator[](const SharedImage& shared) const {
  require_held(shared);
  return std::get<compute::Image>(shared.binding_->memory);
}

void Held::require_held(const Shared& shared) const {
  if (!batch_ || std::ranges::count(batch_->bindings, shared.binding_) == 0)
    throw Error{ErrorCode::not_acquired, shared.binding_->gl_object().label(), "is not held by this scope",
                "name it in the call to acquire"};
}

}  // namespace baton::interop
