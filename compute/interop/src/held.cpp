#include <algorithm>

#include "session.hpp"

namespace baton::interop {
namespace {

void require_free(const Session& session, const Batch& batch, Binding& binding) {
  const render::Object& object = binding.gl_object();
  if (binding.session.get() != &session)
    throw Error{ErrorCode::wrong_context, object.label(), "was bound by another Interop"};
  if (object.is_held_by_compute() ||
      std::ranges::any_of(batch.bindings, [&](const auto& other) { return other->overlaps(binding); }))
    throw Error{ErrorCode::already_acquired, object.label(), "is acquired already"};
}

void require_suitable(const compute::Queue& queue, const compute::Context& context) {
  if (queue.context() != context)
    throw Error{ErrorCode::wrong_context, "acquire", "the queue is not of this Interop's context",
                "make it from Interop::context()"};
  if (queue.is_out_of_order())
    throw Error{ErrorCode::invalid_argument, "acquire",
                "an out-of-order queue could run kernels outside the scope", "use an in-order queue"};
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
  batch->is_loaded = false;
  session.idle_batches.push_back(std::move(batch));
}

// A batch that fails half way is dropped, semaphores and all. Its commands must not outlive its objects.
template <class Steps>
void or_drain(Batch& batch, Steps steps) {
  try {
    steps();
  } catch (...) {
    batch.queue.finish();
    throw;
  }
}

// The route's release comes even after a failure, since the driver would go on holding the objects.
void release_in_opencl(Batch& batch, compute::Event* done) {
  std::exception_ptr failure;
  try {
    for (const auto& binding : batch.bindings)
      if (batch.is_loaded) binding->bridge->copy_image_to_rows(batch.queue());
  } catch (const Error&) {
    failure = std::current_exception();
  }
  batch.handoff->release(batch.queue(), batch.links);
  if (failure) std::rethrow_exception(failure);
  if (!done) return;
  cl_event event = nullptr;
  compute::check(clEnqueueMarkerWithWaitList(batch.queue(), 0, nullptr, &event), "release", "its marker");
  *done = compute::Event::adopt(event);
}

}  // namespace

Held Interop::acquire(compute::Queue& queue, std::span<const Shared* const> objects) const {
  Session& session = *session_;
  const render::Gl& gl = render::enter(session.driver->gl, "acquire");
  if (session.failed_release) std::rethrow_exception(std::exchange(session.failed_release, nullptr));
  require_suitable(queue, context());
  if (objects.empty()) return {session_, nullptr};

  std::unique_ptr<Batch> owned = take_batch(session);
  Batch& batch = *owned;
  batch.queue = cl::CommandQueue{queue.native(), true};
  for (const Shared* object : objects) {
    if (!object || !object->binding_)
      throw Error{ErrorCode::invalid_argument, "acquire", "an object is null, or was moved from"};
    Binding& binding = *object->binding_;
    require_free(session, batch, binding);
    binding.require_unmapped();
    binding.bring_up_to_date();
    batch.bindings.push_back(object->binding_);
    batch.links.push_back(binding.bridge->link());
  }
  gl.MemoryBarrier(GL_ALL_BARRIER_BITS);  // shaders' stores are not ordered otherwise
  for (const auto& binding : batch.bindings) binding->bridge->copy_to_stage(binding->object);
  or_drain(batch, [&] { batch.handoff->acquire(queue.native(), batch.links); });

  Held held{session_, std::move(owned)};
  for (const auto& binding : batch.bindings) {
    binding->set_held(true, queue.native());
    binding->bridge->copy_rows_to_image(queue.native());
  }
  batch.is_loaded = true;
  return held;
}

Acquisition Interop::acquire_async(compute::Queue& queue, std::span<const Shared* const> objects,
                                   std::span<const compute::Event> after) const {
  require_suitable(queue, context());
  if (!after.empty()) queue.async(after).barrier();
  Held held = acquire(queue, objects);
  if (held.batch_)
    for (const auto& binding : held.batch_->bindings) binding->set_held(true);
  return {std::move(held), queue.marker()};
}

Held::Held(std::shared_ptr<Session> session, std::unique_ptr<Batch> batch)
    : session_{std::move(session)}, batch_{std::move(batch)} {}

Held::Held(Held&&) noexcept = default;

Held::~Held() {
  try {
    hand_back(nullptr);
  } catch (...) {
    session_->failed_release = std::current_exception();
  }
}

void Held::release() {
  if (batch_) render::enter(session_->driver->gl, "release");
  hand_back(nullptr);
}

compute::Event Held::release_async(std::span<const compute::Event> after) {
  compute::Event done;
  if (!batch_) return done;
  render::enter(session_->driver->gl, "release");
  if (!after.empty()) compute::Queue::wrap(session_->driver->cl, batch_->queue()).async(after).barrier();
  hand_back(&done);
  return done;
}

void Held::hand_back(compute::Event* done) {
  if (!batch_) return;
  std::unique_ptr<Batch> batch = std::move(batch_);
  for (const auto& binding : batch->bindings) binding->set_held(false);
  or_drain(*batch, [&] {
    release_in_opencl(*batch, done);
    render::enter(session_->driver->gl, "release");
  });
  if (batch->is_loaded) {
    batch->handoff->resume_gl(batch->links);
    for (const auto& binding : batch->bindings) binding->bridge->copy_from_stage(binding->object);
    for (const auto& binding : batch->bindings) binding->require_unmapped();
    recycle(*session_, std::move(batch));
  } else {
    batch->queue.finish();
  }
  render::check(session_->driver->gl, "release");
}

const compute::Image& Held::operator[](const SharedImage& shared) const {
  require_held(shared);
  return shared.binding_->bridge->image();
}

void Held::require_held(const Shared& shared) const {
  if (!shared.binding_) throw Error{ErrorCode::invalid_argument, "shared object", "was moved from"};
  if (!batch_ || std::ranges::count(batch_->bindings, shared.binding_) == 0)
    throw Error{ErrorCode::not_acquired, shared.binding_->gl_object().label(), "is not held by this scope",
                "name it in the call to acquire"};
}

}  // namespace baton::interop
