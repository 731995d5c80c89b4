#pragma once

#include <exception>

#include <baton/interop/interop.hpp>

#include "bridge.hpp"

namespace baton::interop {

/// The objects of one acquire. Batches are reused, so that a steady frame allocates nothing.
struct Batch {
  std::unique_ptr<Handoff> handoff;
  cl::CommandQueue queue;
  std::vector<std::shared_ptr<Binding>> bindings;
  std::vector<Link*> links;
  /// Until the acquire has run to its end, OpenCL's side holds nothing that GL should take.
  bool is_loaded = false;
};

/// An open route. It lives until the `Interop` and everything bound through it are gone.
struct Session {
  Route route;
  std::shared_ptr<RouteDriver> driver;
  std::vector<Verdict> verdicts;
  std::vector<std::unique_ptr<Batch>> idle_batches;
  std::exception_ptr failed_release;
};

/// A GL object on loan, through all its resizes.
struct Binding {
  Binding(std::shared_ptr<Session> owner, GlObject bound, Form wanted_form, Access wanted_access);
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  ~Binding();

  render::Object& gl_object() { return object_of(object); }
  /// Whether the two share pixels or bytes. Different levels and faces of a texture do not.
  bool overlaps(Binding& other);
  /// Throws if the host has pulled the object away, and builds a new bridge if it has new storage.
  void bring_up_to_date();
  /// Tells both sides whose turn it is, so that each refuses use out of turn.
  void set_held(bool held, cl_command_queue only_queue = nullptr);
  void require_unmapped();

  std::shared_ptr<Session> session;
  GlObject object;
  Form form;
  Access access;
  std::shared_ptr<Bridge> bridge;  ///< Shared with the mappings of its memory.

 private:
  void drop_bridge();
};

}  // namespace baton::interop
