#include "particle_csv.hpp"

#include <fmt/compile.h>

namespace baton::viewer {
namespace {

std::string as_cell(std::string_view text) {
  // A spreadsheet would run these as formulas, and takes the apostrophe to mean text.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of(",\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

}  // namespace

std::string particle_csv(Engine& engine, Effect effect, const Scene& scene) {
  std::string csv = "emitter,x,y,z,vx,vy,vz,age\n";
  for (const Emitter& emitter : scene.emitters) {
    const std::string name = as_cell(emitter.name);
    for (const auto& [instance, p, v, age, lifetime] : engine.read_particles(effect, emitter.name))
      csv += fmt::format(FMT_COMPILE("{},{},{},{},{},{},{},{}\n"), name, p.x, p.y, p.z, v.x, v.y, v.z, age);
  }
  return csv;
}

}  // namespace baton::viewer
