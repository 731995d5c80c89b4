#include "panels.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include "editors.hpp"

namespace baton::viewer {
namespace {

constexpr ImGuiWindowFlags fixed_window = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                                          ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoFocusOnAppearing;

// A height of 0 fits the contents.
void begin_panel(const char* name, ImVec2 corner, ImVec2 size) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::Begin(name, nullptr, fixed_window);
}

// The name is the user's, so it is neither a format nor a label, in which ## has a meaning.
bool open_section(const std::string& name, ImGuiTreeNodeFlags flags) {
  return ImGui::TreeNodeEx(name.c_str(), flags, "%s", name.c_str());
}

struct Edit {
  Setting setting;
  Value value;
};

void show_setting(const Setting& setting, const Timeline& timeline, std::optional<Edit>& edit) {
  const std::string path = setting.path();
  const Value* tracked = timeline.tracked(path);
  ImGui::PushID(setting.parameter.name.c_str());
  ImGui::AlignTextToFramePadding();
  ImGui::TextUnformatted(setting.parameter.name.c_str());
  if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s%s", path.c_str(), tracked ? " follows its track" : "");
  ImGui::SameLine(ImGui::GetFontSize() * 12);
  ImGui::PushItemWidth(-1);
  ImGui::BeginDisabled(tracked != nullptr);
  // A track may write a gradient in a short form, which no editor takes.
  const bool is_keyed_list = setting.parameter.kind >= ParameterKind::curve;
  if (Value value = tracked && !is_keyed_list ? *tracked : setting.value; edit_value(setting, value))
    edit = {setting, std::move(value)};
  ImGui::EndDisabled();
  ImGui::PopItemWidth();
  ImGui::PopID();
}

// Calls `action` with each run of settings that agree in `member`.
template <class Action>
void for_each_group(std::span<const Setting> settings, std::string Setting::* member, const Action& action) {
  while (!settings.empty()) {
    std::size_t count = 1;
    while (count < settings.size() && settings[count].*member == settings.front().*member) ++count;
    action(settings.front().*member, settings.first(count));
    settings = settings.subspan(count);
  }
}

void show_settings(LiveScene& scene) {
  std::optional<Edit> edit;
  const auto show_block = [&](const std::string& name, std::span<const Setting> settings) {
    if (!name.empty() && !open_section(name, ImGuiTreeNodeFlags_DefaultOpen)) return;
    for (const Setting& setting : settings) show_setting(setting, scene.stage().timeline, edit);
    if (!name.empty()) ImGui::TreePop();
  };
  for_each_group(scene.settings(), &Setting::part,
                 [&](const std::string& name, std::span<const Setting> settings) {
                   if (!open_section(name, ImGuiTreeNodeFlags_CollapsingHeader)) return;
                   ImGui::PushID(name.c_str());
                   for_each_group(settings, &Setting::block, show_block);
                   ImGui::PopID();
                 });
  if (edit) scene.edit(edit->setting, edit->value);
}

}  // namespace

void Panels::show_status(LiveScene& scene) const {
  Stage& stage = scene.stage();
  const interop::Interop& interop = stage.engine.interop();
  ImGui::TextUnformatted(interop.context().device().info().name.c_str());
  ImGui::Text("route %s", std::string{interop::route_name(interop.route())}.c_str());
  if (ImGui::IsItemHovered()) {
    std::string reasons;
    for (const interop::Verdict& verdict : interop.verdicts())
      reasons += fmt::format("{}: {}\n", interop::route_name(verdict.route), verdict.reason);
    ImGui::SetTooltip("%s", reasons.c_str());
  }
  EmitterStatistics total;
  for (const Statistics all = stage.engine.statistics(stage.timeline.effect()).value_or(Statistics{});
       const EmitterStatistics& emitter : all.emitters) {
    total.live += emitter.live;
    total.dropped += emitter.dropped;
  }
  std::string line = fmt::format("{:.0f} fps, {} particles", ImGui::GetIO().Framerate, total.live);
  if (total.dropped != 0) line += fmt::format(", {} dropped", total.dropped);
  ImGui::TextUnformatted(line.c_str());
  timings.show();
}

void Panels::show_transport(LiveScene& scene) {
  const float em = ImGui::GetFontSize();
  // The slider's end stays put while it is being dragged.
  if (!ImGui::IsAnyItemActive())
    furthest_time_ = std::max({scene.stage().timeline.duration(), 10 * std::ceil(scene.time() / 10), 10.0,
                               scene.paused ? furthest_time_ : 0});
  double time = scene.time();
  constexpr double start = 0;
  ImGui::SetNextItemWidth(-1);
  if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &time, &start, &furthest_time_, "%.2f s",
                          ImGuiSliderFlags_AlwaysClamp)) {
    scene.paused = true;
    scene.seek(time);
  }

  if (ImGui::Button(scene.paused ? "Play###pause" : "Pause###pause", {4 * em, 0}))
    scene.paused = !scene.paused;
  const auto next_button = [](const char* label) {
    ImGui::SameLine();
    return ImGui::Button(label);
  };
  if (next_button("Step")) scene.step(1);
  if (next_button("Restart")) scene.seek(0);
  if (next_button("Screenshot")) wants_screenshot = true;
  if (scene.own_camera && next_button("Scene's camera")) scene.own_camera.reset();
  ImGui::SameLine();
  ImGui::SetNextItemWidth(7 * em);
  ImGui::SliderFloat("##speed", &scene.speed, 0.02f, 4, "speed %.2f",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
  ImGui::SameLine();
  ImGui::TextDisabled("%s", notice.c_str());
}

void Panels::show(LiveScene& scene) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float left = is_visible ? std::min(ImGui::GetFontSize() * 27, screen.x / 2) : 0;
  if (is_visible) {
    ImGui::SetNextWindowSizeConstraints({0, 0}, screen);
    begin_panel("settings", {0, 0}, {left, 0});
    show_status(scene);
    show_settings(scene);
    ImGui::End();

    const float height = 2 * ImGui::GetFrameHeightWithSpacing() + 2 * ImGui::GetStyle().WindowPadding.y;
    begin_panel("transport", {left, screen.y - height}, {screen.x - left, height});
    show_transport(scene);
    ImGui::End();
  }
  if (scene.error().empty()) return;
  ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(120, 0, 0, 255));
  ImGui::SetNextWindowSizeConstraints({0, 0}, {screen.x, screen.y / 2});
  begin_panel("error", {left, 0}, {screen.x - left, 0});
  ImGui::PushTextWrapPos();
  ImGui::TextUnformatted(scene.error().c_str());
  ImGui::PopTextWrapPos();
  ImGui::End();
  ImGui::PopStyleColor();
}

}  // namespace baton::viewer
