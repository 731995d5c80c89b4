#include <charconv>
#include <csignal>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "commands.hpp"
#include "image_files.hpp"

namespace baton::viewer {
namespace {

enum ExitStatus { done = 0, failed = 1, wrong_usage = 2 };

// In decimal, whatever the locale and with no octal for a leading 0.
template <class Number>
Number parse(const char* flag, std::string_view text, Number lowest, Number highest) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc{} && end == text.data() + text.size() && value >= lowest && value <= highest)
    return value;
  throw CLI::ValidationError{flag, fmt::format("'{}' is not a {}number from {} to {}", text,
                                               std::is_integral_v<Number> ? "whole " : "", lowest, highest)};
}

CLI::Option* add_text(CLI::App& command, const char* flag, const char* type, const std::string& help,
                      const std::function<void(const std::string&)>& read) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the analyser loses track of std::function.
  const CLI::callback_t take = [read](const CLI::results_t& texts) {
    read(texts.at(0));
    return true;
  };
  return command.add_option(flag, take, help)->type_name(type);
}

CLI::Option* add_file(CLI::App& command, const char* flag, std::filesystem::path& file, const char* help) {
  return add_text(command, flag, "FILE", help, [&file](const std::string& text) { file = text; });
}

template <class Target, class Number>
void add_number(CLI::App& command, const char* flag, Target& target, Number lowest, Number highest,
                const char* help) {
  add_text(command, flag, "N", help,
           [=, &target](const std::string& text) { target = parse(flag, text, lowest, highest); });
}

void add_allow_code(CLI::App& command, SceneOptions& options) {
  command.add_flag("--allow-code", options.allow_code,
                   "Lets the scene bring OpenCL code, which runs with your rights");
}

void add_scene_options(CLI::App& command, SceneOptions& options) {
  add_file(command, "SCENE", options.file, "A scene file")->required();
  add_text(command, "--size", "WxH",
           fmt::format("In pixels; {}x{} by default", options.size.x, options.size.y),
           [&](const std::string& text) {
             const std::size_t cross = text.find_first_of("xX");
             if (cross == std::string::npos) throw CLI::ValidationError{"--size", "write it like 1920x1080"};
             options.size = {parse("--size", text.substr(0, cross), 1u, 16384u),
                             parse("--size", text.substr(cross + 1), 1u, 16384u)};
           });
  add_number(command, "--seed", options.seed, 0u, UINT32_MAX, "Another number gives other particles");
  std::vector<std::string> routes;
  routes.reserve(interop::all_routes.size());
  for (const interop::Route route : interop::all_routes) routes.emplace_back(interop::route_name(route));
  add_text(command, "--route", "NAME", "Forces a route", [&](const std::string& text) {
    options.route = interop::parse_route(text);
  })->check(CLI::IsMember{routes});
  add_text(command, "--particles", "N|auto",
           "Scales the splat emitters to this many particles, at the same brightness",
           [&](const std::string& text) {
             options.particles = text == "auto" ? 0 : parse("--particles", text, 1.0, 2e9);
           });
  add_file(command, "--trace", options.trace, "Writes the time of every pass as JSON, for Perfetto");
  add_allow_code(command, options);
}

