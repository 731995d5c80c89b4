#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <baton/core/error.hpp>
#include <baton/interop/device_match.hpp>

#include "commands.hpp"

namespace baton::viewer {
namespace {

using Json = nlohmann::ordered_json;

Json describe_device(const compute::DeviceInfo& device) {
  constexpr std::array kinds{"gpu", "cpu", "other"};
  return {{"name", device.name},
          {"kind", kinds.at(std::min(static_cast<std::size_t>(device.kind), kinds.size() - 1))},
          {"version", device.version},
          {"driver", device.driver_version},
          {"compute_units", device.compute_units},
          {"memory_bytes", device.memory_bytes}};
}

// Whatever could be found out before a failure stays in the report.
Json survey() {
  Json report{{"opengl", nullptr},       {"devices", Json::array()}, {"device", nullptr},
              {"routes", Json::array()}, {"route", nullptr},         {"problem", nullptr}};
  try {
    for (const compute::Device& device : compute::devices())
      report["devices"].push_back(describe_device(device.info()));
    const auto gl = render::Context::headless();
    report["opengl"] = {{"renderer", gl.info().renderer}, {"version", gl.info().version}};
    report["device"] = interop::device_for(gl).info().name;
    for (const interop::Verdict& verdict : interop::survey_routes(gl))
      report["routes"].push_back({{"name", interop::route_name(verdict.route)},
                                  {"works", verdict.works},
                                  {"reason", verdict.reason}});
    report["route"] = interop::route_name(interop::Interop{gl}.route());
  } catch (const Error& error) {
    report["problem"] = error.what();
  }
  return report;
}

void print_for_people(const Json& report) {
  const auto text = [](const Json& value) { return value.get<std::string>(); };
  if (const Json& gl = report["opengl"]; !gl.is_null())
    fmt::print("OpenGL (headless): {}, {}\n", text(gl["renderer"]), text(gl["version"]));
  for (std::size_t index = 0; const Json& device : report["devices"])
    fmt::print("OpenCL device {}: {} ({}, {} units, {} MiB, driver {}){}\n", index++, text(device["name"]),
               text(device["kind"]), device["compute_units"].get<unsigned>(),
               device["memory_bytes"].get<std::uint64_t>() >> 20, text(device["driver"]),
               device["name"] == report["device"] ? " <- chosen" : "");
  for (const Json& route : report["routes"])
    fmt::print("Route {:<16} {:<4} {}{}\n", text(route["name"]), route["works"].get<bool>() ? "yes" : "no",
               text(route["reason"]), route["name"] == report["route"] ? " <- chosen" : "");
}

}  // namespace

bool info(bool as_json) {
  const Json report = survey();
  if (as_json) {
    fmt::print("{}\n", report.dump(2, ' ', false, Json::error_handler_t::replace));
  } else {
    print_for_people(report);
  }
  std::fflush(stdout);
  if (!report["problem"].is_null()) fmt::print(stderr, "baton: {}\n", report["problem"].get<std::string>());
  return report["problem"].is_null();
}

}  // namespace baton::viewer
