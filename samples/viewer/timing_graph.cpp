#include "timing_graph.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <imgui.h>

namespace baton::viewer {
namespace {

constexpr std::size_t graphed_frames = 180;
constexpr std::size_t averaged_frames = 30;
constexpr std::array processors{Processor::host, Processor::gl, Processor::opencl};

ImColor color_of(Processor processor) {
  constexpr std::array colors{IM_COL32(200, 200, 200, 255), IM_COL32(90, 180, 255, 255),
                              IM_COL32(255, 170, 60, 255)};
  return colors.at(static_cast<std::size_t>(processor));
}

}  // namespace

void TimingGraph::add(std::span<const FrameTimings> frames) {
  frames_.insert(frames_.end(), frames.begin(), frames.end());
  while (frames_.size() > graphed_frames) frames_.pop_front();
}

void TimingGraph::show() const {
  show_lines();
  if (!ImGui::TreeNode("passes, ms")) return;
  show_passes();
  ImGui::TreePop();
}

void TimingGraph::show_lines() const {
  // The scale leaves the few slowest frames out, or a reload would flatten the rest.
  std::vector<double> heights{1e-5};
  for (const FrameTimings& frame : frames_)
    for (const Processor processor : processors) heights.push_back(frame.seconds_on(processor));
  std::ranges::sort(heights);
  const double top = 1.3 * std::max(heights[(heights.size() - 1) * 97 / 100], 1e-5);

  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFontSize() * 5};
  ImGui::Dummy(size);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, IM_COL32(0, 0, 0, 160));
  for (const Processor processor : processors) {
    for (std::size_t i = graphed_frames - frames_.size(); const FrameTimings& frame : frames_) {
      const auto height = static_cast<float>(std::min(frame.seconds_on(processor) / top, 1.0));
      canvas.PathLineTo(
          {corner.x + size.x * static_cast<float>(++i) / graphed_frames, corner.y + size.y * (1 - height)});
    }
    canvas.PathStroke(color_of(processor));
    if (processor != processors.front()) ImGui::SameLine();
    const double newest = frames_.empty() ? 0 : frames_.back().seconds_on(processor);
    ImGui::TextColored(color_of(processor), "%s",
                       fmt::format("{} {:<6.2f}", name_of(processor), newest * 1e3).c_str());
  }
  canvas.AddText(corner, IM_COL32(140, 140, 140, 255), fmt::format("{:.2f} ms", top * 1e3).c_str());
}

void TimingGraph::show_passes() const {
  const std::size_t count = std::min(frames_.size(), averaged_frames);
  std::vector<PassTime> sums;
  for (std::size_t i = frames_.size() - count; i < frames_.size(); ++i) {
    for (const PassTime& pass : frames_[i].passes) {
      const auto same = std::ranges::find_if(sums, [&](const PassTime& sum) {
        return sum.processor == pass.processor && sum.name == pass.name;
      });
      if (same == sums.end()) {
        sums.push_back(pass);
      } else {
        same->seconds += pass.seconds;
      }
    }
  }
  for (const Processor processor : processors)
    for (const PassTime& sum : sums)
      if (sum.processor == processor)
        ImGui::TextColored(color_of(sum.processor), "%7.3f %s",
                           sum.seconds * 1e3 / static_cast<double>(count), sum.name.c_str());
}

}  // namespace baton::viewer