void add_render_options(CLI::App& command, RenderOptions& options) {
  add_scene_options(command, options.scene);
  const auto set_out = [&](const std::string& text) {
    if (!format_for(text)) throw CLI::ValidationError{"--out", "the name must end in .png or .exr"};
    options.out = text;
  };
  add_text(command, "--out", "FILE", "A .png or .exr file. With #### in its name, one for every frame",
           set_out)
      ->required();
  const auto set_frames = [&](const std::string& text) {
    constexpr std::uint32_t most = 1'000'000'000;
    const std::size_t dots = text.find("..");
    if (dots != std::string::npos) options.first_frame = parse("--frames", text.substr(0, dots), 0u, most);
    options.last_frame = parse("--frames", options.first_frame ? text.substr(dots + 2) : text,
                               options.first_frame.value_or(0), most);
  };
  add_text(command, "--frames", "N|FIRST..N",
           "The picture is of the time N / fps; 60 by default. A sequence starts at 1, or at FIRST",
           set_frames);
  add_number(command, "--fps", options.fps, 0.001, 100'000.0, "Frames a second; 60 by default");
  add_file(command, "--dump", options.dump, "Writes the particles that are alive at that time, as CSV");
}

void add_post_options(CLI::App& command, PostOptions& options) {
  add_file(command, "IN", options.in, "A PNG, JPEG, HDR or EXR image. An EXR's Z channel is its depth")
      ->required();
  add_file(command, "OUT", options.out, "A .png, .jpg, .hdr or .exr file")->required();
  add_file(command, "--scene", options.scene.file, "The scene whose [[post]] effects to apply")->required();
  add_allow_code(command, options.scene);
}

bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code error;
  return !a.empty() && !b.empty() &&
         std::filesystem::weakly_canonical(std::filesystem::absolute(a), error) ==
             std::filesystem::weakly_canonical(std::filesystem::absolute(b), error) &&
         !error;
}

// Each name is of a flag, and each file must be another than those before it.
void require_distinct(const std::vector<std::pair<const char*, std::filesystem::path>>& files) {
  for (auto later = files.begin(); later != files.end(); ++later)
    for (auto earlier = files.begin(); earlier != later; ++earlier)
      if (is_same_file(earlier->second, later->second))
        throw CLI::ValidationError{later->first, "it would overwrite " + earlier->second.string()};
}

ExitStatus run(int argc, char** argv) {
  CLI::App app{"Plays and renders Baton's scene files.", "baton"};
  app.set_version_flag("--version", "baton " BATON_VERSION);
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App*, const CLI::Error& error) {
    return fmt::format("baton: {}; see --help\n", error.what());
  });
  ExitStatus status = done;

  bool as_json = false;
  CLI::App& info_command = *app.add_subcommand("info", "Lists the devices, and says which routes work");
  info_command.add_flag("--json", as_json, "Prints JSON");
  info_command.callback([&] { status = info(as_json) ? done : failed; });

  PlayOptions play_options;
  CLI::App& play_command =
      *app.add_subcommand("play", "Plays a scene in a window, and reloads it when it is saved");
  add_scene_options(play_command, play_options.scene);
  add_number(play_command, "--frames", play_options.frames, 0u, UINT32_MAX, "Quits after so many frames");
  play_command.callback([&] {
    require_distinct({{"SCENE", play_options.scene.file}, {"--trace", play_options.scene.trace}});
    play(play_options);
  });

  RenderOptions render_options;
  CLI::App& render_command = *app.add_subcommand("render", "Renders a scene to a file, with no display");
  add_render_options(render_command, render_options);
  render_command.callback([&] {
    require_distinct({{"SCENE", render_options.scene.file},
                      {"--out", render_options.out},
                      {"--dump", render_options.dump},
                      {"--trace", render_options.scene.trace}});
    if (render_options.first_frame && !is_sequence(render_options.out))
      throw CLI::ValidationError{"--frames", "a range needs #### in the name that --out gives"};
    render(render_options);
  });

  PostOptions post_options;
  CLI::App& post_command = *app.add_subcommand("post", "Applies a scene's post effects to an image");
  add_post_options(post_command, post_options);
  post_command.callback([&] {
    if (!any_format_for(post_options.out))
      throw CLI::ValidationError{"OUT", "the name must end in .png, .jpg, .hdr or .exr"};
    require_distinct({{"--scene", post_options.scene.file}, {"OUT", post_options.out}});
    require_distinct({{"IN", post_options.in}, {"OUT", post_options.out}});
    post(post_options);
  });

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? done : wrong_usage;
  }
  if (!app.get_subcommands().empty()) return status;
  fmt::print(stderr, "{}", app.help());
  return wrong_usage;
}

}  // namespace
}  // namespace baton::viewer

int main(int argc, char** argv) {
#ifdef SIGXFSZ
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is an error like a full disk
#endif
  try {
    return baton::viewer::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "baton: %s\n", error.what());
    return baton::viewer::failed;
  }
}
