#include "editors.hpp"

#include <algorithm>

#include <imgui.h>
#include <imgui_stdlib.h>

namespace baton::viewer {
namespace {

using List = Value::List;

double& number_in(Value& value) {
  return std::get<double>(value.data);
}

// A pixel of dragging changes a number by a hundredth of itself, so one widget suits 0.01 and a million.
bool drag_number(double& number, Limits limits, bool is_whole = false) {
  const double least = is_whole ? 0.1 : std::min((limits.max - limits.min) / 500, 0.005);
  const auto speed = static_cast<float>(std::max(std::abs(number) / 100, least));
  const bool is_long = is_whole || std::abs(number) >= 1000;
  if (!ImGui::DragScalar("", ImGuiDataType_Double, &number, speed, &limits.min, &limits.max,
                         is_long ? "%.0f" : "%.4g", ImGuiSliderFlags_AlwaysClamp))
    return false;
  if (is_whole) number = std::round(number);
  return true;
}

bool drag_numbers(List& list, Limits limits, bool is_whole = false) {
  const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
  const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(list.size()) - gap;
  bool changed = false;
  for (Value& item : list) {
    if (&item != list.data()) ImGui::SameLine(0, gap);
    ImGui::PushID(static_cast<int>(&item - list.data()));
    ImGui::SetNextItemWidth(width);
    changed |= drag_number(number_in(item), limits, is_whole);
    ImGui::PopID();
  }
  return changed;
}

// One end pushes the other.
bool drag_range(List& ends, Limits limits) {
  const double lowest_before = number_in(ends[0]);
  if (!drag_numbers(ends, limits)) return false;
  const int moved = number_in(ends[0]) != lowest_before ? 0 : 1;
  if (number_in(ends[0]) > number_in(ends[1])) ends[1 - moved] = ends[moved];
  return true;
}

bool edit_color(Value& value, Limits limits) {
  auto& channels = std::get<List>(value.data);
  glm::vec4 color{1};
  for (int i = 0; i < std::ssize(channels); ++i) color[i] = static_cast<float>(number_in(channels[i]));
  if (!ImGui::ColorEdit4("", &color.x, ImGuiColorEditFlags_HDR | ImGuiColorEditFlags_Float)) return false;
  value = glm::clamp(color, static_cast<float>(limits.min), static_cast<float>(limits.max));
  return true;
}

// A row for each [at, value], under the label.
bool edit_keys(List& keys, Limits limits) {
  const auto at = [&](std::size_t index) -> double& {
    return number_in(std::get<List>(keys[index].data)[0]);
  };
  bool changed = false;
  if (ImGui::Button("+") && keys.size() < Curve::most_keys) {
    keys.push_back(keys.back());
    at(keys.size() - 1) = 1;
    changed = true;
  }
  ImGui::SameLine();
  if (ImGui::Button("-") && keys.size() > 1) {
    keys.pop_back();
    changed = true;
  }
  for (std::size_t i = 0; i < keys.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 3.5f);
    const Limits between{i == 0 ? 0 : at(i - 1), i + 1 == keys.size() ? 1 : at(i + 1)};
    changed |= drag_number(at(i), between);
    at(i) = std::clamp(at(i), between.min, between.max);
    ImGui::SameLine();
    ImGui::PushID("value");
    Value& value = std::get<List>(keys[i].data)[1];
    changed |= std::holds_alternative<List>(value.data) ? edit_color(value, limits)
                                                        : drag_number(number_in(value), limits);
    ImGui::PopID();
    ImGui::PopID();
  }
  return changed;
}

bool choose(std::string& chosen, const std::vector<std::string>& choices) {
  if (!ImGui::BeginCombo("", chosen.c_str())) return false;
  const std::string before = chosen;
  for (const std::string& choice : choices)
    if (ImGui::Selectable(choice.c_str(), choice == before)) chosen = choice;
  ImGui::EndCombo();
  return chosen != before;
}

}  // namespace

bool edit_value(const Setting& setting, Value& value) {
  const Parameter& parameter = setting.parameter;
  if (auto* flag = std::get_if<bool>(&value.data)) return ImGui::Checkbox("", flag);
  if (auto* number = std::get_if<double>(&value.data))
    return drag_number(*number, parameter.limits, setting.is_whole);
  if (auto* text = std::get_if<std::string>(&value.data))
    return parameter.kind == ParameterKind::choice
               ? choose(*text, parameter.choices)
               : ImGui::InputText("", text, ImGuiInputTextFlags_EnterReturnsTrue);
  auto* list = std::get_if<List>(&value.data);
  if (!list || list->empty()) {
    ImGui::TextDisabled("set from C++");
    return false;
  }
  if (std::holds_alternative<List>(list->front().data)) return edit_keys(*list, parameter.limits);
  if (parameter.kind == ParameterKind::color) return edit_color(value, parameter.limits);
  if (parameter.kind == ParameterKind::interval) return drag_range(*list, parameter.limits);
  return drag_numbers(*list, parameter.limits, setting.is_whole);
}

}  // namespace baton::viewer
