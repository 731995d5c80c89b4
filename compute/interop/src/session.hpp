#pragma once

#include <exception>
#include <variant>

#include <baton/interop/interop.hpp>

#include "route_driver.hpp"

namespace baton::interop {

/// The objects of one acquire. Batches are reused, so that a steady frame allocates nothing.
struct Batch {
  std::unique_ptr<Handoff> handoff;
  cl::CommandQueue queue;
  std::vector<std::shared_ptr<Binding>> bindings;
  std::vector<Link*> links;
};

/// An open route. It lives until the `Interop` and everything bound through it are gone.
struct Session {
  Route route;
  std::shared_ptr<RouteDriver> driver;
  std::vector<Verdict> verdicts;
  std::vector<std::unique_ptr<Batch>> idle_batches;
  std::exception_ptr failed_release;
};

struct Binding {
  using GlObject = std::variant<render::RawBuffer, render::Texture>;

  /// Links `bound` itself or, where the route cannot share it, a stage. A texture becomes a buffer if
  /// `as_pixels`.
  Binding(std::shared_ptr<Session> owner, GlObject bound, Access wanted, bool as_pixels);
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding();

  render::Object& gl_object();
  void copy_to_stage() const;
  void copy_from_stage() const;
  /// Tells both sides whose turn it is, so that each refuses use out of turn.
  void set_held(bool held);

  // In the order of their making, so that OpenCL's side goes first.
  std::shared_ptr<Session> session;
  Access access;
  GlObject object;
  std::optional<GlObject> stage;
  std::unique_ptr<Link> link;
  std::variant<std::monostate, compute::Buffer<std::byte>, compute::Image> memory;
};

}  // namespace baton::interop
