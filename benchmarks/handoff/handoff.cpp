#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/interop/interop.hpp>
#include <baton/testing/drivers.hpp>

#include "handoff/workload.hpp"

namespace baton::bench::handoff {
namespace {

using interop::Route;

interop::Interop open(const render::Context& gl, std::optional<Route> route) {
  try {
    return interop::Interop{gl, {.route = route}};
  } catch (const Error& error) {
    if (error.code() != ErrorCode::route_unavailable) throw;
    throw Skip{error.what()};
  }
}

void run_baton(benchmark::State& state, std::optional<Route> route) {
  const render::Context gl = test::new_context();
  const interop::Interop interop = open(gl, route);
  const auto buffer = [&] { return render::Buffer<int>{gl, {.count = buffer_count, .shared = true}}; };
  const auto picture = [&] { return render::Texture{gl, {.size = picture_size, .shared = true}}; };
  const std::array buffers{buffer(), buffer(), buffer()};
  const std::array pictures{picture(), picture()};
  const auto a = interop.bind(buffers[0]);
  const auto b = interop.bind(buffers[1]);
  const auto c = interop.bind(buffers[2]);
  const auto in = interop.bind(pictures[0], Access::read_only);
  const auto out = interop.bind(pictures[1], Access::write_only);
  const compute::Kernel kernel = make_kernel(interop.context());
  compute::Queue queue{interop.context()};
  state.SetLabel(std::string{route_name(interop.route())});
  measure_trips(
      state, gl,
      {buffers[0].name(), buffers[1].name(), buffers[2].name(), pictures[0].name(), pictures[1].name()}, [&] {
        const auto held = interop.acquire(queue, a, b, c, in, out);
        queue.run(kernel, compute::Range{1}, held[a], held[b], held[c], held[in], held[out]);
      });
}

// The hand-written contenders take only their OpenCL context from Baton.
const bool has_handoff_cases = [] {
  for (const Route route : interop::all_routes) {
    add_case("handoff", route_name(route), "baton",
             [=](benchmark::State& state) { run_baton(state, route); });
    add_case("handoff", route_name(route), "raw", [=](benchmark::State& state) {
      const render::Context gl = test::new_context();
      run_raw(state, gl, compute::Context{open(gl, route).context()}, route);
    });
  }
  add_case("handoff", "best", "baton", [](benchmark::State& state) { run_baton(state, std::nullopt); });
  add_case("handoff", "best", "one-by-one", [](benchmark::State& state) {
    const render::Context gl = test::new_context();
    run_one_by_one(state, gl, compute::Context{open(gl, Route::gl_sharing).context()});
  });
  return true;
}();

}  // namespace

compute::Kernel make_kernel(const compute::Context& context) {
  constexpr std::string_view source = R"(
      kernel void trip(global int* a, global int* b, global int* c, read_only image2d_t in, write_only image2d_t out) {
        b[0] = c[0] = a[0] + 1;
        write_imagef(out, (int2)(0), read_imagef(in, (int2)(0)) + c[0] % 1024);
      })";
  return compute::Program::from_source(context, source).kernel("trip");
}

void measure_trips(benchmark::State& state, const render::Context& gl, const Names& names,
                   const std::function<void()>& round_trip) {
  const render::Gl& table = render::enter(gl, "handoff");
  constexpr glm::vec4 input{1, 2, 3, 4};
  table.ClearTexImage(names[3], 0, GL_RGBA, GL_FLOAT, &input);
  table.ClearNamedBufferData(names[0], GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
  int trips = 0;
  measure(
      state,
      [&] {
        round_trip();
        table.CopyNamedBufferSubData(names[1], names[0], 0, 0, sizeof(int));
        ++trips;
      },
      [&] { table.Finish(); });

  const int counted = render::Buffer<int>::borrow(gl, names[2]).read().front();
  glm::vec4 output{};
  table.GetTextureSubImage(names[4], 0, 0, 0, 0, 1, 1, 1, GL_RGBA, GL_FLOAT, sizeof output, &output);
  gl.finish();
  if (counted != trips || output != input + static_cast<float>(trips % 1024))
    throw std::runtime_error{
        fmt::format("after {} trips GL sees a count of {} and a red of {}", trips, counted, output.x)};
}

}  // namespace baton::bench::handoff
