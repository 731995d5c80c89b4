#include <baton/engine/engine.hpp>
#include <baton/stream/stream.hpp>
#include <baton/testing/drivers.hpp>

int main() {
  baton::Engine effects{baton::test::new_context()};
  const baton::stream::Stream stream{effects.interop().context(), {.frame_bytes = 4096}};
  try {
    effects.load("absent.toml");
    return 1;
  } catch (const baton::Error&) {
    // An exception has crossed from the library.
  }
  const baton::Effect effect = effects.load(baton::parse_scene("[[emitter]]\nname = 'e'\nrate = 100"));
  effects.spawn(effect);
  effects.advance(0.5);
  return effects.read_particles(effect, "e").size() == 50 ? 0 : 1;
}
